//! The rows of a wide question: a few that differ, each shown once.

use crate::support::{
    Reply, TestApp, assert_has,
    flights::{answer, day, days, fare, on_day, one_day},
    items, merged,
};
use itertools::Itertools;
use serde_json::{Value, json};

fn row_that_is<'a>(reply: &'a Reply, why: &str) -> &'a Value {
    reply.rows().iter().find(|row| items(&row["why"]).contains(&json!(why))).unwrap()
}

#[tokio::test(start_paused = true)]
async fn each_row_says_what_it_is_and_they_keep_the_order_asked() {
    let app = TestApp::in_process();
    let on = |number, rows: &[Value]| {
        let rows = rows.iter().map(|row| merged(row.clone(), json!({ "departure_date": day(number) }))).collect_vec();
        app.upstream.add_rule(on_day(number, answer(&rows)));
    };
    on(1, &[fare(400, 9, 1), fare(401, 9, 1), fare(402, 9, 1), fare(300, 40, 2)]);
    on(2, &[fare(500, 8, 0), fare(900, 7, 0), fare(501, 8, 0)]);
    on(3, &[fare(450, 9, 1), fare(451, 9, 1)]);
    let reply = app.one_way(days(3, json!({}))).await;
    assert_eq!(reply.column("price_as_number"), json!([400, 401, 450, 500, 300, 900]));
    assert_eq!(
        reply.column("why"),
        json!([["best"], ["runner_up"], ["other_dates"], ["cheapest_nonstop"], ["cheapest"], ["fastest"]])
    );
    assert_eq!(reply["results_total"], 9);
    let cheapest = json!({ "row": 4, "price_as_number": 300, "departure_date": day(1), "buy_link": null });
    assert_has(&reply["highlights"], json!({ "cheapest": cheapest, "fastest": { "row": 5 } }));

    let reply = app.one_way(days(3, json!({ "limit": 2 }))).await;
    assert_eq!((reply.column("price_as_number"), reply.column("why")), (json!([400, 401]), json!([null, null])));
    assert_has(
        &reply["highlights"]["cheapest"],
        json!({ "row": null, "stops": 2, "buy_link": fare(300, 40, 2)["buy_link"] }),
    );

    assert_eq!(app.one_way(one_day(json!({}))).await.column("price_as_number"), json!([400, 401, 402, 300]));
}

#[tokio::test(start_paused = true)]
async fn the_279_cell_reply_fits_14_kb_and_has_a_row_for_each_city() {
    let places = ["FCO,ATH,BCN", "JFK,LAX,SIN", "Rome,Paris,Tokyo"];
    // The last two have long rows, and fit only without a spare one.
    let seeds = (1..=12).chain([109, 111]);
    for (seed, to, sort_by) in itertools::iproduct!(seeds, places, ["best", "price"]) {
        let question = json!({ "to_airport": to, "nights": [5, 6, 7], "sort_by": sort_by, "adults": 1 + seed % 2 });
        let reply = TestApp::builder().seed(seed).in_process().round_trip(days(31, question)).await;
        assert!(reply.text.len() <= 14_000, "{} bytes: seed {seed}, {to}, {sort_by}", reply.text.len());
        assert_eq!(items(&reply["price_calendar"]["series"]).len(), 9);
        let for_a_city = reply.rows().iter().filter(|row| items(&row["why"]).contains(&json!("destination")));
        assert_eq!(for_a_city.count(), 3);
        for (name, highlight) in reply["highlights"].as_object().unwrap() {
            assert_eq!(&reply.rows()[highlight["row"].as_u64().unwrap() as usize], row_that_is(&reply, name));
        }
    }
}

#[tokio::test(start_paused = true)]
async fn rows_have_their_flights_and_the_days_between_leaving_and_landing() {
    let question = one_day(json!({ "to_airport": "SIN", "nights": 7, "limit": 50 }));
    let reply = TestApp::in_process().round_trip(question).await;
    for row in reply.rows() {
        for (prefix, leg) in [("", "departure"), ("return_", "return")] {
            let numbers = items(&row[format!("{prefix}flight_numbers")]);
            assert_eq!(json!(numbers.len() - 1), row[format!("{leg}_flight_stops")]);
            assert!(numbers.iter().all(|number| number.as_str().unwrap().starts_with('X')));
            let day_of = |key: &str| row[format!("{prefix}{key}")].as_str().unwrap()[8..10].parse::<i64>().unwrap();
            let days_later = row[format!("{prefix}days_later")].as_i64().unwrap_or(0);
            assert_eq!(days_later, day_of("arrives_at") - day_of("departs_at"));
        }
        assert_eq!(row["airlines"], json!([row["departure_flight_airline"]]));
    }
}

#[tokio::test(start_paused = true)]
async fn a_link_that_cannot_be_read_or_is_for_another_trip_costs_only_the_flight_numbers() {
    let app = TestApp::in_process();
    let to_rome = app.one_way(one_day(json!({ "to_airport": "FCO" }))).await.rows()[0]["buy_link"].clone();
    let cut_short = json!(format!("{}&curr=USD", &to_rome.as_str().unwrap()[..70]));
    let rows = [to_rome, cut_short].map(|link| merged(fare(500, 8, 0), json!({ "buy_link": link })));
    app.upstream.add_rule(on_day(1, answer(&rows)));
    let reply = app.one_way(one_day(json!({}))).await;
    let row = json!({ "price_as_number": 500, "airlines": ["Example Air"], "flight_numbers": null });
    assert_has(&reply, json!({ "search_status": "ok", "results": [row, row] }));
}
