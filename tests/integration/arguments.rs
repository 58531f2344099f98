//! Arguments as models and people send them, and what the upstream is asked as a result.

use crate::support::{
    TestApp, assert_has,
    flights::{days, one_day, scan},
    merged,
};
use serde_json::{Value, json};

async fn unpaced() -> TestApp {
    TestApp::builder().var("FLIGHTS_REQUESTS_PER_MINUTE", 0).start().await
}

/// What was sent and what came back, without the parts that differ between any two calls.
async fn outcome(app: &TestApp, arguments: Value) -> (Vec<String>, Value, Value) {
    let reply = app.flights(arguments.clone()).await;
    assert!(!reply.is_error, "{arguments}: {}", reply.warnings());
    let mut sent: Vec<_> = app.take_sent().iter().map(Value::to_string).collect();
    sent.sort();
    (sent, reply["query"].clone(), reply["results"].clone())
}

#[tokio::test]
async fn untidy_values_give_the_same_result_as_clean_ones() {
    let app = unpaced().await;
    let cases = [
        ("from_airport", json!("LHR"), json!([" lhr ", ["LHR"], "LHR, LHR", "\u{feff}LHR"])),
        (
            "to_airport",
            json!(["JFK", "FCO"]),
            json!(["JFK,FCO", "jfk; fco", "JFK|FCO", "JFK / FCO", "JFK FCO", "[\"JFK\",\"FCO\"]", ["JFK,FCO", ""]]),
        ),
        (
            "departure_date",
            json!("2027-03-01"),
            json!([" 2027-3-1 ", "2027/03/01", "20270301", "2027-03-01T23:30:00-08:00", "2027-03-01 09:00"]),
        ),
        ("nights", json!([5, 6]), json!(["5,6", "[5, 6]", ["6", "5", 5], "5-6", [5.0, 6.0]])),
        ("max_stops", json!(0), json!(["0", 0.0])),
        ("max_price", json!(1200), json!(["1200", "1,200", 1200.0])),
        ("limit", json!(3), json!(["3", " 3 "])),
        ("seat_type", json!(3), json!(["3", "business", "Business Class"])),
        ("sort_by", json!("price"), json!(["PRICE", " Price "])),
        ("currency", json!("EUR"), json!(["eur", " Eur"])),
        ("verbose", json!(true), json!(["true", "True"])),
        ("airline_codes", json!(["X1", "X2"]), json!(["x1, x2", "['X1', 'X2']"])),
        ("departure_time_min", json!(14), json!(["14", "14:00", "2 PM"])),
        ("departure_weekdays", json!(["monday"]), json!(["Mon", "MONDAY, tuesday"])),
        ("passengers", json!([1, 1]), json!([[2], "[1,1]", "2", [2, 0, 0]])),
    ];
    for (name, clean, untidy) in cases {
        let expected = outcome(&app, one_day(json!({ name: clean }))).await;
        for value in untidy.as_array().unwrap() {
            assert_eq!(outcome(&app, one_day(json!({ name: value }))).await, expected, "{name}: {value}");
        }
    }
}

#[tokio::test]
async fn placeholders_for_unused_arguments_change_nothing() {
    let app = unpaced().await;
    let question = one_day(json!({ "nights": 7 }));
    let expected = outcome(&app, question.clone()).await;

    let optional = ["return_date", "departure_date_from", "max_stops", "airline_codes", "passengers", "use_fallback"];
    let ceilings = ["max_price", "max_duration_hours", "max_layover_hours"];
    let counts = ["limit", "max_searches", "seat_type", "returns_per_outbound"];
    let all_of = |names: &[&str], value: Value| names.iter().map(|name| (*name, value.clone())).collect::<Value>();
    let cases = [
        all_of(&optional, json!(null)),
        all_of(&optional, json!("")),
        all_of(&optional, json!([])),
        all_of(&ceilings, json!(0)),
        all_of(&counts, json!(0)),
        all_of(&["toolCallId", "sessionId", "chatInput", "action"], json!("from n8n")),
        json!({ "not_an_argument": null }),
    ];
    for extras in cases {
        assert_eq!(outcome(&app, merged(question.clone(), extras.clone())).await, expected, "{extras}");
    }
}

#[tokio::test]
async fn unset_fields_are_left_out_of_the_upstream_request() {
    let app = TestApp::start().await;
    app.one_way(one_day(json!({}))).await;
    assert_eq!(app.take_sent(), [one_day(json!({ "currency": "USD", "limit": 100, "strict": true }))]);
}

#[tokio::test]
async fn filters_reach_the_upstream_under_its_names() {
    let app = TestApp::start().await;
    let same_names = json!({
        "max_stops": 1, "airline_codes": ["X1"], "exclude_airline_codes": ["X2"], "seat_type": 2, "use_fallback": false,
        "departure_time_min": 1, "departure_time_max": 20, "arrival_time_min": 8, "arrival_time_max": 23,
    });
    let cases = [
        (same_names.clone(), same_names),
        (
            json!({ "nights": 7, "max_stops": 1, "airline_codes": "X1", "exclude_airline_codes": "X2" }),
            json!({
                "return_date": "2027-03-08", "max_departure_stops": 1, "max_return_stops": 1,
                "departure_airline_codes": ["X1"], "return_airline_codes": ["X1"],
                "departure_exclude_airline_codes": ["X2"], "return_exclude_airline_codes": ["X2"],
            }),
        ),
        (
            json!({
                "return_date": "2027-03-04", "max_stops": 2, "max_return_stops": 0, "return_airline_codes": ["X3"],
                "departure_time_min": 6, "arrival_time_max": 22, "returns_per_outbound": 3,
                "return_departure_time_min": 9, "return_arrival_time_max": 21,
            }),
            json!({
                "return_date": "2027-03-04", "max_departure_stops": 2, "max_return_stops": 0,
                "departure_airline_codes": null, "return_airline_codes": ["X3"], "returns_per_outbound": 3,
                "departure_departure_time_min": 6, "departure_arrival_time_max": 22,
                "return_departure_time_min": 9, "return_arrival_time_max": 21,
            }),
        ),
    ];
    for (arguments, expected) in cases {
        let reply = app.flights(one_day(arguments)).await;
        assert!(!reply.is_error, "{}", reply.warnings());
        assert_has(&app.take_sent()[0], expected);
    }
}

#[tokio::test]
async fn the_party_is_sent_as_codes_and_echoed_as_counts() {
    let app = TestApp::start().await;
    let cases = [
        (json!({ "adults": 2, "children": 1 }), json!([1, 1, 2]), [2, 1, 0]),
        (json!({ "infants_on_lap": 1 }), json!([1, 3]), [1, 0, 1]),
        (json!({ "passengers": [1, 1, 2] }), json!([1, 1, 2]), [2, 1, 0]),
        (json!({ "passengers": [2, 1, 0] }), json!([1, 1, 2]), [2, 1, 0]),
        (json!({ "passengers": [2, 2] }), json!([1, 1, 2, 2]), [2, 2, 0]),
        (json!({ "passengers": [2, 1] }), json!([1, 2]), [1, 1, 0]),
    ];
    for (party, codes, [adults, children, on_lap]) in cases {
        let reply = app.one_way(one_day(party)).await;
        assert_eq!(app.take_sent()[0]["passengers"], codes);
        assert_has(
            &reply["query"]["party"],
            json!({ "adults": adults, "children": children, "infants_on_lap": on_lap }),
        );
    }
}

#[tokio::test]
async fn dates_and_lengths_become_exactly_these_searches() {
    let app = TestApp::start().await;
    let listed = json!({ "departure_date": null, "departure_dates": "2027-03-09, 2027-03-02, 2027-03-09" });
    let cases = [
        (days(3, json!({})), vec![(1, None), (2, None), (3, None)]),
        (one_day(listed), vec![(2, None), (9, None)]),
        (days(14, json!({ "departure_weekdays": ["friday"] })), vec![(5, None), (12, None)]),
        (days(5, json!({ "return_date": "2027-03-03" })), vec![(1, Some(2)), (2, Some(1))]),
        (days(7, json!({ "nights": [2, 3], "return_weekdays": "sunday" })), vec![(4, Some(3)), (5, Some(2))]),
    ];
    for (arguments, expected) in cases {
        app.flights(arguments.clone()).await;
        let mut searched: Vec<_> = app.take_searched().iter().map(|cell| (cell.day, cell.nights)).collect();
        searched.sort();
        // The winner is searched again for its band.
        searched.dedup();
        assert_eq!(searched, expected, "{arguments}");
    }
}

#[tokio::test]
async fn a_range_is_clipped_to_what_can_be_searched() {
    let app = TestApp::start().await;
    let cases = [
        (["2026-12-25", "2027-01-05"], ["2027-01-04", "2027-01-05"], "before today (2027-01-04"),
        (["2027-11-29", "2028-02-01"], ["2027-11-29", "2027-11-30"], "330 days"),
    ];
    for ([from, to], searched, note) in cases {
        let reply = app.one_way(scan(1, json!({ "departure_date_from": from, "departure_date_to": to }))).await;
        assert_has(
            &reply,
            json!({ "search_status": "ok", "search_coverage": { "departure_dates_searched": searched } }),
        );
        reply.assert_says(&[note]);
    }
}
