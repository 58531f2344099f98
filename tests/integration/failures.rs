//! Upstream failures: which are retried, and that none is ever reported as "no flights".

use crate::support::{
    TestApp, assert_has,
    flights::{days, on_day, one_day},
};
use futures_util::future::join_all;
use serde_json::json;
use simulator::{Fault, Rule};

/// Each with the requests that it may cost: two where a retry is allowed.
fn failures() -> [(Fault, usize); 14] {
    [
        (Fault::Degraded, 2),
        (Fault::Unavailable { retry: Some(true) }, 2),
        (Fault::Unavailable { retry: None }, 2),
        (Fault::Unavailable { retry: Some(false) }, 1),
        (Fault::UnavailableOldShape, 2),
        (Fault::BadGateway, 2),
        (Fault::GatewayTimeout, 2),
        (Fault::Garbage, 2),
        (Fault::WrongShape, 2),
        (Fault::Reset, 2),
        (Fault::Oversized(2 * 1024 * 1024 + 1), 2),
        (Fault::json(200, &[("x-search-status", "ok")], &json!([{ "note": "not a fare" }, null])), 2),
        (Fault::json(302, &[("location", "/elsewhere")], &json!({})), 1),
        (Fault::Invalid("departure_date"), 1),
    ]
}

#[tokio::test]
async fn a_search_that_keeps_failing_is_degraded_and_an_error() {
    let check = async |(fault, requests): (Fault, usize)| {
        let app = TestApp::start().await;
        app.upstream.add_rule(Rule::new(fault.clone()));
        let reply = app.one_way(one_day(json!({}))).await;
        assert_eq!((reply.status(), reply.is_error, reply.used()), ("degraded", true, requests), "{fault:?}");
        assert_eq!(reply["by_destination"]["JFK"]["reason"], "search_failed");
        assert!(!reply.warnings().contains("no flights"));
    };
    join_all(failures().map(check)).await;
}

#[tokio::test(start_paused = true)]
async fn one_retry_hides_a_passing_failure() {
    for (fault, _) in failures().into_iter().filter(|(_, requests)| *requests == 2) {
        let app = TestApp::in_process();
        app.upstream.add_rule(Rule::new(fault.clone()).times(1));
        let reply = app.one_way(one_day(json!({}))).await;
        assert_eq!((reply.status(), reply.used()), ("ok", 2), "{fault:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn any_failed_cell_makes_the_reply_partial() {
    for other_days in [None, Some(Fault::Empty)] {
        let app = TestApp::in_process();
        app.upstream.add_rule(on_day(2, Fault::BadGateway));
        if let Some(fault) = other_days.clone() {
            app.upstream.add_rule(Rule::new(fault));
        }
        let reply = app.one_way(days(3, json!({}))).await;
        assert_eq!((reply.status(), reply.is_error, reply.rows().is_empty()), ("partial", false, other_days.is_some()));
        reply.assert_says(&["1 of 3", "2027-03-02"]);
        assert!(!reply.warnings().contains("no flights"));
        assert_ne!(reply["by_destination"]["JFK"]["reason"], "no_flights");
    }
}

#[tokio::test]
async fn a_list_that_lost_rows_is_kept_and_marked() {
    let app = TestApp::start().await;
    app.upstream.add_rule(Rule::new(Fault::Partial));
    let reply = app.one_way(one_day(json!({ "limit": 1 }))).await;
    assert_has(&reply, json!({ "search_status": "partial", "result_count": 1 }));
    assert_eq!(reply.used(), 1);
}
