//! `cargo run --example demo`: the unmodified server on the simulated upstream. It needs no key and no network.

#[path = "../../tests/support/cluster.rs"]
#[expect(dead_code, reason = "the demo runs none of Postgres's own programs")]
mod cluster;
#[path = "../../tests/support/upstream_vars.rs"]
mod upstream_vars;
mod watching;

use base64::{Engine, prelude::BASE64_STANDARD};
use cluster::Cluster;
use shared::{
    App,
    clock::{Clock, utc_date},
    runtime::{self, Error},
    settings::{Runtime, Settings},
    upstream::HttpWire,
};
use simulator::{Latency, Simulator, google};
use std::{collections::HashMap, process::ExitCode, sync::Arc};
use tokio::net::TcpListener;
use watching::{Days, EMAIL};

const SEED: u64 = 7;
const FREE_SEARCHES: usize = 10;
/// The simulator takes any key.
const MADE_UP_KEY: &str = "made0up0key0for0the0demo00000000000000000000000000";

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    demo().await.map(|()| ExitCode::SUCCESS).unwrap_or_else(|error| {
        eprintln!("demo: {error}");
        ExitCode::FAILURE
    })
}

async fn demo() -> Result<(), Error> {
    let today = utc_date(Clock::system().now());
    let upstream = Simulator::new(SEED, today);
    upstream.set_latency(Latency::Published);
    upstream.make_awkward(&std::env::var("SIMULATOR_MARKET").unwrap_or_default())?;
    upstream.accept_any_key();

    // Of the server's settings only PORT comes from the environment, so that a real key or database stays out.
    let mut vars = HashMap::from(upstream_vars::upstream_vars(&upstream.listen().await));
    vars.extend(std::env::var("PORT").map(|port| ("PORT", port)));
    let settings = |vars: &HashMap<&str, String>| Settings::from_vars(|name| vars.get(name).cloned(), Runtime::Process);
    let wanted = settings(&vars)?.address;
    let listener =
        TcpListener::bind(wanted).await.map_err(|error| format!("cannot listen on {wanted} (set PORT): {error}"))?;
    let address = listener.local_addr()?;
    vars.extend([
        ("PORT", address.port().to_string()),
        ("RAPIDAPI_KEY", simulator::KEY.into()),
        ("MCP_AIRBNB", "on".into()),
        ("MCP_HOTEL_COMPARE", "on".into()),
    ]);
    let postgres = Cluster::start(&[]);
    vars.extend(postgres.iter().flat_map(sign_in_vars));
    vars.extend(postgres.iter().flat_map(|_| watching::vars()));
    let mut settings = settings(&vars)?;
    // The only warning is that anyone can spend the key, which here buys made-up fares.
    settings.warnings.clear();

    runtime::log_to_stderr();
    let days = Days::default();
    let app = App::new(settings, days.clock(), Arc::new(HttpWire));

    let shutdown = runtime::shutdown_signal()?;
    let origin = format!("http://{address}");
    println!(
        "Open {origin}/try\n\n\
         The upstream is simulated: every airline, hotel and price is made up, and no real key is needed.\n\
         Searches of Airbnb never spend a server's key, so for those type this one: {MADE_UP_KEY}\n\n\
         Farescout is serving {origin}/mcp, which you can add to an MCP client.\n"
    );
    match &postgres {
        Ok(_) => println!(
            "Sign-in is on, with a stand-in for Google and a database that is deleted on exit.\n\
             Add {origin}/mcp/oauth to an MCP client, or open {origin}/connect. {EMAIL} has a key already.\n\
             Any other address has {FREE_SEARCHES} free searches a day, and can save this key: {MADE_UP_KEY}\n"
        ),
        Err(cause) => println!("Sign-in and price watches are off, as Postgres could not be started ({cause})\n"),
    }
    let watching = async {
        if let Err(error) = watching::show(&app, &upstream, &days, &origin).await {
            eprintln!("demo: the price watch has stopped: {error}");
        }
        // The server goes on, with or without a keyboard.
        std::future::pending().await
    };
    tokio::select! {
        served = runtime::serve(listener, Arc::clone(&app), shutdown) => Ok(served?),
        never = watching => never,
    }
}

fn sign_in_vars(postgres: &Cluster) -> [(&'static str, String); 6] {
    [
        ("DATABASE_URL", postgres.url.clone()),
        ("GOOGLE_OAUTH_CLIENT_ID", google::CLIENT_ID.into()),
        ("GOOGLE_OAUTH_CLIENT_SECRET", google::CLIENT_SECRET.into()),
        ("MCP_KEY_MASTER", BASE64_STANDARD.encode([(); 32].map(|()| fastrand::u8(..)))),
        ("PAID_TRIAL_DAY_CAP", FREE_SEARCHES.to_string()),
        ("PAID_TRIAL_RAPIDAPI_KEY", simulator::KEY.into()),
    ]
}
