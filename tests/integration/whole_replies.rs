//! Whole replies, pinned: every tool, and each kind of refusal and failure. A change of shape shows here in review.

use crate::{
    hotels::one_stay,
    sources::with_every_tool,
    support::{
        Reply, TestApp,
        flights::{ONE_WAY, day, days, on_day, one_day, scan},
    },
};
use serde_json::{Value, json};
use simulator::{Fault, KEY, Listing, Plan, Rule};

/// With sorted keys, so that a moved field is no change.
#[track_caller]
fn pin(name: &str, reply: &Reply) {
    let mut json = Value::clone(reply);
    if let Some(id) = json.pointer_mut("/api_usage/call_id") {
        *id = "[random]".into();
    }
    json.sort_all_objects();
    let text = format!("isError: {}\n{json:#}", reply.is_error);
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

#[tokio::test(start_paused = true)]
async fn flights() {
    let app = TestApp::in_process();
    pin("one_way", &app.one_way(one_day(json!({ "limit": 2, "max_stops": 1, "adults": 2, "currency": "EUR" }))).await);

    let question = json!({ "from_airport": "LHR, CDG", "to_airport": "Rome, ATH", "nights": 7 });
    let mut question = days(40, question);
    question["departure_date_from"] = json!(day(26));
    pin("round_trip_scouted", &app.round_trip(question).await);
}

#[tokio::test(start_paused = true)]
async fn flights_that_are_missing() {
    let app = TestApp::in_process();
    app.upstream.add_rule(on_day(5, Fault::Degraded));
    pin("partial_and_truncated", &app.one_way(days(5, json!({ "max_searches": 3, "limit": 1 }))).await);
    pin("degraded", &app.one_way(one_day(json!({ "departure_date": day(5) }))).await);
    pin("filtered_out", &app.one_way(days(2, json!({ "max_price": 50 }))).await);

    app.upstream.close_route("LHR", "JFK");
    pin("no_flights", &app.one_way(one_day(json!({}))).await);
}

#[tokio::test(start_paused = true)]
async fn stays() {
    let app = with_every_tool().in_process();
    let client = app.client();
    let asked = one_stay(json!({ "limit": 2, "filters": ["gym"] }));
    pin("one_stay", &client.call("search_hotels", asked).await);
    pin("airbnb", &client.call("search_airbnb", one_stay(json!({ "limit": 2 }))).await);
    pin("comparison", &client.call("compare_hotel_rates", one_stay(json!({ "limit": 1 }))).await);

    let range = json!({
        "destination": "Rome", "checkin_date_from": day(1), "checkin_date_to": day(2), "nights": [2, 3],
        "max_searches": 3, "limit": 1,
    });
    pin("several_stays", &client.call("search_hotels", range).await);

    app.upstream.sell_out("Hotel Full", Some(day(2)));
    let named = json!({ "hotel_name": "Hotel Full", "area": "Rome", "checkin_dates": [day(1), day(2)], "nights": 2 });
    pin("hotel_by_name", &client.call("find_hotel_by_name", named).await);
}

#[tokio::test(start_paused = true)]
async fn trips() {
    let app = TestApp::in_process();
    app.upstream.add_rule(Rule::new(Fault::BadGateway).with("destination", "Porto, Portugal"));
    let question = one_day(json!({ "from_airport": "BER", "to_airport": "LIS, OPO", "nights": 4, "adults": 2 }));
    pin("trips", &app.client().call("search_trips", question).await);
}

#[tokio::test(start_paused = true)]
async fn refusals() {
    let app = TestApp::in_process();
    let question = one_day(json!({}));
    pin("bad_arguments", &app.one_way(one_day(json!({ "to_airport": "San Jose", "adults": 12 }))).await);
    pin("no_key", &app.anonymous().call(ONE_WAY, question.clone()).await);
    pin("wrong_key", &app.with_key("cut-0ff").call(ONE_WAY, question.clone()).await);

    app.upstream.subscribe(KEY, Listing::Flights, Plan::hard(50).used(50));
    pin("plan_spent", &app.one_way(question.clone()).await);
    app.upstream.unsubscribe(KEY, Listing::Flights);
    pin("not_subscribed", &app.one_way(question).await);
}

#[tokio::test]
async fn the_free_allowance() {
    let builder = TestApp::builder().sign_in().var("PAID_TRIAL_DAY_CAP", 2).var("PAID_TRIAL_RAPIDAPI_KEY", KEY);
    let app = builder.start().await;
    let caller = app.authorized("traveller@example.com").await;
    pin("allowance_too_small", &caller.call(ONE_WAY, scan(3, json!({}))).await);
    pin("on_the_allowance", &caller.call(ONE_WAY, scan(2, json!({ "limit": 1 }))).await);
    pin("allowance_spent", &caller.call(ONE_WAY, one_day(json!({}))).await);
}
