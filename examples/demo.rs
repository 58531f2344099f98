//! `cargo run --example demo`: the unmodified server on the simulated upstream. It needs no key and no network.

use serde_json::json;
use shared::{
    clock::{Clock, utc_date},
    runtime::{self, Error},
    schedule::add_days,
    settings::{Runtime, Settings},
};
use simulator::{Latency, Simulator};
use std::process::ExitCode;
use tokio::net::TcpListener;

const SEED: u64 = 7;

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
    upstream.accept_any_key();
    let upstream_url = upstream.listen().await;

    // Only PORT comes from the environment, so that a real key or database there stays out of the demo.
    let settings = |port: Option<String>| {
        let vars = |name: &str| match name {
            "PORT" => port.clone(),
            "RAPIDAPI_KEY" => Some(simulator::KEY.to_owned()),
            "RAPIDAPI_BASE_URL" | "BOOKING_BASE_URL" | "AIRBNB_BASE_URL" | "GOOGLE_AUTH_URL" | "GOOGLE_TOKEN_URL" => {
                Some(upstream_url.clone())
            }
            _ => None,
        };
        Settings::from_vars(vars, Runtime::Process)
    };
    let wanted = settings(std::env::var("PORT").ok())?.address;
    let listener =
        TcpListener::bind(wanted).await.map_err(|error| format!("cannot listen on {wanted} (set PORT): {error}"))?;
    let address = listener.local_addr()?;
    let mut settings = settings(Some(address.port().to_string()))?;
    // The only warning is that anyone can spend the key, which here buys made-up fares.
    settings.warnings.clear();

    let request = json!({
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {
            "name": "search_roundtrip_flights",
            "arguments": {
                "from_airport": "TLV",
                "to_airport": "FCO, ATH",
                "departure_date_from": add_days(today, 30),
                "departure_date_to": add_days(today, 60),
                "nights": [5, 6, 7],
                "limit": 3,
            },
        },
    });
    let shutdown = runtime::shutdown_signal()?;
    println!(
        "Farescout is serving http://{address}/mcp\n\
         The upstream is simulated: every airline and price is made up, and no key is needed.\n\n\
         Add that URL to an MCP client, or paste this into another terminal:\n\n\
         curl -s http://{address}/mcp -H 'content-type: application/json' -d '{request}'\n"
    );
    Ok(runtime::serve(listener, runtime::start(settings), shutdown).await?)
}
