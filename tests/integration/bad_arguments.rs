//! Bad input is refused before anything is spent, naming the field, the value and the fix.

use crate::support::{
    Reply, TestApp,
    flights::{ONE_WAY, ROUND_TRIP, THIRTY_AIRPORTS, days, one_day},
};
use serde_json::json;

#[track_caller]
pub fn assert_refused(app: &TestApp, reply: &Reply, fields: &[&str]) {
    assert_eq!((reply.is_error, &reply["invalid_arguments"]), (true, &json!(fields)), "{}", reply.warnings());
    reply.assert_says(fields);
    assert_eq!(app.upstream.counts().received, 0);
}

#[tokio::test]
async fn a_bad_value_is_named_with_its_fix() {
    let app = TestApp::start().await;
    let cases = [
        ("departure_date", json!("03/04/2027"), "03/04/2027", "ambiguous"),
        ("departure_date", json!("2027-02-30"), "2027-02-30", "calendar"),
        ("departure_date", json!("next friday"), "next friday", "YYYY-MM-DD"),
        ("departure_date", json!("2026-03-01"), "Today is 2027-01-04", "next such date is 2027-03-01"),
        ("departure_date", json!("2027-12-01"), "2027-12-01", "2027-11-30"),
        ("departure_date", json!(null), "no date", "departure_date_from"),
        ("departure_weekdays", json!(["friday"]), "2027-03-01", "Change"),
        ("departure_weekdays", json!(["funday"]), "funday", "sunday"),
        ("from_airport", json!(" "), "from_airport", "required"),
        ("to_airport", json!("LHR"), "LHR", "another city"),
        ("to_airport", json!("JFK, X9"), "X9", "code"),
        ("seat_type", json!(7), "7", "business"),
        ("sort_by", json!("prise"), "prise", "Did you mean price?"),
        ("currency", json!("dollars"), "dollars", "USD"),
        ("currency", json!("x".repeat(201)), "xxx", "200 characters"),
        ("max_price", json!(-5), "-5", "such as 500"),
        ("max_price", json!("1.200"), "1.200", "1200"),
        ("max_stops", json!(-1), "-1", "from 0"),
        ("max_stops", json!({ "most": 1 }), "most", "single value"),
        ("departure_time_min", json!(24), "24", "0 to 23"),
        ("airline_codes", json!(["Lufthanza"]), "Lufthanza", "Lufthansa (LH)"),
        ("limit", json!(-1), "-1", "1 to 50"),
        ("max_searches", json!(-1), "-1", "1 to 300"),
        ("verbose", json!("maybe"), "maybe", "true or false"),
        ("adults", json!(10), "10", "9"),
        ("passengers", json!([0, 2]), "[0, 2]", "adult"),
        ("nights", json!([-3, 5]), "-3", "from 1"),
        ("nights", json!(0), "0", "at least 1"),
        ("nights", json!("1-32"), "1-32", "31"),
        ("nights", json!(null), "return_date", "required"),
        ("return_date", json!("2027-02-27"), "2027-02-27", "later"),
        ("max_stop", json!(0), "no such argument", "max_stops"),
        ("max_prize", json!(500), "500", "max_price"),
    ];
    for (field, value, named, fix) in cases {
        let reply = app.flights(one_day(json!({ field: value }))).await;
        assert_refused(&app, &reply, &[field]);
        reply.assert_says(&[named, fix]);
    }
}

#[tokio::test]
async fn arguments_that_contradict_each_other_are_refused() {
    let app = TestApp::start().await;
    let cases = [
        (days(5, json!({ "departure_date": "2027-04-01" })), "departure_date"),
        (days(5, json!({ "departure_date_to": null })), "departure_date_to"),
        (days(5, json!({ "departure_date_from": "2027-03-09" })), "departure_date_to"),
        (one_day(json!({ "nights": 3, "return_date": "2027-03-09" })), "nights"),
        (one_day(json!({ "nights": 3, "return_weekdays": "sunday" })), "return_weekdays"),
        (one_day(json!({ "nights": 3, "returns_per_outbound": 6 })), "returns_per_outbound"),
        (one_day(json!({ "departure_time_min": 20, "departure_time_max": 6 })), "departure_time_min"),
        (one_day(json!({ "airline_codes": "X1", "exclude_airline_codes": "x1" })), "exclude_airline_codes"),
        (one_day(json!({ "adults": 1, "infants_on_lap": 2 })), "adults"),
        (one_day(json!({ "adults": 5, "children": 5 })), "adults"),
        (one_day(json!({ "adults": 3, "passengers": [1, 1] })), "passengers"),
    ];
    for (arguments, field) in cases {
        assert_refused(&app, &app.flights(arguments).await, &[field]);
    }
}

#[tokio::test]
async fn a_return_date_is_not_dropped_from_a_one_way() {
    let app = TestApp::start().await;
    assert_refused(&app, &app.one_way(one_day(json!({ "return_date": "2027-03-08" }))).await, &["return_date"]);
}

#[tokio::test]
async fn every_problem_is_reported_at_once() {
    let app = TestApp::start().await;
    let reply = app.one_way(one_day(json!({ "max_stops": "few", "currency": "€€", "meal": 2 }))).await;
    assert_refused(&app, &reply, &["max_stops", "currency", "meal"]);
    assert_refused(&app, &app.client().call(ROUND_TRIP, json!(null)).await, &["from_airport", "to_airport"]);
    assert_refused(&app, &app.client().call(ONE_WAY, json!(["LHR", "JFK"])).await, &["arguments"]);
}

#[tokio::test]
async fn a_side_holds_thirty_places() {
    let app = TestApp::start().await;
    let reply = app.one_way(one_day(json!({ "to_airport": [THIRTY_AIRPORTS, "SEA"] }))).await;
    assert_refused(&app, &reply, &["to_airport"]);
    reply.assert_says(&["more than 30 places"]);
    let reply = app.one_way(one_day(json!({ "to_airport": THIRTY_AIRPORTS, "max_searches": 1 }))).await;
    assert_eq!(reply["search_coverage"]["requested_combinations"], 30);
}
