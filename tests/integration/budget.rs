//! How many requests a call may send, and when it stops early.

use crate::support::{
    TestApp, assert_has,
    flights::{on_day, one_day, scan},
};
use serde_json::json;
use simulator::{Fault, KEY, Latency, Plan, Rule};
use std::time::Duration;

/// Searches take a second and go five at a time, so that a call has a middle at which to stop.
fn five_at_a_time() -> TestApp {
    let app = TestApp::builder().var("MAX_CONCURRENT_SEARCHES", 5).in_process();
    app.upstream.set_latency(Latency::Fixed(Duration::from_secs(1)));
    app
}

#[tokio::test(start_paused = true)]
async fn the_default_rises_to_cover_a_question_of_up_to_a_hundred() {
    let cases = [
        (30, None, 30, "default"),
        (31, None, 31, "auto_span"),
        (100, None, 100, "auto_span"),
        (101, None, 100, "auto_span"),
        (101, Some(101), 101, "explicit"),
        (60, Some(7), 7, "explicit"),
    ];
    for (cells, max_searches, budget, source) in cases {
        let reply = TestApp::in_process().one_way(scan(cells, json!({ "max_searches": max_searches }))).await;
        let coverage =
            json!({ "max_searches_per_request": budget, "max_searches_source": source, "truncated": budget < cells });
        assert_has(&reply["search_coverage"], coverage);
        assert_eq!(reply.used(), budget);
    }
}

#[tokio::test(start_paused = true)]
async fn retries_come_from_the_spare_and_never_pass_an_explicit_cap() {
    for (max_searches, retries) in [(None, 3), (Some(30), 0), (Some(31), 1)] {
        let app = TestApp::in_process();
        for number in [3, 9, 15, 21, 27] {
            app.upstream.add_rule(on_day(number, Fault::Degraded).times(1));
        }
        let reply = app.one_way(scan(30, json!({ "max_searches": max_searches }))).await;
        assert_has(&reply["api_usage"]["by_purpose"], json!({ "live": 30, "retry": retries }));
    }
}

#[tokio::test(start_paused = true)]
async fn only_max_searches_takes_a_plan_into_overage() {
    let app = TestApp::in_process();
    app.upstream.add_key(KEY, Plan::soft(100).used(90));
    app.one_way(one_day(json!({}))).await;

    let reply = app.one_way(scan(20, json!({}))).await;
    assert_has(
        &reply,
        json!({ "search_coverage": { "truncated": true }, "api_usage": { "plan_requests_remaining": 0 } }),
    );
    assert_eq!(reply.used(), 9);

    let reply = app.one_way(scan(20, json!({}))).await;
    assert_eq!((reply.used(), &reply["quota_exhausted"]), (0, &json!(true)));
    reply.assert_says(&["max_searches"]);

    let reply = app.one_way(scan(20, json!({ "max_searches": 20 }))).await;
    assert_eq!((reply.status(), reply.used()), ("ok", 20));
    assert!(reply["api_usage"]["note"].as_str().unwrap().contains("overage"));
}

#[tokio::test(start_paused = true)]
async fn an_unproven_key_sends_one_request_and_the_rest_400_ms_later() {
    let app = TestApp::in_process();
    app.upstream.set_latency(Latency::Fixed(Duration::from_secs(2)));
    for expected in [[0, 400, 400, 400], [0, 0, 0, 0]] {
        app.upstream.clear_record();
        app.one_way(scan(4, json!({}))).await;
        let requests = app.upstream.requests();
        let offsets: Vec<_> = requests.iter().map(|request| (request.at - requests[0].at).as_millis()).collect();
        assert_eq!(offsets, expected);
    }
}

#[tokio::test(start_paused = true)]
async fn a_refusal_midway_stops_the_call_and_keeps_the_paid_rows() {
    for (refusal, flag) in [
        (Fault::InvalidKey, "needs_api_key"),
        (Fault::NotSubscribed, "needs_api_key"),
        (Fault::QuotaSpent, "quota_exhausted"),
    ] {
        let app = five_at_a_time();
        app.upstream.add_rule(Rule::new(refusal).skip(8));
        let reply = app.one_way(scan(40, json!({}))).await;
        assert_has(&reply, json!({ "search_status": "partial", flag: true, "result_count": 6 }));
        assert_eq!((reply.is_error, reply.used()), (false, 8));
        assert!(app.upstream.counts().refused <= 5, "only those already on their way");
        assert!(reply["search_coverage"]["continue_with"].is_object());
    }
}

#[tokio::test(start_paused = true)]
async fn a_422_is_not_paid_for_twice() {
    let app = TestApp::in_process();
    app.upstream.add_rule(Rule::new(Fault::Invalid("currency")));
    let reply = app.one_way(scan(60, json!({}))).await;
    assert_eq!((reply.is_error, reply.used()), (true, 1));
    reply.assert_says(&["currency"]);
}

#[tokio::test(start_paused = true)]
async fn a_422_for_one_destination_does_not_stop_the_others() {
    let app = TestApp::in_process();
    app.upstream.add_rule(Rule::new(Fault::Invalid("to_airport")).with("to_airport", "JFK"));
    let reply = app.one_way(scan(10, json!({ "to_airport": "JFK, FCO" }))).await;
    assert_eq!((reply.status(), reply.used()), ("partial", 11));
    assert_has(&reply["by_destination"], json!({ "JFK": { "reason": "search_failed" }, "FCO": { "reason": "ok" } }));
}

#[tokio::test(start_paused = true)]
async fn five_failures_in_a_row_end_the_retries() {
    let app = five_at_a_time();
    app.upstream.add_rule(Rule::new(Fault::BadGateway));
    let reply = app.one_way(scan(20, json!({ "max_searches": 40 }))).await;
    assert_eq!((reply.status(), &reply["api_usage"]["by_purpose"]["retry"]), ("degraded", &json!(0)));
}

#[tokio::test(start_paused = true)]
async fn five_failures_in_a_row_end_a_scan() {
    // Those that were under way before the first failure came back cannot be saved.
    for (is_key_known, billed) in [(false, 12), (true, 30)] {
        let app = TestApp::in_process();
        app.upstream.set_latency(Latency::Fixed(Duration::from_secs(2)));
        if is_key_known {
            app.one_way(one_day(json!({}))).await;
        }
        app.upstream.add_rule(Rule::new(Fault::Degraded));
        let reply = app.one_way(scan(93, json!({}))).await;
        assert_eq!((reply.status(), reply.used()), ("degraded", billed));
        reply.assert_says(&["five failures in a row"]);
    }
}

#[tokio::test(start_paused = true)]
async fn quick_failures_do_not_end_a_scan_whose_answers_are_slower() {
    let app = TestApp::in_process();
    app.upstream.add_rule(Rule::new(Fault::Unavailable { retry: Some(false) }).skip(4).times(6));
    app.upstream.add_rule(Rule::new(Fault::Delay(Duration::from_secs(2))));
    let reply = app.one_way(scan(60, json!({}))).await;
    assert_eq!((reply.status(), reply.used()), ("partial", 60));
}
