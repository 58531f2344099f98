//! A search that hangs is sent once more. All on paused time.

use crate::support::{
    Reply, TestApp, assert_has,
    flights::{days, on_day, one_day, scan},
};
use serde_json::{Value, json};
use simulator::{Endpoint, Fault, Latency, Rule};
use std::time::Duration;

/// The reply, and the seconds that the server logged for it.
async fn ask(app: &TestApp, question: Value) -> (Reply, u64) {
    let reply = app.flights(question).await;
    (reply, app.log()[0]["duration_ms"].as_u64().unwrap() / 1000)
}

pub fn app_answering_in(latency: u64) -> TestApp {
    let app = TestApp::in_process();
    app.upstream.set_latency(Latency::Fixed(Duration::from_secs(latency)));
    app
}

#[tokio::test(start_paused = true)]
async fn a_straggler_is_sent_again_after_three_medians_and_at_least_8_s() {
    // The usual latency, the straggler's extra wait, and then the hedges and the call's time.
    let cases = [(2, 52, 1, 10), (2, 5, 0, 7), (5, 52, 1, 20), (5, 9, 0, 14), (2, 7, 1, 9)];
    for (latency, extra, hedges, took) in cases {
        let app = app_answering_in(latency);
        app.upstream.add_rule(on_day(9, Fault::Delay(Duration::from_secs(extra))).times(1));
        let (reply, elapsed) = ask(&app, scan(12, json!({}))).await;
        let outcome = (reply.status(), &reply["api_usage"]["by_purpose"]["hedge"], reply.used(), elapsed);
        assert_eq!(outcome, ("ok", &json!(hedges), 12 + hedges, took), "{latency} s and {extra} s more");
        assert_eq!(app.upstream.counts().in_flight, 0, "the slower copy is dropped");
    }
}

#[tokio::test(start_paused = true)]
async fn a_hedge_is_sent_once_and_only_from_the_spare() {
    // The question, how many of its days hang for good, and the hedges.
    let cases = [
        (scan(20, json!({})), 1, 1),
        (scan(30, json!({})), 6, 3),
        (scan(20, json!({ "max_searches": 20 })), 1, 0),
        (scan(20, json!({ "max_searches": 21 })), 2, 1),
    ];
    for (question, hanging, hedges) in cases {
        let app = app_answering_in(2);
        (2..2 + hanging).for_each(|number| app.upstream.add_rule(on_day(number, Fault::Hang)));
        let (reply, elapsed) = ask(&app, question.clone()).await;
        let outcome = (reply.status(), &reply["api_usage"]["by_purpose"]["hedge"], elapsed);
        assert_eq!(outcome, ("partial", &json!(hedges), 50), "{question}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_search_that_is_slow_by_nature_is_not_hedged_and_gets_57_s() {
    let app = app_answering_in(2);
    app.upstream.add_rule(on_day(2, Fault::Hang));
    let (reply, elapsed) = ask(&app, scan(12, json!({ "children": 1 }))).await;
    assert_eq!((reply.status(), reply.used(), elapsed), ("partial", 12, 57));
}

#[tokio::test(start_paused = true)]
async fn a_failed_hedge_does_not_lose_the_first_copy() {
    let app = app_answering_in(2);
    app.upstream.add_rule(on_day(3, Fault::Delay(Duration::from_secs(20))).times(1));
    app.upstream.add_rule(on_day(3, Fault::BadGateway));
    let (reply, elapsed) = ask(&app, scan(5, json!({}))).await;
    assert_eq!((reply.status(), reply.used(), elapsed), ("ok", 6, 22));
}

#[tokio::test(start_paused = true)]
async fn a_search_with_no_finished_sibling_is_not_hedged() {
    for (question, cells) in [(one_day(json!({})), 1), (scan(5, json!({})), 5)] {
        let reply = app_answering_in(30).flights(question).await;
        assert_eq!((reply.status(), reply.used()), ("ok", cells));
    }
}

#[tokio::test(start_paused = true)]
async fn a_scout_hedges_its_calendar_and_its_searches() {
    for endpoint in [Endpoint::Calendar, Endpoint::OneWay] {
        let app = app_answering_in(2);
        app.upstream.add_rule(Rule::new(Fault::Hang).on(endpoint).times(1));
        let (reply, elapsed) = ask(&app, days(31, json!({}))).await;
        assert_eq!((reply.status(), elapsed), ("ok", 12), "{endpoint:?}");
        assert_has(&reply["api_usage"]["by_purpose"], json!({ "calendar": 1, "live": 4, "hedge": 1 }));
    }
}
