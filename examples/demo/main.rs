//! `cargo run --example demo`: the unmodified server on the simulated upstream. It needs no key and no network.

#[path = "../../tests/support/cluster.rs"]
#[expect(dead_code, reason = "the demo runs none of Postgres's own programs")]
mod cluster;
#[path = "../../tests/support/upstream_vars.rs"]
mod upstream_vars;
mod watching;

use base64::{Engine, prelude::BASE64_STANDARD};
use cluster::Cluster;
use jiff::civil::Date;
use serde_json::{Value, json};
use shared::{
    App,
    clock::{Clock, utc_date},
    runtime::{self, Error},
    schedule::add_days,
    settings::{Runtime, Settings},
    upstream::HttpWire,
};
use simulator::{Latency, Simulator, google};
use std::{collections::HashMap, process::ExitCode, sync::Arc};
use tokio::net::TcpListener;
use watching::{Days, EMAIL};

const SEED: u64 = 7;
const FREE_SEARCHES: usize = 10;
/// These never spend the server's key. The simulator takes any.
const NEED_OWN_KEY: [&str; 2] = ["compare_hotel_rates", "search_airbnb"];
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
        "Farescout is serving {origin}/mcp\n\
         The upstream is simulated: every airline, hotel and price is made up, and no real key is needed.\n\n\
         Add that URL to an MCP client, or paste one of these into another terminal:\n"
    );
    for (tool, arguments) in questions(today) {
        println!("{}\n", curl(&origin, tool, arguments));
    }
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

fn questions(today: Date) -> [(&'static str, Value); 9] {
    let [soon, days_later, month_later] = [30, 33, 60].map(|days| add_days(today, days));
    let month = json!({
        "from_airport": "TLV",
        "to_airport": "FCO, ATH",
        "departure_date_from": soon,
        "departure_date_to": month_later,
        "nights": [5, 6, 7],
        "limit": 3,
    });
    let one_way = json!({ "from_airport": "London", "to_airport": "New York", "departure_date": soon, "limit": 3 });
    let stay = json!({ "destination": "Rome", "checkin_date": soon, "checkout_date": days_later, "limit": 3 });
    let named = json!({ "hotel_name": "Example Hotel, Rome", "checkin_date": soon, "checkout_date": days_later });
    let anywhere = json!({
        "from_airport": "Berlin",
        "destinations": "Europe",
        "departure_date_from": soon,
        "departure_date_to": month_later,
        "nights": [3],
    });
    let tour = json!({ "legs": [
        { "from_airport": "Berlin", "to_airport": "Lisbon", "departure_date_from": soon, "departure_date_to": month_later },
        { "from_airport": "Lisbon", "to_airport": "Barcelona", "nights_before": [3, 4, 5] },
        { "from_airport": "Barcelona", "to_airport": "Berlin", "nights_before": [3, 4, 5] },
    ] });
    [
        ("search_roundtrip_flights", month.clone()),
        ("search_oneway_flights", one_way),
        ("find_destinations", anywhere),
        ("search_multi_city", tour),
        ("search_trips", month),
        ("search_hotels", stay.clone()),
        ("find_hotel_by_name", named),
        ("compare_hotel_rates", stay.clone()),
        ("search_airbnb", stay),
    ]
}

fn tool_call(tool: &str, arguments: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": tool, "arguments": arguments } })
}

fn curl(origin: &str, tool: &str, arguments: Value) -> String {
    let request = tool_call(tool, arguments);
    let key = if NEED_OWN_KEY.contains(&tool) { format!(" -H 'x-rapidapi-key: {MADE_UP_KEY}'") } else { String::new() };
    format!("curl -s {origin}/mcp -H 'content-type: application/json'{key} -d '{request}'")
}
