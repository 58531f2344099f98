//! `search_trips`.

use crate::support::{
    Reply, TestApp, assert_has,
    flights::{answer, day, days, one_day},
    merged,
};
use itertools::Itertools;
use jiff::{SignedDuration, civil::DateTime};
use serde_json::{Value, json};
use simulator::{Endpoint, Fault, KEY, Listing, Plan, Rule};

fn month(changes: Value) -> Value {
    merged(
        days(31, json!({ "from_airport": "Berlin", "to_airport": "Lisbon or Porto", "nights": 4, "adults": 2 })),
        changes,
    )
}

async fn trips(app: &TestApp, arguments: Value) -> Reply {
    app.client().call("search_trips", arguments).await
}

#[tokio::test(start_paused = true)]
async fn totals_are_flight_plus_hotel_in_at_most_25_requests() {
    for seed in 0..8 {
        let app = TestApp::builder().seed(seed).in_process();
        app.upstream.set_stale_share(0.1);
        let reply = trips(&app, month(json!({}))).await;
        assert!(reply.used() <= 25 && reply.status() == "ok" && reply.rows().len() == 8, "{}", reply.warnings());
        let number = |value: &Value| value.as_f64().unwrap();
        for row in reply.rows() {
            let (flight, hotel) = (&row["flight"], &row["hotel"]);
            assert_eq!(
                number(&row["total_price_as_number"]),
                number(&flight["total_price_as_number"]) + number(&hotel["price"])
            );
            let lands: DateTime = flight["arrives_at"].as_str().unwrap().parse().unwrap();
            assert_eq!(row["checkin_date"], json!((lands - SignedDuration::from_hours(6)).date()));
            assert_eq!((&row["checkout_date"], &row["currency"]), (&flight["return_date"], &json!("USD")));
        }
        assert!(reply.rows().iter().map(|row| number(&row["total_price_as_number"])).is_sorted());
        assert_eq!(reply.rows().iter().filter(|row| row["city"] == "Porto, Portugal").count(), 4);
        let by_listing = &reply["api_usage"]["by_listing"];
        assert_eq!(
            by_listing["booking"]["requests_used_by_this_call"],
            app.upstream.counts_for(Listing::Booking).forwarded
        );
        reply.assert_says(&["shortlisted"]);
    }
}

#[tokio::test(start_paused = true)]
async fn an_overnight_flight_checks_in_on_the_day_it_lands() {
    let cases =
        [("9:35 PM on Mon, Mar 1", "9:40 AM on Tue, Mar 2", 2), ("9:35 PM", "9:40 AM", 2), ("9:35 AM", "9:40 PM", 1)];
    for (leaves, lands, checkin) in cases {
        let app = TestApp::in_process();
        let row = json!({
            "total_price_as_number": 500,
            "departure_flight_departure_description": leaves,
            "departure_flight_arrival_description": lands,
            "departure_flight_duration": "7 hr 5 min",
        });
        app.upstream.add_rule(Rule::new(answer(&[row])).on(Endpoint::RoundTrip));
        let asked =
            json!({ "from_airport": "JFK", "to_airport": "LHR", "nights": 4, "children": 1, "hotel_filters": "gym" });
        assert_eq!(trips(&app, one_day(asked)).await.used(), 2);
        let stay = json!({ "checkin_date": day(checkin), "checkout_date": day(5), "adults": 1, "children": 1, "filters": ["gym"] });
        assert_has(
            &app.take_sent()[1],
            merged(stay, json!({ "destination": "London, United Kingdom", "sort": "price_asc" })),
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_failed_hotel_search_does_not_lose_the_flight() {
    let app = TestApp::in_process();
    app.upstream.add_rule(Rule::new(Fault::BadGateway).with("destination", "Porto, Portugal"));
    let reply = trips(&app, month(json!({}))).await;
    assert_eq!((reply.status(), reply.rows().len()), ("partial", 8));
    let last = &reply.rows()[7];
    assert_has(last, json!({ "total_price_as_number": null, "hotel": null, "hotel_reason": "search_failed" }));
    assert!(last["flight"]["buy_link"].is_string());
    assert_eq!(reply["search_coverage"]["continue_with"]["to_airport"], "OPO");

    app.upstream.unsubscribe(KEY, Listing::Booking);
    let reply = trips(&app, month(json!({}))).await;
    assert_eq!((reply.status(), reply.rows().len()), ("partial", 8));
    reply.assert_says(&["not subscribed to Booking"]);
}

#[tokio::test(start_paused = true)]
async fn a_hotel_plan_that_is_past_its_quota_is_warned_of() {
    let app = TestApp::in_process();
    app.upstream.subscribe(KEY, Listing::Booking, Plan::soft(2000).used(2010));
    let reply = trips(&app, month(json!({}))).await;
    assert!(app.upstream.counts_for(Listing::Booking).billed > 0);
    reply.assert_says(&["Booking Live API plan is past its quota"]);
}

#[tokio::test(start_paused = true)]
async fn max_searches_binds_both_listings_and_max_total_both_prices() {
    let app = TestApp::in_process();
    for cap in [2, 3, 7, 12] {
        let reply = trips(&app, month(json!({ "max_searches": cap }))).await;
        assert!(reply.used() <= cap && reply.rows()[0]["total_price_as_number"].is_number(), "{cap}");
    }
    assert!(trips(&app, month(json!({ "max_searches": 1 }))).await.is_error);

    let app = TestApp::in_process();
    let lowest =
        trips(&app, month(json!({ "sort_by": "price" }))).await.rows()[0]["total_price_as_number"].as_u64().unwrap();
    let within = trips(&app, month(json!({ "max_total": lowest }))).await;
    assert!(!within.rows().is_empty() && within.rows().iter().all(|row| row["total_price_as_number"] == lowest));
    trips(&app, month(json!({ "max_total": lowest - 1 })))
        .await
        .assert_says(&["max_total removed", &lowest.to_string()]);
}

#[tokio::test(start_paused = true)]
async fn hotel_destination_is_where_every_airports_trip_sleeps() {
    let app = TestApp::in_process();
    let asked = json!({ "to_airport": "Pisa, Florence", "hotel_destination": "Siena", "nights": 4 });
    let reply = trips(&app, one_day(asked)).await;
    assert_eq!(reply.column("city"), json!(["Siena", "Siena"]));
    let hotels = app.take_sent().into_iter().filter(|body| body.get("checkin_date").is_some());
    assert!(hotels.map(|body| body.to_string()).inspect(|body| assert!(body.contains("Siena"))).all_unique());

    let far = trips(&app, month(json!({ "hotel_destination": "Siena" }))).await;
    assert_eq!((&far["invalid_arguments"], far.used()), (&json!(["hotel_destination"]), 0));
}

#[tokio::test(start_paused = true)]
async fn each_length_keeps_its_lowest_trip_under_a_limit() {
    let app = TestApp::in_process();
    let reply = trips(&app, month(json!({ "to_airport": "Lisbon", "nights": [2, 7, 14], "limit": 4 }))).await;
    let nights = reply.rows().iter().map(|row| row["hotel_nights"].as_u64().unwrap()).collect_vec();
    assert!(nights.iter().any(|nights| *nights < 4) && nights.iter().any(|nights| *nights > 11), "{nights:?}");
    reply.assert_says(&["may only be a shorter stay"]);
    for length in reply["by_nights"].as_array().unwrap().iter().filter(|length| !length["row"].is_null()) {
        let row = &reply.rows()[length["row"].as_u64().unwrap() as usize];
        assert_eq!(
            (&row["hotel_nights"], &row["total_per_night"]),
            (&length["hotel_nights"], &length["total_per_night"])
        );
    }
}

#[tokio::test(start_paused = true)]
async fn several_rooms_price_the_fullest_and_are_labelled_an_estimate() {
    let app = TestApp::in_process();
    let party = json!({ "adults": 5, "rooms": 2 });
    let stay = json!({ "destination": "Rome", "checkin_date": day(1), "checkout_date": day(4), "children": 2 });
    let reply = app.client().call("search_hotels", merged(stay, party.clone())).await;
    assert_has(&app.take_sent()[0], json!({ "adults": 3, "children": 1, "rooms": null }));
    let row = &reply.rows()[0];
    assert_eq!(row["estimated_price_for_all_rooms"].as_f64(), row["price"].as_f64().map(|price| 2.0 * price));
    assert!(row["link"].as_str().unwrap().ends_with("group_adults=5&group_children=2&no_rooms=2"), "{row}");
    reply.assert_says(&["One room for 4 guests", "an estimate"]);

    let reply = trips(&app, month(party)).await;
    let (row, number) = (&reply.rows()[0], |value: &Value| value.as_f64().unwrap());
    let parts = number(&row["flight"]["total_price_as_number"]) + 2.0 * number(&row["hotel"]["price"]);
    assert_eq!((number(&row["total_price_as_number"]), &row["total_is_estimate"]), (parts, &json!(true)));
}
