//! Which rows are shown, in what order, and with what verdict.

use crate::support::{
    Reply, TestApp, assert_has,
    flights::{VERDICT, answer, day, days, fare, on_day, one_day},
    merged,
};
use serde_json::{Value, json};
use simulator::{Cell, Rule};
use std::time::Duration;

/// The reply when the upstream has exactly these rows.
async fn given(rows: &[Value], arguments: Value) -> Reply {
    let app = TestApp::start().await;
    app.upstream.add_rule(Rule::new(answer(rows)));
    app.one_way(one_day(arguments)).await
}

fn on(number: usize, row: Value) -> Value {
    let link = format!("https://flights.example/day-{number}/{}", row["price_as_number"]);
    merged(row, json!({ "departure_date": day(number), "buy_link": link }))
}

#[tokio::test]
async fn each_order_ranks_the_same_fares_its_own_way_under_the_same_highlights() {
    let rows = [fare(2000, 7, 0), fare(564, 48, 1), fare(1900, 8, 0), fare(612, 23, 1), fare(612, 25, 1)];
    let orders = [("best", [23, 25, 48, 8, 7]), ("price", [48, 23, 25, 8, 7]), ("duration", [7, 8, 23, 25, 48])];
    for (sort_by, hours) in orders {
        let reply = given(&rows, json!({ "sort_by": sort_by })).await;
        assert_eq!(reply.column("duration_seconds"), json!(hours.map(|hours| hours * 3600)), "{sort_by}");

        let reply = given(&rows, json!({ "sort_by": sort_by, "limit": 1 })).await;
        let (row, link) =
            if sort_by == "price" { (json!(0), &Value::Null) } else { (Value::Null, &rows[1]["buy_link"]) };
        let highlights = json!({
            "cheapest": { "price_as_number": 564, "row": row, "buy_link": link },
            "fastest": { "price_as_number": 2000 },
            "cheapest_nonstop": { "price_as_number": 1900 },
        });
        assert_has(&reply, json!({ "highlights": highlights, "result_count": 1, "results_total": 5 }));
    }
}

#[tokio::test]
async fn the_verdict_is_about_each_fare() {
    let reply = given(&[399, 400, 600, 601].map(|price| fare(price, 8, 1)), json!({})).await;
    assert_eq!(reply.column(VERDICT), json!(["low", "typical", "typical", "high"]));
    assert_eq!(reply["highlights"].get("cheapest_nonstop"), Some(&Value::Null));

    let no_band = json!({ "price_insights_low": null, "price_insights_high": null });
    let reply = given(&[merged(fare(500, 8, 0), no_band)], json!({})).await;
    assert_eq!(reply.rows()[0].get(VERDICT), Some(&Value::Null));
}

#[tokio::test]
async fn a_missing_or_zero_price_is_never_the_cheapest() {
    let rows = [fare(0, 7, 0), merged(fare(1, 8, 0), json!({ "price_as_number": null })), fare(500, 9, 0)];
    for sort_by in ["best", "price"] {
        let reply = given(&rows, json!({ "sort_by": sort_by })).await;
        assert_eq!(reply.column("price_as_number"), json!([500, null, null]));
        assert_eq!(reply.column(VERDICT), json!(["typical", null, null]));
        assert_eq!(reply["highlights"]["cheapest"]["price_as_number"], 500);
    }
}

#[tokio::test]
async fn duplicates_and_rows_for_another_search_are_dropped() {
    let rows = [
        fare(500, 8, 0),
        fare(500, 8, 0),
        on(2, fare(100, 8, 0)),
        merged(fare(101, 8, 0), json!({ "to_airport": "Boston (BOS)" })),
        merged(fare(102, 8, 0), json!({ "buy_link": "https://flights.example/book?id=1&curr=GBP" })),
    ];
    let reply = given(&rows, json!({})).await;
    assert_eq!(reply.column("price_as_number"), json!([500]));
    reply.assert_says(&["Dropped 3 rows"]);
}

#[tokio::test(start_paused = true)]
async fn rows_are_the_top_of_all_searches_whichever_answers_first() {
    for slow_day in 1..=3 {
        let app = TestApp::in_process();
        for (number, prices) in [(1, [300, 310]), (2, [900, 950]), (3, [300, 320])] {
            let rows = prices.map(|price| on(number, fare(price, 8, 0)));
            let delay = Duration::from_secs(if number == slow_day { 3 } else { 1 });
            app.upstream.add_rule(on_day(number, answer(&rows)).after(delay));
        }
        let reply = app.one_way(days(3, json!({ "limit": 3 }))).await;
        assert_eq!(reply.column("price_as_number"), json!([300, 300, 310]));
        assert_eq!(reply.column("departure_date"), json!([day(1), day(3), day(1)]));
    }
}

#[tokio::test]
async fn one_date_can_give_more_than_ten_rows() {
    let rows: Vec<_> = (500..560).map(|price| fare(price, 8, 0)).collect();
    for (limit, shown) in [(json!(null), 10), (json!(50), 50)] {
        let expected = json!({ "result_count": shown, "results_returned": shown, "results_total": 60 });
        assert_has(&*given(&rows, json!({ "limit": limit })).await, expected);
    }
}

#[tokio::test]
async fn our_own_filters_keep_what_fits() {
    let rows = [fare(300, 20, 2), fare(400, 12, 1), fare(700, 8, 0)];
    let cases = [
        (json!({ "max_price": 400 }), json!([300, 400])),
        (json!({ "max_duration_hours": 12 }), json!([400, 700])),
        (json!({ "max_layover_hours": 1.5 }), json!([700])),
        (json!({ "exclude_layover_airports": "KEF" }), json!([700])),
    ];
    for (filter, prices) in cases {
        let reply = given(&rows, merged(filter, json!({ "sort_by": "price" }))).await;
        assert_eq!(reply.column("price_as_number"), prices);
    }
    let reply = given(&rows, json!({ "max_price": 350, "max_duration_hours": 15 })).await;
    assert_eq!((reply.status(), reply.is_error), ("empty", false));
    reply.assert_says(&["max_price removed 2 fares", "max_duration_hours removed 1 fare", "300 USD"]);
    assert!(!reply.warnings().contains("cut"));
}

#[tokio::test]
async fn the_upstreams_default_order_does_not_hide_the_cheapest_fare() {
    let app = TestApp::start().await;
    for number in 1..=6 {
        let reply = app.one_way(one_day(json!({ "departure_date": day(number) }))).await;
        let lowest = app.upstream.lowest_fare(&Cell::one_way("LHR", "JFK", day(number)));
        assert_eq!((reply["highlights"]["cheapest"]["price_as_number"].as_f64(), reply.used()), (lowest, 1));
    }
    let lowest = |number| app.upstream.lowest_fare(&Cell::round_trip("LHR", "JFK", day(number), 7)).unwrap();
    let lowest = (1..=4).map(lowest).reduce(f64::min);
    for seeks_a_price in [json!({ "sort_by": "price" }), json!({ "max_price": lowest })] {
        let reply = app.round_trip(merged(days(4, json!({ "nights": 7 })), seeks_a_price)).await;
        assert_eq!(reply.rows()[0]["total_price_as_number"].as_f64(), lowest);
        assert!(reply.rows()[0][VERDICT].is_string(), "price order has no band, so it takes one more request");
        assert_has(&reply["api_usage"]["by_purpose"], json!({ "live": 4, "band": 1 }));
    }
}

#[tokio::test]
async fn the_fare_outranks_the_band_when_only_one_request_fits() {
    let app = TestApp::start().await;
    let reply = app.round_trip(one_day(json!({ "nights": 7, "sort_by": "price", "max_searches": 1 }))).await;
    assert_has(&app.take_sent().into(), json!([{ "sort_type": "Price" }]));
    assert_eq!((reply.status(), &reply.rows()[0][VERDICT]), ("ok", &Value::Null));
}

#[tokio::test]
async fn a_row_keeps_its_local_times_and_the_partys_total() {
    let row = merged(
        fare(900, 9, 1),
        json!({
            "departure_description": "10:05\u{202f}PM on Mon, Mar 1",
            "arrival_description": "12:15\u{a0}AM on Tue, Mar 2",
            "stops_info": [{ "stop_airport": "ORY, CDG", "stop_duration_seconds": 9000 }],
        }),
    );
    let undated = merged(fare(990, 9, 1), json!({ "departure_description": "9:35 AM", "arrival_description": "" }));
    let rows = [row, undated];
    let expected = json!([
        {
            "price_as_number": 900, "price_per_person": 300, "currency": "USD", "airline": "Example Air",
            "departs_at": "2027-03-01T22:05", "arrives_at": "2027-03-02T00:15", "airport_change": true,
        },
        { "departs_at": "2027-03-01T09:35", "arrives_at": null, "airport_change": null },
    ]);
    assert_has(&given(&rows, json!({ "adults": 3 })).await["results"], expected);
    assert_eq!(given(&rows, json!({ "verbose": true })).await.rows(), rows);
}
