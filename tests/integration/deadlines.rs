//! `arrive_by`, `back_by`, and weekdays that imply the nights.

use crate::support::{
    TestApp, assert_has,
    flights::{day, days, one_day},
    question::looks_complete,
};
use itertools::Itertools;
use jiff::civil::DateTime;
use serde_json::json;
use simulator::{Cell, Party};

#[tokio::test(start_paused = true)]
async fn a_deadline_alone_gives_the_cheapest_flight_that_lands_in_time() {
    for (seed, spelling) in (0..).zip(["2027-03-10T09:00", "10 March 2027 at 9:00 am", "2027-03-10 09:00:00Z"]) {
        let app = TestApp::builder().seed(seed).in_process();
        let reply = app
            .one_way(json!({ "from_airport": "LHR", "to_airport": "FCO", "arrive_by": spelling, "sort_by": "price" }))
            .await;
        reply.assert_says(&["Departures from 2027-03-09 to 2027-03-10"]);
        let tickets =
            [9, 10].map(|number| app.upstream.tickets(&Cell::one_way("LHR", "FCO", day(number)), Party::default()));
        let in_time = tickets.iter().flatten().filter(|ticket| ticket.legs[0].arrives <= day(10).at(9, 0, 0, 0));
        assert_eq!(
            reply.rows()[0]["price_as_number"].as_f64(),
            in_time.map(|ticket| ticket.price).min_by(f64::total_cmp)
        );
        assert!(reply.rows().iter().all(|row| row["arrives_at"].as_str() <= Some("2027-03-10T09:00")));
    }
}

#[tokio::test(start_paused = true)]
async fn back_by_bounds_the_dates_and_the_landing() {
    for seed in 0..4 {
        let app = TestApp::builder().seed(seed).in_process();
        let deadline: DateTime = day(12).at(18, 0, 0, 0);
        let changes =
            json!({ "to_airport": "ATH", "nights": "7-10", "back_by": "12 March 2027 6:00 pm", "sort_by": "price" });
        let reply = app.round_trip(days(20, changes)).await;
        assert_eq!(reply["search_coverage"]["requested_combinations"], 5 + 4 + 3 + 2);
        let cells = (1..=5)
            .cartesian_product(7..=10)
            .map(|(number, nights)| Cell::round_trip("LHR", "ATH", day(number), nights));
        let tickets = cells.flat_map(|cell| app.upstream.tickets(&cell, Party::default()));
        let in_time = tickets.filter(|ticket| ticket.legs[1].arrives <= deadline).map(|ticket| ticket.price);
        assert!(looks_complete(&reply), "{}", reply.warnings());
        assert_eq!(reply.rows()[0]["total_price_as_number"].as_f64(), in_time.min_by(f64::total_cmp));
    }
}

#[tokio::test(start_paused = true)]
async fn nights_and_back_by_need_no_dates_and_their_continuation_is_accepted() {
    let app = TestApp::in_process();
    let asked = json!({ "from_airport": "LHR", "to_airport": "ATH, JFK", "nights": "7-10", "back_by": "2027-04-11", "max_searches": 3 });
    let reply = app.round_trip(asked).await;
    assert!(
        !reply.rows().is_empty()
            && reply.rows().iter().all(|row| row["return_arrives_at"].as_str() < Some("2027-04-12"))
    );
    let next = app.round_trip(reply["search_coverage"]["continue_with"].clone()).await;
    assert_has(&next, json!({ "kind": "flights", "query": { "filters": { "back_by": "2027-04-11T23:59:00" } } }));
}

#[tokio::test(start_paused = true)]
async fn a_deadline_that_no_flight_can_meet_is_refused_free() {
    let app = TestApp::in_process();
    let cases = [
        (json!({ "to_airport": "SYD", "arrive_by": "2027-03-01T18:00" }), "arrive_by"),
        (json!({ "arrive_by": "2026-03-01" }), "arrive_by"),
        (json!({ "nights": 7, "back_by": day(5) }), "back_by"),
    ];
    for (changes, argument) in cases {
        assert_eq!(app.flights(one_day(changes)).await["invalid_arguments"], json!([argument]));
    }
    assert_eq!(app.upstream.counts().received, 0);
}

#[tokio::test(start_paused = true)]
async fn weekdays_imply_the_nights() {
    let app = TestApp::in_process();
    let weekends = json!({ "departure_weekdays": ["fri"], "return_weekdays": "sunday or monday" });
    let reply = app.round_trip(days(31, weekends)).await;
    reply.assert_says(&["2 or 3 nights"]);
    assert_eq!(reply["search_coverage"]["requested_combinations"], 8);
}
