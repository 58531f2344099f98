//! The `farescout` command.

mod check;

use clap::{Parser, Subcommand};
use shared::{
    accounts,
    db::Database,
    runtime::{self, Error},
    settings::{Runtime, Settings},
};
use std::process::ExitCode;

/// A remote MCP server for live flight fares and hotel prices. It is configured by environment variables.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Serve every route on HOST and PORT (the default)
    Serve,
    /// Serve one desktop client on standard input and output, with the key in RAPIDAPI_KEY
    Stdio,
    /// Check a deployment from outside, and say how to fix what is wrong
    Check {
        url: String,
        #[arg(long, help = format!("Also try the live upstream on the key in RAPIDAPI_KEY, with {}", check::COST))]
        spend: bool,
    },
    /// Delete an account from DATABASE_URL, with its key, tokens, watches and counts
    Forget { email: String },
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let outcome = match Cli::parse().command.unwrap_or(Command::Serve) {
        Command::Serve => serve().await,
        Command::Stdio => stdio().await,
        Command::Check { url, spend } => check::check(&url, spend).await,
        Command::Forget { email } => forget(&email).await,
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("farescout: {error}");
        ExitCode::FAILURE
    })
}

async fn serve() -> Result<ExitCode, Error> {
    let wanted = Settings::from_env(Runtime::Process)?.address;
    let listener =
        runtime::listen(wanted).map_err(|error| format!("cannot listen on {wanted} (HOST, PORT): {error}"))?;
    // With PORT=0 the port, and so the default public URL, is known only now.
    let address = listener.local_addr()?;
    let vars = |name: &str| if name == "PORT" { Some(address.port().to_string()) } else { std::env::var(name).ok() };
    let app = runtime::start(Settings::from_vars(vars, Runtime::Process)?);
    let shutdown = runtime::shutdown_signal()?;
    println!("Farescout is serving http://{address}/mcp");
    runtime::serve(listener, app, shutdown).await?;
    Ok(ExitCode::SUCCESS)
}

async fn stdio() -> Result<ExitCode, Error> {
    // Nothing is hosted, and on a desktop these may be meant for another program.
    let hosting = ["HOST", "PORT", "DATABASE_URL", "MCP_PUBLIC_URL", "MCP_PRODUCTS_BY_HOST"];
    let vars = |name: &str| if hosting.contains(&name) { None } else { std::env::var(name).ok() };
    let settings = Settings::from_vars(vars, Runtime::Stdio)?;
    let Some(key) = settings.server_key.clone() else {
        return Err(
            "RAPIDAPI_KEY is not set. Put your key in the \"env\" of this server's entry in your client.".into()
        );
    };
    runtime::stdio(runtime::start(settings), key).await?;
    Ok(ExitCode::SUCCESS)
}

async fn forget(email: &str) -> Result<ExitCode, Error> {
    let settings = Settings::from_env(Runtime::Process)?;
    let db = Database::new(settings.database.ok_or("DATABASE_URL is not set.")?);
    runtime::log_to_stderr();
    if accounts::forget(&db, email).await? == 0 {
        return Err("no account has that email address.".into());
    }
    println!("Deleted the account, with its key, tokens, watches and counts.");
    Ok(ExitCode::SUCCESS)
}
