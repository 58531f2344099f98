//! The keys around the rows: the question echoed, summaries, the calendar, and the reply's size.

use crate::support::{
    TestApp, assert_has,
    flights::{THIRTY_AIRPORTS, day, days, on_day, one_day, scan},
    items, merged,
};
use serde_json::json;
use simulator::{Cell, Fault, Rule};

#[tokio::test]
async fn a_reply_says_what_was_priced_and_when() {
    let app = TestApp::start().await;
    let reply = app.round_trip(one_day(json!({ "nights": 7, "adults": 2, "seat_type": 3, "currency": "eur" }))).await;
    let query = json!({
        "from": [{ "code": "LHR" }], "to": [{ "code": "JFK" }],
        "party": { "adults": 2 }, "cabin": "business", "currency": "EUR",
    });
    let expected =
        json!({ "search_status": "ok", "query": query, "fetched_at": "2027-01-04T12:00:00Z", "price_calendar": null });
    assert_has(&reply, expected);
    assert!(reply["query"]["prices"].as_str().unwrap().contains("whole party"));
    assert_has(&reply.rows()[0], json!({ "nights": 7, "currency": "EUR", "return_date": day(8) }));
}

#[tokio::test]
async fn every_destination_is_accounted_for_whatever_the_limit() {
    let app = TestApp::start().await;
    app.upstream.shape_route("LHR", "JFK", None, [(day(1), Some(900))]);
    app.upstream.shape_route("LHR", "FCO", None, [(day(1), Some(80))]);
    app.upstream.close_route("LHR", "ARN");
    app.upstream.add_rule(Rule::new(Fault::Degraded).with("to_airport", "MXP"));
    let question = json!({ "to_airport": "JFK,FCO,ARN,MXP,CDG", "max_searches": 4, "limit": 1, "sort_by": "price" });
    let reply = app.one_way(one_day(question)).await;
    let expected = json!({
        "JFK": { "searched": true, "reason": "ok", "cheapest": { "price_as_number": 900 } },
        "FCO": { "searched": true, "reason": "ok", "cheapest": { "price_as_number": 80 } },
        "ARN": { "searched": true, "reason": "no_flights", "cheapest": null },
        "MXP": { "searched": true, "reason": "search_failed", "cheapest": null },
        "CDG": { "searched": false, "reason": "not_searched", "cheapest": null },
    });
    assert_has(&reply["by_destination"], expected);
    assert_eq!(reply.column("price_as_number"), json!([80]));
}

#[tokio::test]
async fn origins_and_months_each_show_their_lowest_fare() {
    let app = TestApp::start().await;
    app.upstream.shape_route("LHR", "JFK", None, [(day(31), Some(500)), (day(32), Some(350))]);
    app.upstream.shape_route("CDG", "JFK", None, [(day(31), Some(420)), (day(32), Some(610))]);
    let reply = app.one_way(days(32, json!({ "from_airport": "LHR, CDG", "departure_date_from": day(31) }))).await;
    let lowest = |price, number| json!({ "price": price, "departure_date": day(number), "kind": "live" });
    assert_has(&reply["by_origin"], json!({ "LHR": lowest(350, 32), "CDG": lowest(420, 31) }));
    assert_has(&reply["by_month"], json!({ "2027-03": lowest(420, 31), "2027-04": lowest(350, 32) }));
}

#[tokio::test(start_paused = true)]
async fn the_calendar_tells_priced_empty_failed_and_unsearched_apart() {
    let app = TestApp::in_process();
    app.upstream.shape_route("LHR", "JFK", None, [(day(1), Some(480)), (day(3), None)]);
    app.upstream.add_rule(on_day(5, Fault::Degraded));
    let reply = app.one_way(days(5, json!({ "max_searches": 3 }))).await;
    let series = json!({ "from": "LHR", "to": "JFK", "prices": [480, null, null, null, null], "states": "L-N-F" });
    assert_has(&reply["price_calendar"], json!({ "dates": ([1, 2, 3, 4, 5].map(day)), "series": [series] }));
    let position = |key| reply.text.find(&format!("\"{key}\":")).unwrap();
    assert!(position("partial").max(position("message")) < position("results"), "warnings come before the rows");
}

#[tokio::test]
async fn every_paid_search_shows_in_the_calendar() {
    let app = TestApp::start().await;
    let question = json!({ "to_airport": "JFK,FCO", "nights": [3, 4], "sort_by": "price", "limit": 1 });
    let reply = app.round_trip(scan(4, question)).await;
    let all_series = items(&reply["price_calendar"]["series"]);
    assert_eq!(all_series.len(), 4);
    for series in all_series {
        let (to, nights) = (series["to"].as_str().unwrap(), series["nights"].as_u64().unwrap() as u16);
        let lowest =
            [1, 2, 3, 4].map(|number| app.upstream.lowest_fare(&Cell::round_trip("LHR", to, day(number), nights)));
        assert_eq!(items(&series["prices"]).iter().map(|price| price.as_f64()).collect::<Vec<_>>(), lowest);
    }
}

#[tokio::test(start_paused = true)]
async fn the_widest_questions_fit_48_kb_with_a_thinned_calendar() {
    let widest = [json!({ "nights": "1-31" }), json!({ "nights": 7, "max_searches": 150, "exhaustive": true })];
    for changes in widest {
        let question = merged(days(260, json!({ "to_airport": THIRTY_AIRPORTS })), changes);
        let reply = TestApp::in_process().round_trip(question.clone()).await;
        assert!(reply.text.len() < 48_000, "{} bytes for {question}", reply.text.len());
        assert_eq!(reply.rows().len(), 10);
        assert!(reply["price_calendar"]["note"].as_str().unwrap().contains("Thinned"));
    }
}
