//! `api_usage` and the `MCP_CALL` log line. That the ledger equals the upstream's count is checked on every call.

use crate::support::{
    TestApp, assert_has,
    flights::{ONE_WAY, days, on_day, one_day},
};
use serde_json::json;
use simulator::{Fault, KEY, Plan};
use std::time::Duration;

#[tokio::test]
async fn the_reply_and_the_log_give_the_same_account() {
    let app = TestApp::start().await;
    app.upstream.add_rule(on_day(2, Fault::BadGateway).times(1));
    let reply = app.one_way(days(3, json!({ "limit": 4 }))).await;
    let (usage, by_purpose) =
        (&reply["api_usage"], json!({ "calendar": 0, "live": 3, "band": 0, "retry": 1, "hedge": 0 }));
    assert_has(usage, json!({ "requests_used_by_this_call": 4, "hub_requests_billed": 4, "by_purpose": by_purpose }));
    assert!(usage["note"].as_str().unwrap().contains("1 failed upstream and may not be billed"));
    let line = json!({
        "call_id": usage["call_id"].as_str().unwrap(),
        "iso": "2027-01-04T12:00:00Z",
        "tool": ONE_WAY,
        "requested_combinations": 3,
        "upstream_calls": 4,
        "upstream_failures": 1,
        "by_purpose": by_purpose,
        "results_returned": 4,
        "truncated": false,
        "credential_source": "header:x-rapidapi-key",
        "error": null,
    });
    assert_has(&app.log().into(), json!([line]));
}

#[tokio::test]
async fn every_call_is_logged_once_with_nothing_that_the_caller_wrote() {
    let app = TestApp::start().await;
    app.upstream.add_rule(on_day(1, Fault::Unavailable { retry: Some(false) }));
    app.one_way(one_day(json!({ "currency": "private\nMCP_CALL {}" }))).await;
    app.anonymous().call(ONE_WAY, one_day(json!({}))).await;
    app.one_way(one_day(json!({}))).await;
    let log = json!(app.log());
    let line = |error, calls| json!({ "error": error, "upstream_calls": calls });
    assert_has(&log, json!([line("invalid_arguments", 0), line("no_api_key", 0), line("degraded", 1)]));
    assert_ne!(log[0]["call_id"], log[1]["call_id"]);
    assert!(["private", "JFK", KEY].iter().all(|text| !log.to_string().contains(text)), "{log}");
}

#[tokio::test(start_paused = true)]
async fn the_plans_remainder_is_the_lowest_seen_not_the_last() {
    let app = TestApp::in_process();
    app.upstream.add_key(KEY, Plan::hard(50).used(10));
    app.upstream.add_rule(on_day(1, Fault::Delay(Duration::from_secs(3))));
    let reply = app.one_way(days(5, json!({}))).await;
    assert_has(&reply["api_usage"], json!({ "plan_requests_limit": 50, "plan_requests_remaining": 35 }));
}

#[tokio::test]
async fn the_same_question_is_searched_again() {
    let app = TestApp::start().await;
    for _ in 0..2 {
        assert_eq!(app.one_way(one_day(json!({}))).await.used(), 1);
    }
}
