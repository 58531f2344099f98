//! Replies whose status or words could easily claim more, or other, than what is known.

use crate::support::{
    TestApp, assert_has,
    flights::{answer, day, days, fare, on_day, one_day, scan},
    merged,
};
use serde_json::json;
use simulator::{Endpoint, Fault, KEY, Listing, Plan, Rule};

#[tokio::test(start_paused = true)]
async fn a_failed_search_for_the_cheapest_fare_is_not_hidden_by_its_band_request() {
    let app = TestApp::in_process();
    app.upstream.add_rule(Rule::new(Fault::Unavailable { retry: Some(false) }).with("sort_type", "Price"));
    let reply = app.round_trip(one_day(json!({ "nights": 7, "sort_by": "price" }))).await;
    assert_eq!((reply.status(), reply.rows().len()), ("partial", 10));
    reply.assert_says(&["failed", "HTTP 503"]);
    assert!(reply["search_coverage"]["continue_with"].is_null(), "the upstream said not to retry");
}

#[tokio::test(start_paused = true)]
async fn a_search_given_up_at_the_deadline_counts_as_billed() {
    let app = TestApp::in_process();
    app.upstream.add_rule(on_day(2, Fault::Hang));
    let reply = app.one_way(scan(2, json!({ "max_searches": 2 }))).await;
    assert!(reply["api_usage"]["note"].as_str().unwrap().starts_with("This call used 2 requests."));
}

#[tokio::test(start_paused = true)]
async fn a_calendar_whose_only_price_is_false_is_not_believed() {
    let app = TestApp::in_process();
    let dates: Vec<_> =
        (1..=31).map(|number| json!({ "departure_date": day(number), "price": (number == 1).then_some(99) })).collect();
    app.upstream.add_rule(Rule::new(Fault::json(200, &[], &json!({ "dates": dates }))).on(Endpoint::Calendar));
    app.upstream.add_rule(on_day(1, Fault::Empty));
    assert_eq!(app.one_way(days(31, json!({}))).await.status(), "ok");
}

#[tokio::test(start_paused = true)]
async fn a_ceiling_that_no_estimate_meets_leaves_nothing_to_continue_with() {
    let reply = TestApp::in_process().round_trip(days(31, json!({ "nights": "5-7", "max_price": 20 }))).await;
    assert_has(
        &reply,
        json!({ "search_status": "empty", "search_coverage": { "continue_with": null, "truncated": false } }),
    );
}

#[tokio::test(start_paused = true)]
async fn what_was_left_out_is_named() {
    let app = TestApp::in_process();
    app.upstream.add_rule(Rule::new(answer(&[fare(900, 8, 0)])).with("to_airport", "JFK"));
    let reply = app.one_way(one_day(json!({ "to_airport": "JFK,FCO", "max_price": 800 }))).await;
    reply.assert_says(&["JFK has fares from 900 USD, but none that was seen passes max_price."]);
    app.round_trip(days(9, json!({ "to_airport": "FCO", "return_date": day(3) })))
        .await
        .assert_says(&["from return_date (2027-03-03) on were left out"]);

    app.take_sent();
    app.one_way(one_day(json!({ "airline_codes": "BA or AF" }))).await;
    assert_eq!(app.take_sent()[0]["airline_codes"], json!(["BA", "AF"]));
}

#[tokio::test(start_paused = true)]
async fn one_stay_is_not_stopped_at_the_quota_since_it_cannot_name_max_searches() {
    let app = TestApp::in_process();
    app.upstream.subscribe(KEY, Listing::Booking, Plan::soft(10).used(9));
    app.client().call("search_hotels", crate::hotels::one_stay(json!({}))).await;
    let reply = app.client().call("search_hotels", crate::hotels::one_stay(json!({}))).await;
    assert!(reply["reason"] == "ok" && reply["api_usage"]["note"].as_str().unwrap().contains("overage"));
}

#[tokio::test(start_paused = true)]
async fn trips_account_for_every_destination_and_every_missing_total() {
    let app = TestApp::in_process();
    app.upstream.close_route("LHR", "ATH");
    let question = days(31, json!({ "to_airport": "FCO,ATH", "nights": 4 }));
    let reply = app.client().call("search_trips", question.clone()).await;
    let rome = json!({ "reason": "ok", "lowest_total": reply.rows()[0]["total_price_as_number"] });
    assert_has(
        &reply["by_destination"],
        json!({ "FCO": rome, "ATH": { "reason": "no_flights", "lowest_total": null } }),
    );

    let reply = app.client().call("search_trips", merged(question.clone(), json!({ "max_total": 5 }))).await;
    assert_has(&reply["api_usage"]["by_listing"]["booking"], json!({ "requests_used_by_this_call": 0 }));
    assert_eq!(reply.status(), "empty");
    reply.assert_says(&["max_total leaves nothing for a hotel"]);

    app.upstream.sell_out("Rome", None);
    let reply = app.client().call("search_trips", question).await;
    assert_eq!(reply.status(), "partial");
    reply.assert_says(&["no priced room that fits for 8 of 8 trips"]);
}
