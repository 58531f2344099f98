//! How long a distant database holds a search up.

use crate::{
    Targets, median, milliseconds,
    questions::flights,
    routes::with_sign_in,
    server::{OURS, Server},
    support::{Relay, TestApp, flights::ONE_WAY, tool_call},
};
use serde_json::json;
use simulator::KEY;
use std::time::Duration;
use tokio::time::{Instant, sleep};

const ROUND_TRIP_TIME: Duration = Duration::from_millis(20);
const WARM_CALLS: usize = 7;

struct Waits {
    round_trips: usize,
    first_request_ms: f64,
    reply_ms: f64,
}

pub async fn report(targets: &mut Targets) {
    let mut app = TestApp::builder().sign_in().spawn().await;
    app.signed_in("own@example.com").await.connect(KEY).await;
    let mut callers = vec![("Keyed", 0, ("x-rapidapi-key", KEY.to_owned()))];
    for (name, most, email) in [("Signed in", 1, "own@example.com"), ("Free", 2, "free@example.com")] {
        let tokens = app.oauth_client().await.tokens(&mut app.signed_in(email).await).await;
        callers.push((name, most, ("authorization", format!("Bearer {}", tokens["access_token"].as_str().unwrap()))));
    }
    let relay = Relay::start(&app.db().url, ROUND_TRIP_TIME).await;
    let vars = with_sign_in(&app, &relay.url).await;

    println!(
        "\nOne search, with {ROUND_TRIP_TIME:?} to Postgres and back. Round trips to it before the first upstream"
    );
    println!("request, ms until that request, and ms until the reply.");
    println!("{:<20}{:>21}{:>21}", "", "a new process", "warm");
    for (name, most, header) in &callers {
        for program in &OURS {
            let server = Server::start(program, &vars);
            app.url = server.url.clone();
            let cold = search(&app, header, &relay).await;
            let mut calls = Vec::new();
            for _ in 0..WARM_CALLS {
                calls.push(search(&app, header, &relay).await);
            }
            let warm = Waits {
                round_trips: calls.iter().map(|call| call.round_trips).max().unwrap_or_default(),
                first_request_ms: median(calls.iter().map(|call| call.first_request_ms)),
                reply_ms: median(calls.iter().map(|call| call.reply_ms)),
            };
            let verdict = targets.judge(warm.round_trips <= *most);
            let [cold, warm] = [cold, warm]
                .map(|waits| format!("{:>7}{:>7.1}{:>7.1}", waits.round_trips, waits.first_request_ms, waits.reply_ms));
            println!("{name:<10}{:<10}{cold}{warm}  at most {most} when warm: {verdict}", program.name());
        }
    }
}

async fn search(app: &TestApp, (header, value): &(&str, String), relay: &Relay) -> Waits {
    app.upstream.clear_record();
    let call = tool_call(ONE_WAY, flights(1, json!({})));
    let began = Instant::now();
    let response = app.anonymous().header(header, value).post(&call).await;
    let reply_ms = milliseconds(began.elapsed());
    assert_eq!(response.json()["result"]["structuredContent"]["search_status"], "ok");
    let sent = app.upstream.requests()[0].at;
    // The call is counted after its reply, and that query is not the next call's.
    sleep(10 * ROUND_TRIP_TIME).await;
    Waits { round_trips: relay.round_trips(began..sent), first_request_ms: milliseconds(sent - began), reply_ms }
}
