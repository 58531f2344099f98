//! Replies that were once wrong or misleading, each with its right value.

use crate::{
    hotels::one_stay,
    support::{
        Reply, TestApp, assert_has,
        flights::{THIRTY_AIRPORTS, answer, day, days, fare, on_day, one_day, scan},
        items, merged,
    },
};
use serde_json::{Value, json};
use simulator::{Endpoint, Fault, Rule};

fn hotels_answer(body: Value) -> Rule {
    Rule::new(Fault::json(200, &[], &body)).on(Endpoint::HotelSearch)
}

fn hotel(name: &str, price: u32, text: &str) -> Value {
    json!({ "name": name, "price": price, "price_string": text })
}

/// A trip of four nights from day 1, whose one flight has these fields for its outbound leg.
async fn trip(app: &TestApp, from: &str, to: &str, [leaves, lands, takes]: [&str; 3]) -> Reply {
    let row = json!({
        "total_price_as_number": 900,
        "departure_flight_departure_description": leaves,
        "departure_flight_arrival_description": lands,
        "departure_flight_duration": takes,
    });
    app.upstream.add_rule(Rule::new(answer(&[row])).on(Endpoint::RoundTrip));
    app.client().call("search_trips", one_day(json!({ "from_airport": from, "to_airport": to, "nights": 4 }))).await
}

const BY_DAY: [&str; 3] = ["9:00 AM on Mon, Mar 1", "12:00 PM on Mon, Mar 1", "8 hr"];

#[tokio::test(start_paused = true)]
async fn fares_over_the_ceiling_are_filtered_out_and_not_no_flights() {
    let app = TestApp::in_process();
    app.upstream.shape_route("LHR", "JFK", None, (1..=31).map(|number| (day(number), Some(900))));
    for question in [days(2, json!({ "max_price": 800 })), days(31, json!({ "max_price": 800 }))] {
        let reply = app.one_way(question).await;
        assert_has(&reply["by_destination"]["JFK"], json!({ "reason": "filtered_out", "lowest_filtered_out": 900 }));
        let series = &reply["price_calendar"]["series"][0];
        assert!(series["states"].as_str().unwrap().starts_with('X'), "{series}");
        assert_eq!((&series["prices"][0], reply.status()), (&json!(900), "empty"));
        assert!(reply["price_calendar"]["legend"].as_str().unwrap().contains("filtered out"));
    }
}

#[tokio::test(start_paused = true)]
async fn cells_that_the_weekdays_rule_out_are_not_asked() {
    let question = days(14, json!({ "nights": [2, 3], "return_weekdays": ["sunday"] }));
    let reply = TestApp::in_process().round_trip(question).await;
    let series = json!([{ "nights": 2, "states": ".L.L" }, { "nights": 3, "states": "L.L." }]);
    assert_has(&reply["price_calendar"], json!({ "dates": ([4, 5, 11, 12].map(day)), "series": series }));
}

#[tokio::test(start_paused = true)]
async fn dollars_and_yen_make_no_total() {
    let in_text = hotel("Inn", 45_000, "¥45,000");
    let stated = json!({ "name": "Inn", "price": 45_000, "currency": "JPY" });
    for row in [in_text, stated] {
        let app = TestApp::in_process();
        app.upstream.add_rule(hotels_answer(json!({ "properties": [row] })));
        let reply = trip(&app, "LHR", "JFK", BY_DAY).await;
        assert_has(&reply.rows()[0], json!({ "total_price_as_number": null, "hotel": null }));
        assert!(reply.status() == "partial" && !reply.text.contains("45900"));
        reply.assert_says(&["JPY, not USD"]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_hotel_priced_in_another_currency_is_dropped_and_counted() {
    let app = TestApp::in_process();
    let rows = [hotel("North", 30, "CA$30"), hotel("South", 30, "€30"), hotel("Right", 200, "US$200")];
    app.upstream.add_rule(hotels_answer(json!({ "properties": rows })));
    let reply = app.client().call("search_hotels", one_stay(json!({ "sort_by": "price" }))).await;
    assert_eq!(reply.column("name"), json!(["Right"]));
    assert_has(&reply["notices"], json!([{ "kind": "priced_in_other_currency", "properties": 2, "asked": "USD" }]));
}

#[tokio::test(start_paused = true)]
async fn a_family_fare_is_shared_over_the_seats_in_whole_yen() {
    let app = TestApp::in_process();
    let row = merged(fare(369_632, 8, 0), json!({ "buy_link": "https://flights.example/book?id=1&curr=JPY" }));
    app.upstream.add_rule(Rule::new(answer(&[row])));
    let reply =
        app.one_way(one_day(json!({ "currency": "JPY", "adults": 2, "children": 1, "infants_on_lap": 1 }))).await;
    assert_eq!(reply.column("price_per_person"), json!([123_211]));

    let reply = app.one_way(one_day(json!({ "currency": "JPY", "infants_on_lap": 1 }))).await;
    assert_eq!(reply.column("price_per_person"), json!([null]), "one seat has nothing to share");
}

#[tokio::test(start_paused = true)]
async fn times_with_no_date_get_their_day_from_the_time_zones() {
    let cases = [
        ("SFO", "NRT", ["11:30 AM", "3:30 PM", "11 hr"], "2027-03-02T15:30", 2),
        ("NRT", "LAX", ["5:00 PM", "10:00 AM", "10 hr"], "2027-03-01T10:00", 1),
    ];
    for (from, to, leg, lands, checkin) in cases {
        let reply = trip(&TestApp::in_process(), from, to, leg).await;
        assert_has(&reply.rows()[0], json!({ "checkin_date": day(checkin), "flight": { "arrives_at": lands } }));
    }
}

#[tokio::test(start_paused = true)]
async fn a_landing_in_the_small_hours_needs_the_night_before() {
    for (lands, nights) in [("2:20 AM on Tue, Mar 2", 4), ("5:59 AM on Tue, Mar 2", 4), ("6:00 AM on Tue, Mar 2", 3)] {
        let reply = trip(&TestApp::in_process(), "LHR", "ATH", ["8:35 PM on Mon, Mar 1", lands, "4 hr"]).await;
        assert_has(&reply.rows()[0], json!({ "checkin_date": day(5 - nights), "hotel_nights": nights }));
    }
}

#[tokio::test(start_paused = true)]
async fn the_message_promises_continue_with_only_when_it_is_there() {
    // Estimates that are too high to win on every other day scatter what is missing too finely for a skip code.
    let calendar = |priced_days| {
        let day = |number| json!({ "departure_date": day(number), "price": if number % 2 == priced_days { 9 } else { 90_000 } });
        Rule::new(Fault::json(200, &[], &json!({ "dates": (1..=61).map(day).collect::<Vec<_>>() })))
            .on(Endpoint::Calendar)
    };
    for nights in ["7", "1-5"] {
        let app = TestApp::builder().var("FLIGHTS_REQUESTS_PER_MINUTE", 0).in_process();
        app.upstream.add_rule(calendar(0).with("to_airport", "JFK"));
        app.upstream.add_rule(calendar(1));
        let question = days(61, json!({ "to_airport": THIRTY_AIRPORTS, "nights": nights, "max_searches": 300 }));
        let reply = app.round_trip(question).await;
        let is_there = reply["search_coverage"]["continue_with"].is_object();
        assert_eq!(reply["search_coverage"]["truncated"], true);
        assert_eq!((reply.warnings().contains("continue_with"), is_there), (is_there, nights == "7"));
    }
}

#[tokio::test(start_paused = true)]
async fn a_lasting_failure_says_that_retrying_will_not_help_and_what_will() {
    let app = TestApp::in_process();
    app.upstream.add_rule(on_day(1, Fault::Unavailable { retry: Some(false) }));
    app.upstream.add_rule(on_day(2, Fault::Unavailable { retry: Some(true) }));
    let reply = app.one_way(one_day(json!({}))).await;
    reply.assert_says(&["again will not help", "Try a smaller limit."]);
    assert_has(&reply["notices"], json!([{ "kind": "searches_failed", "retry_helps": false }]));
    assert!(!app.one_way(scan(2, json!({}))).await.warnings().contains("will not help"));
}

#[tokio::test(start_paused = true)]
async fn no_refundable_rate_is_not_sold_out_and_a_404_is_not_no_rooms() {
    let app = TestApp::in_process();
    app.upstream.sell_out("Hotel Full", None);
    for (free_cancellation, availability) in [(true, "no_such_rate"), (false, "sold_out")] {
        let named = json!({ "destination": null, "hotel_name": "Hotel Full", "free_cancellation": free_cancellation });
        let reply = app.client().call("find_hotel_by_name", one_stay(named)).await;
        assert_eq!(reply["availability"], availability);
        assert_eq!(reply.warnings().contains("sold out"), !free_cancellation);
    }
    app.upstream.sell_out("Rome", None);
    let reply = app.client().call("search_hotels", one_stay(json!({}))).await;
    reply.assert_says(&["found no properties"]);
    assert!(!reply.warnings().contains("rooms"));
}

#[tokio::test(start_paused = true)]
async fn a_trip_echoes_its_hotel_wishes_and_warns_of_one_that_was_not_applied() {
    let app = TestApp::in_process();
    let page = json!({ "applied_filters": ["gym"], "properties": [hotel("Inn", 200, "US$200")] });
    app.upstream.add_rule(hotels_answer(page));
    let wishes = json!({ "hotel_filters": ["gym", "sauna"], "max_total": 5000 });
    let reply = app.client().call("search_trips", one_day(merged(json!({ "nights": 4 }), wishes.clone()))).await;
    assert_has(&reply, json!({ "search_status": "partial", "query": wishes }));
    reply.assert_says(&["did not apply sauna"]);
}

#[tokio::test(start_paused = true)]
async fn a_hotel_by_name_over_three_months_fits_12_kb() {
    let range = |last| {
        json!({
            "hotel_name": "Hotel Example", "checkin_date_from": day(1), "checkin_date_to": day(last),
            "nights": 3, "max_searches": 5,
        })
    };
    let app = TestApp::in_process();
    let reply = app.client().call("find_hotel_by_name", range(92)).await;
    assert!(reply.text.len() <= 12_000, "{} bytes", reply.text.len());
    assert_eq!((items(&reply["stays"]).len(), &reply["stays_not_searched"]), (5, &json!(87)));

    let reply = app.client().call("find_hotel_by_name", range(36)).await;
    assert_eq!((items(&reply["stays"]).len(), &reply["stays_not_searched"]), (36, &json!(null)));
}

#[tokio::test(start_paused = true)]
async fn broken_airline_names_are_mended_even_without_a_link() {
    for (text, name) in [("Jet | Blue", "JetBlue"), ("KLMOperated by KLM Cityhopper", "KLM")] {
        let app = TestApp::in_process();
        app.upstream.add_rule(Rule::new(answer(&[merged(fare(500, 8, 0), json!({ "airline": text }))])));
        let row = json!({ "airline": name, "airlines": [name], "flight_numbers": null, "price_as_number": 500 });
        assert_has(&app.one_way(one_day(json!({}))).await.rows()[0], row);
    }
}

#[tokio::test(start_paused = true)]
async fn a_home_links_to_its_dates_and_says_what_its_nightly_rate_leaves_out() {
    let app = TestApp::builder().var("MCP_AIRBNB", "on").in_process();
    let home = json!({
        "name": "Loft", "price_total": 403, "price_per_night": 147.41, "link": "https://www.airbnb.com/rooms/1",
    });
    app.upstream.add_rule(Rule::new(Fault::json(200, &[], &json!({ "properties": [home] }))));
    let reply = app.client().call("search_airbnb", one_stay(json!({ "children": 1 }))).await;
    let link = "https://www.airbnb.com/rooms/1?adults=2&children=1&check_in=2027-03-01&check_out=2027-03-04";
    assert_has(
        &reply.rows()[0],
        json!({ "price_per_night": 134.33, "nightly_rate_before_fees": 147.41, "link": link }),
    );
    assert!(reply["query"]["prices"].as_str().unwrap().contains("before discounts"));
}

#[tokio::test]
async fn the_free_allowance_does_not_say_who_is_signed_in() {
    let builder = TestApp::builder().sign_in().var("PAID_TRIAL_DAY_CAP", 1);
    let app = builder.var("PAID_TRIAL_RAPIDAPI_KEY", simulator::KEY).start().await;
    let caller = app.authorized("traveller@example.com").await;
    for status in ["ok", "trial_exhausted"] {
        let reply = caller.call("search_oneway_flights", one_day(json!({}))).await;
        assert!(reply.status() == status && !reply.text.contains("traveller@"), "{}", reply.text);
    }
}

#[tokio::test(start_paused = true)]
async fn filtered_out_is_said_only_of_what_is_settled_and_shows_by_origin_too() {
    let app = TestApp::in_process();
    let question = json!({ "to_airport": "JFK,FCO", "max_duration_hours": 4, "max_searches": 5 });
    assert_eq!(app.one_way(days(31, question)).await["by_destination"]["JFK"]["reason"], "estimate_only");

    app.upstream.shape_route("CDG", "JFK", None, [(day(1), Some(900))]);
    let reply = app.one_way(one_day(json!({ "from_airport": "LHR,CDG", "max_price": 50 }))).await;
    assert_has(&reply["by_origin"]["CDG"], json!({ "price": 900, "kind": "filtered_out" }));
}

#[tokio::test(start_paused = true)]
async fn a_trip_whose_only_date_is_over_max_total_is_empty() {
    let app = TestApp::in_process();
    app.upstream.shape_route("LHR", "JFK", Some(4), [(day(1), Some(300))]);
    let reply = app.client().call("search_trips", one_day(json!({ "nights": 4, "max_total": 301 }))).await;
    assert_has(&reply, json!({ "search_status": "empty", "partial": null }));
    assert!(!reply.warnings().contains("other dates") && !reply.warnings().contains("Rows are"));
}

#[tokio::test]
async fn a_day_is_not_without_flights_until_all_of_its_airports_are_searched() {
    let app = TestApp::start().await;
    app.upstream.add_rule(simulator::Rule::new(simulator::Fault::Empty));
    for (max_searches, states) in [(1, "--"), (100, "NN")] {
        let cities = json!({ "from_airport": "London", "to_airport": "New York", "max_searches": max_searches });
        let reply = app.one_way(crate::support::flights::scan(2, cities)).await;
        assert_eq!(reply["price_calendar"]["series"][0]["states"], states, "{}", reply.text);
    }
}
