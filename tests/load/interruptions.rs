//! The server, or its database, is stopped while calls are under way.

use crate::{
    instance::{Instance, Outcomes, distinct_search, search, status},
    support::{Builder, TestApp, TestDatabase, eventually},
};
use futures_util::future::join_all;
use serde_json::json;
use simulator::{Fault, KEY, Latency, Rule};
use std::time::Duration;
use tokio::net::TcpStream;

const EMAIL: &str = "traveller@example.com";

fn ten_free_a_day(database: TestDatabase) -> Builder {
    TestApp::builder().sign_in_on(database).var("PAID_TRIAL_DAY_CAP", 10).var("PAID_TRIAL_RAPIDAPI_KEY", KEY)
}

fn counted(app: &TestApp) -> usize {
    app.db().sql("SELECT sum(used) FROM allowance_usage WHERE account_id <> '*'").parse().unwrap()
}

#[tokio::test]
async fn a_server_killed_before_its_refund_keeps_the_reservation_and_so_the_cap() {
    let mut killed = Instance::start(ten_free_a_day(TestDatabase::new()).var("MAX_CONCURRENT_SEARCHES", 1)).await;
    let survivor = Instance::start(killed.sibling()).await;
    let tokens = survivor.oauth_client().await.tokens(&mut survivor.signed_in(EMAIL).await).await;
    survivor.upstream.add_rule(Rule::new(Fault::Hang).times(1));
    let mut call = search(7, json!({}));
    call["params"]["_meta"] = json!({ "progressToken": 1 });
    let _stream = killed.anonymous().bearer(&tokens["access_token"]).open("POST", "/mcp", call.to_string()).await;
    eventually(async || survivor.upstream.counts().received == 1).await;
    killed.app.child().kill().unwrap();
    assert_eq!(counted(&survivor), 7);

    let caller = survivor.anonymous().bearer(&tokens["access_token"]);
    let calls: Vec<_> = (0..20).map(|number| distinct_search(number, 1, json!({}))).collect();
    let outcomes = Outcomes::of(&join_all(calls.iter().map(|call| caller.post(call))).await);
    assert_eq!((outcomes.count("ok"), outcomes.count("trial_exhausted"), counted(&survivor)), (3, 17, 10));
    assert_eq!(survivor.upstream.counts().received, 4);
}

#[tokio::test]
async fn sigterm_lets_streams_end_and_refunds_be_made() {
    let mut server = Instance::start(ten_free_a_day(TestDatabase::new())).await;
    let free = server.authorized(EMAIL).await;
    server.upstream.set_latency(Latency::Fixed(Duration::from_secs(2)));
    server.upstream.add_rule(Rule::new(Fault::Unavailable { retry: Some(false) }).with("to_airport", "SFO"));
    let mut call = search(2, json!({ "to_airport": "JFK,SFO" }));
    call["params"]["_meta"] = json!({ "progressToken": 1 });
    let callers: Vec<_> = (0..49).map(|number| server.caller(number)).chain([free]).collect();
    let address = server.url.trim_start_matches("http://");
    let _silent = TcpStream::connect(address).await.unwrap();
    let streams = join_all(callers.iter().map(|caller| caller.open("POST", "/mcp", call.to_string()))).await;

    server.terminate();
    eventually(async || TcpStream::connect(address).await.is_err()).await;
    for stream in streams {
        let events = axum::body::to_bytes(stream.into_body(), usize::MAX).await.unwrap();
        let last = str::from_utf8(&events).unwrap().trim_end().lines().last().unwrap();
        assert!(last.contains(r#""search_status":"partial""#) && last.contains("buy_link"), "{last}");
    }
    eventually(async || server.app.child().try_wait().unwrap().is_some()).await;
    assert!(server.app.child().wait().unwrap().success());
    assert_eq!((server.logged_requests(), server.upstream.counts().forwarded, counted(&server)), (200, 200, 2));
    assert_eq!(server.db().sql("SELECT sum(count) FROM call_counts WHERE counter = 'tool_calls'"), "50");
}

#[tokio::test]
async fn postgres_restarted_mid_call_loses_no_rows_and_breaks_no_cap() {
    let server = Instance::start(ten_free_a_day(TestDatabase::alone(&[]))).await;
    let free = server.authorized(EMAIL).await;
    server.upstream.set_latency(Latency::Fixed(Duration::from_secs(1)));
    server.upstream.add_rule(Rule::new(Fault::Unavailable { retry: Some(false) }).with("to_airport", "SFO"));
    let (with_a_refund, one_date) = (search(2, json!({ "to_airport": "JFK,SFO" })), search(1, json!({})));
    let crash = async {
        eventually(async || server.upstream.counts().received > 0).await;
        server.db().run("test-postgres", &["stop", "--mode=immediate"]);
        server.crowd((0..200).map(|caller| (caller, one_date.clone()))).await
    };
    let (interrupted, keyed) = tokio::join!(free.post(&with_a_refund), crash);
    assert_eq!(status(&interrupted), "partial");
    keyed.assert_only(&["ok"]);
    Outcomes::of(&join_all((0..200).map(|_| free.post(&one_date))).await).assert_only(&["503"]);

    server.db().run("test-postgres", &["start"]);
    // The refund of two was lost with the database.
    assert_eq!(counted(&server), 4);
    let calls: Vec<_> = (0..100).map(|number| distinct_search(number, 1, json!({}))).collect();
    let outcomes = Outcomes::of(&join_all(calls.iter().map(|call| free.post(call))).await);
    assert_eq!((outcomes.count("ok"), counted(&server)), (6, 10), "{outcomes}");
    server.finish("Postgres restarted", outcomes).await;
}
