//! What a reply says was searched, and how to search the rest.

use crate::support::{
    TestApp, assert_has,
    flights::{Searched, day, days, on_day, scan},
};
use serde_json::json;
use simulator::{Fault, Rule};

#[tokio::test]
async fn a_whole_scan_leaves_nothing_to_continue() {
    let app = TestApp::start().await;
    let reply = app.one_way(days(3, json!({ "to_airport": "JFK, FCO" }))).await;
    let coverage = json!({
        "method": "scan",
        "requested_combinations": 6,
        "searched_combinations": 6,
        "estimated_combinations": 0,
        "hub_requests_billed": 6,
        "departure_dates_searched": [day(1), day(2), day(3)],
        "destinations_searched": ["FCO", "JFK"],
        "truncated": false,
        "continue_with": null,
    });
    assert_has(&reply, json!({ "search_status": "ok", "partial": null, "search_coverage": coverage }));
}

#[tokio::test]
async fn a_sample_is_truncated_not_partial_and_lists_only_what_ran() {
    let app = TestApp::start().await;
    for (budget, searched) in [(1, vec![16]), (2, vec![1, 31]), (4, vec![1, 11, 21, 31])] {
        let reply = app.one_way(scan(31, json!({ "max_searches": budget }))).await;
        let dates: Vec<_> = searched.into_iter().map(day).collect();
        let coverage = json!({ "truncated": true, "searched_combinations": budget, "departure_dates_searched": dates });
        assert_has(&reply, json!({ "search_status": "ok", "search_coverage": coverage }));
        reply.assert_says(&[&format!("{} of 31", 31 - budget), "continue_with"]);
    }
}

#[tokio::test]
async fn an_empty_sample_does_not_claim_that_nothing_flies() {
    let app = TestApp::start().await;
    app.upstream.add_rule(Rule::new(Fault::Empty));
    let sampled = app.one_way(scan(10, json!({ "max_searches": 3 }))).await;
    assert_ne!(sampled.status(), "empty");
    assert_ne!(sampled["by_destination"]["JFK"]["reason"], "no_flights");

    let whole = app.one_way(scan(10, json!({}))).await;
    assert_eq!((whole.status(), whole.is_error, whole.used()), ("empty", false, 10));
    whole.assert_says(&["no flights"]);
}

#[tokio::test(start_paused = true)]
async fn continue_with_searches_only_the_failed_cells_on_the_same_terms() {
    let app = TestApp::in_process();
    app.upstream.add_rule(on_day(2, Fault::Degraded).with("to_airport", "FCO").with("return_date", "2027-03-07"));
    app.upstream.add_rule(on_day(4, Fault::BadGateway).with("to_airport", "JFK").with("return_date", "2027-03-10"));
    let terms = json!({ "to_airport": "JFK,FCO,ARN", "nights": [5, 6], "adults": 2, "currency": "EUR" });
    let first = app.round_trip(scan(4, terms)).await;
    assert_eq!(first.status(), "partial");
    first.assert_says(&["2 of 24", "FCO 2027-03-02 to 2027-03-07"]);

    app.upstream.clear_rules();
    app.upstream.clear_record();
    let second = app.round_trip(first["search_coverage"]["continue_with"].clone()).await;
    let mut searched = app.take_searched();
    searched.sort();
    let cell = |to: &str, day, nights| Searched { from: "LHR".into(), to: to.into(), day, nights: Some(nights) };
    assert_eq!(searched, [cell("FCO", 2, 5), cell("JFK", 4, 6)]);
    let query = json!({ "party": { "adults": 2 }, "currency": "EUR" });
    assert_has(&second, json!({ "search_status": "ok", "query": query, "search_coverage": { "continue_with": null } }));
}

#[tokio::test(start_paused = true)]
async fn a_long_chain_of_continuations_pays_for_each_cell_once() {
    let app = TestApp::builder().var("FLIGHTS_REQUESTS_PER_MINUTE", 0).in_process();
    let places = "JFK,FCO,ARN,MXP,CDG,AMS,MAD,BCN,LIS,ATH,VIE,PRG,BUD,WAW,CPH,OSL,HEL,DUB,ZRH,GVA";
    let mut next = scan(7, json!({ "from_airport": "TLV,LCA,AMM", "to_airport": places, "max_searches": 100 }));
    let mut used = Vec::new();
    while !next.is_null() {
        let reply = app.one_way(next).await;
        used.push(reply.used());
        next = reply["search_coverage"]["continue_with"].clone();
    }
    assert_eq!(used, [100, 100, 100, 100, 20]);
    assert_eq!(app.take_searched().into_iter().collect::<std::collections::BTreeSet<_>>().len(), 420);
}

#[tokio::test(start_paused = true)]
async fn a_skip_code_fits_only_its_own_question() {
    let app = TestApp::in_process();
    let reply = app.one_way(scan(9, json!({ "to_airport": "JFK,FCO", "max_searches": 7 }))).await;
    let rest = &reply["search_coverage"]["continue_with"];
    let code = rest["skip_combinations"].as_str().unwrap();
    for change in [json!({ "to_airport": "JFK,ATH" }), json!({ "skip_combinations": format!("{code}-1") })] {
        let reply = app.one_way(crate::support::merged(rest.clone(), change)).await;
        assert_eq!((&reply["invalid_arguments"], reply.used()), (&json!(["skip_combinations"]), 0));
    }
    let reordered = app.one_way(crate::support::merged(rest.clone(), json!({ "to_airport": "FCO,JFK" }))).await;
    assert_eq!(reordered["search_coverage"]["requested_combinations"], 11);
}
