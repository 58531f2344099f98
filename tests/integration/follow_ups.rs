//! What a second call need not pay for again: its payer's calendars, and the searches behind `continue_with`.

use crate::{
    hedge::app_answering_in,
    support::{
        Reply, TestApp, assert_has,
        flights::{ROUND_TRIP, day, days, on_day, one_day, scan},
        merged,
    },
};
use serde_json::{Value, json};
use simulator::{Fault, KEY, Listing, Plan};
use std::time::Duration;
use tokio::time::sleep;

const MINUTE: Duration = Duration::from_secs(60);

fn month(changes: Value) -> Value {
    merged(days(31, json!({ "to_airport": "JFK,FCO", "nights": [5, 6] })), changes)
}

fn calendars_bought(reply: &Reply) -> &Value {
    &reply["api_usage"]["by_purpose"]["calendar"]
}

fn rest(reply: &Reply) -> &Value {
    &reply["search_coverage"]["continue_with"]
}

#[tokio::test(start_paused = true)]
async fn calendars_serve_any_window_inside_theirs_for_fifteen_minutes() {
    let app = TestApp::in_process();
    assert_eq!(calendars_bought(&app.flights(month(json!({}))).await), 4);

    sleep(14 * MINUTE).await;
    let reply = app.flights(month(json!({ "departure_date_from": day(8), "departure_date_to": day(21) }))).await;
    assert_eq!(calendars_bought(&reply), 0);
    assert_has(&reply["notices"][1], json!({ "kind": "calendars_reused", "calendars": 4, "age_seconds": 840 }));
    reply.assert_says(&["Reused 4 price calendars", "14 minutes"]);
    assert!(reply.used() >= 4, "live fares are never kept");

    sleep(MINUTE).await;
    assert_eq!(calendars_bought(&app.flights(month(json!({}))).await), 4);
}

#[tokio::test(start_paused = true)]
async fn calendars_serve_no_other_payer_party_currency_or_date() {
    let app = TestApp::in_process();
    app.upstream.accept_any_key();
    app.flights(month(json!({}))).await;
    let others = app.with_key(&"b".repeat(50)).call(ROUND_TRIP, month(json!({}))).await;
    assert_eq!(calendars_bought(&others), 4);
    for changes in [json!({ "adults": 2 }), json!({ "currency": "EUR" }), json!({ "departure_date_to": day(32) })] {
        assert_eq!(calendars_bought(&app.flights(month(changes.clone())).await), 4, "{changes}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_continuation_searches_only_what_can_beat_the_price_so_far() {
    let app = TestApp::in_process();
    for (to, price) in [("JFK", 200), ("FCO", 500), ("ARN", 600), ("MAD", 700)] {
        app.upstream.shape_route("LHR", to, None, (1..=31).map(|number| (day(number), Some(price))));
    }
    let question = days(31, json!({ "to_airport": "JFK,FCO,ARN,MAD", "sort_by": "price", "max_searches": 4 }));
    let first = app.flights(question).await;
    assert_has(rest(&first), json!({ "to_airport": "ARN; MAD", "price_to_beat": 200 }));

    let second = app.flights(rest(&first).clone()).await;
    assert_eq!((second.used(), calendars_bought(&second), rest(&second)), (2, &json!(2), &Value::Null));
    assert_eq!((second.status(), &second["search_coverage"]["truncated"]), ("empty", &json!(false)));
    second.assert_says(&["No fare was found below price_to_beat, 200 USD"]);
}

#[tokio::test(start_paused = true)]
async fn what_another_call_cannot_improve_is_not_continued() {
    for fault in [Fault::Partial, Fault::Invalid("departure_date"), Fault::Unavailable { retry: Some(false) }] {
        let app = TestApp::in_process();
        app.upstream.add_rule(on_day(2, fault.clone()));
        let reply = app.one_way(scan(3, json!({}))).await;
        assert_eq!((reply.status(), rest(&reply)), ("partial", &Value::Null), "{fault:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_search_that_keeps_failing_is_continued_once() {
    let app = TestApp::in_process();
    app.upstream.add_rule(on_day(2, Fault::BadGateway));
    let first = app.one_way(scan(3, json!({}))).await;
    let second = app.one_way(rest(&first).clone()).await;
    assert_eq!((second.status(), rest(&second)), ("degraded", &Value::Null));
}

#[tokio::test(start_paused = true)]
async fn a_trip_on_a_key_without_booking_is_not_continued() {
    let app = TestApp::in_process();
    app.upstream.unsubscribe(KEY, Listing::Booking);
    let reply = app.client().call("search_trips", days(31, json!({ "to_airport": "FCO", "nights": 4 }))).await;
    assert_eq!((reply.status(), rest(&reply)), ("partial", &Value::Null));
}

#[tokio::test(start_paused = true)]
async fn a_trip_is_refused_free_once_bookings_plan_is_known_to_be_spent() {
    let app = app_answering_in(2);
    app.upstream.subscribe(KEY, Listing::Booking, Plan::soft(2500).used(2499));
    app.client().call("search_hotels", crate::hotels::one_stay(json!({}))).await;
    app.upstream.clear_record();
    let reply = app.client().call("search_trips", days(31, json!({ "to_airport": "FCO", "nights": 4 }))).await;
    assert_has(&reply["notices"][0], json!({ "kind": "plan_at_quota", "listing": "booking" }));
    assert!(app.upstream.requests().is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_progress_code_for_another_question_is_refused_free() {
    let app = TestApp::in_process();
    for code in ["nonsense", "s-1", "sNaN", "LHR-FCO.2027-03-01.7.0.c", "LHR-JFK.2027-03-01.7.9.c", "wLHR"] {
        let reply = app.round_trip(one_day(json!({ "nights": 7, "progress": code }))).await;
        assert_has(&reply["notices"][0], json!({ "kind": "invalid_argument", "argument": "progress" }));
    }
    assert!(app.upstream.requests().is_empty());
}

/// Follows `continue_with` to its end.
async fn chain(app: &TestApp, tool: &str, mut question: Value) -> Vec<Reply> {
    let mut replies = Vec::new();
    while question.is_object() {
        assert!(replies.len() < 60, "no end: {question}");
        let reply = app.client().call(tool, question).await;
        question = rest(&reply).clone();
        replies.push(reply);
    }
    replies
}

#[tokio::test(start_paused = true)]
async fn a_chain_between_big_cities_costs_little_more_than_one_call() {
    let question =
        days(31, json!({ "from_airport": "LON", "to_airport": "MIL", "nights": 7, "seat_type": "business" }));
    let mut costs = Vec::new();
    for budget in [300, 17] {
        let app = TestApp::builder().var("FLIGHTS_REQUESTS_PER_MINUTE", 0).in_process();
        chain(&app, ROUND_TRIP, merged(question.clone(), json!({ "max_searches": budget }))).await;
        costs.push(app.upstream.requests().len());
    }
    assert!(costs[1] <= costs[0] * 5 / 4, "{costs:?}");
}

#[tokio::test(start_paused = true)]
async fn a_chain_ends_when_its_one_search_fails_or_is_marked_as_done() {
    let app = TestApp::in_process();
    app.upstream.add_rule(on_day(16, Fault::BadGateway));
    let failing = scan(31, json!({ "nights": 7, "max_searches": 1 }));
    let done = one_day(json!({ "nights": 7, "progress": "LHR-JFK.2027-03-01.7.0.x" }));
    for question in [failing, done] {
        assert_eq!(chain(&app, ROUND_TRIP, question).await.len(), 1);
    }
}

#[tokio::test(start_paused = true)]
async fn a_trips_continuation_has_no_fare_to_beat() {
    let question = days(31, json!({ "to_airport": "FCO,ATH", "nights": [5, 6, 7], "max_searches": 4 }));
    let replies = chain(&TestApp::in_process(), "search_trips", question).await;
    assert!(replies.len() > 1);
    assert!(replies.iter().all(|reply| rest(reply)["price_to_beat"].is_null() && !reply.rows().is_empty()));
}
