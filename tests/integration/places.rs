//! Cities, several origins and nearby airports, from the caller's words to the upstream's request.

use crate::support::{
    TestApp, assert_has,
    flights::{answer, days, fare, one_day},
    items,
};
use itertools::Itertools;
use serde_json::{Value, json};
use simulator::{
    Endpoint::{Calendar, OneWay, OneWayMulti, RoundTrip, RoundTripMulti},
    Fault, Rule,
};

fn route(from: &str, to: &str, nights: Option<usize>) -> Value {
    let mut question = one_day(json!({ "from_airport": from, "to_airport": to }));
    if let Some(nights) = nights {
        question["nights"] = nights.into();
    }
    question
}

#[tokio::test]
async fn a_citys_airports_share_a_request_on_a_multi_airport_endpoint() {
    let cases = [
        (route("Heathrow", "fco", None), OneWay, json!(["LHR", "FCO"])),
        (route("Berlin", "Lisbon", Some(4)), RoundTrip, json!(["BER", "LIS"])),
        (route("LHR", "Rome", None), OneWayMulti, json!(["LHR", "ROM"])),
        (route("nyc", "Roma, Italy", None), OneWayMulti, json!(["NYC", "ROM"])),
        (route("LHR", "ROM", Some(4)), RoundTripMulti, json!(["LHR", ["FCO", "CIA"]])),
    ];
    for (question, endpoint, sides) in cases {
        let app = TestApp::in_process();
        let reply = app.flights(question.clone()).await;
        let request = &app.upstream.requests()[0];
        assert_eq!(reply["api_usage"]["by_purpose"]["live"], 1, "{question}");
        let sent = json!([request.body["from_airport"], request.body["to_airport"]]);
        assert_eq!((request.endpoint, sent, reply.status()), (endpoint, sides, "ok"), "{question}");
        assert!(!reply.warnings().contains("Dropped"), "{question}");
    }
}

#[tokio::test]
async fn the_reply_echoes_the_places_and_names_the_airports_that_were_not_asked() {
    let reply = TestApp::in_process().flights(route("London", "New York", Some(7))).await;
    let query = json!({
        "from": [{ "code": "LON", "airports": ["LHR", "LGW", "STN", "LTN", "LCY", "SEN"] }],
        "to": [{ "code": "NYC", "airports": ["JFK", "EWR", "LGA"] }],
    });
    assert_has(&reply["query"], query);
    let left_out = items(&reply["query"]["airports_left_out"]);
    assert!(left_out.contains(&json!("SEN")), "{left_out:?}");
    reply.assert_says(&["No live search took in", "SEN", "the city's calendar rules them out"]);
    assert_eq!(reply["by_destination"]["NYC"]["reason"], "ok");
}

#[tokio::test]
async fn a_citys_calendar_is_asked_by_its_code() {
    let app = TestApp::in_process();
    app.flights(days(31, json!({ "from_airport": "London", "to_airport": "Rome", "nights": 4 }))).await;
    let (calendars, searches): (Vec<_>, Vec<_>) =
        app.upstream.requests().into_iter().partition(|request| request.endpoint == Calendar);
    let bodies = calendars.into_iter().map(|request| request.body).collect();
    assert_has(&bodies, json!([{ "from_airport": "LON", "to_airport": "ROM", "nights": 4 }]));
    assert_eq!(searches.iter().map(|request| request.endpoint).dedup().collect_vec(), [RoundTripMulti]);
}

#[tokio::test]
async fn separately_named_places_never_share_a_request() {
    let cases = [
        (route("LHR, LGW", "FCO or CIA", None), "LGW-CIA LGW-FCO LHR-CIA LHR-FCO"),
        // BER-FCO is for the winner's band.
        (route("Berlin; Rome", "Rome; Athens", None), "BER-ATH BER-FCO BER-ROM ROM-ATH"),
        (route("LHR", "Paris, France", None), "LHR-PAR"),
    ];
    for (question, wanted) in cases {
        let app = TestApp::in_process();
        app.flights(question).await;
        assert_eq!(
            app.take_searched().iter().map(|cell| format!("{}-{}", cell.from, cell.to)).sorted().dedup().join(" "),
            wanted
        );
    }
}

#[tokio::test]
async fn nearby_airports_become_origins_with_their_distance() {
    let app = TestApp::in_process();
    let reply = app.flights(one_day(json!({ "from_airport": "SFO", "nearby_km": 60 }))).await;
    assert_eq!(app.take_searched().iter().map(|cell| &cell.from).sorted().join(" "), "OAK SFO SJC");
    let origin = |km: Option<u32>| json!({ "kind": "live", "distance_km": km });
    assert_has(&reply["by_origin"], json!({ "SFO": origin(None), "OAK": origin(Some(18)), "SJC": origin(Some(48)) }));

    let reply = app.flights(one_day(json!({ "from_airport": "FRA", "nearby_km": 300 }))).await;
    assert_eq!(reply.used(), 5, "the origin and at most four more");

    let reply = app.flights(one_day(json!({ "from_airport": "KEF", "nearby_km": 10 }))).await;
    assert_eq!(reply.used(), 1);
    reply.assert_says(&["No other airport lies within 10 km"]);
}

#[tokio::test]
async fn a_doubtful_place_is_refused_for_free_with_the_candidates() {
    let cases: [(&str, &str, &[&str]); 6] = [
        ("LHR", "San Jose", &["to_airport", "SJC", "SJO"]),
        ("Georgia", "LHR", &["from_airport", "the country", "United States"]),
        ("LHR", "Rome, Lisbom", &["to_airport", "Lisbom", "LIS"]),
        ("LHR", "LGW", &["same city"]),
        ("London", "LHR", &["same city"]),
        ("JFK", "jfk", &["same city"]),
    ];
    let app = TestApp::in_process();
    for (from, to, phrases) in cases {
        let reply = app.flights(route(from, to, None)).await;
        assert!(reply.is_error, "{from} to {to}");
        reply.assert_says(phrases);
    }
    assert_eq!(app.upstream.counts().received, 0);
}

#[tokio::test]
async fn an_unknown_code_is_searched_with_a_note() {
    let reply = TestApp::in_process().flights(route("LHR", "QQZ", None)).await;
    assert_eq!((reply.status(), reply.used()), ("ok", 1));
    reply.assert_says(&["QQZ is not in our airport table"]);
}

#[tokio::test]
async fn an_area_is_its_main_airports_and_a_town_its_nearest_and_the_message_says_so() {
    let reply = TestApp::in_process().flights(route("Cannes", "Crete", None)).await;
    assert_eq!(reply["by_destination"].as_object().unwrap().keys().collect_vec(), ["HER", "CHQ"]);
    reply.assert_says(&["Cannes, France was taken as NCE", "Crete, Greece was taken as HER, CHQ."]);

    let reply = TestApp::in_process().flights(route("LHR", "Teterboro", None)).await;
    reply.assert_says(&["EWR (", " km)", "straight line"]);
}

#[tokio::test]
async fn a_trips_hotel_is_where_the_traveller_asked_to_go() {
    let cases = [
        ("Bali", "Bali, Indonesia"),
        ("Tenerife", "Tenerife, Spain"),
        ("Maldives", "Maldives"),
        ("Bodrum", "Bodrum, Turkey"),
        ("Kyoto", "Kyoto, Japan"),
        ("DJT", "West Palm Beach, FL, United States"),
    ];
    for (to, hotels_in) in cases {
        let app = TestApp::in_process();
        app.client().call("search_trips", route("LHR", to, Some(7))).await;
        let asked = app.take_sent().into_iter().filter_map(|body| Some(body["destination"].as_str()?.to_owned()));
        assert_eq!(asked.dedup().collect_vec(), [hotels_in]);
    }
}

#[tokio::test]
async fn a_continuation_keeps_the_place_that_was_named() {
    let question = days(31, json!({ "to_airport": "Crete", "nights": 7, "max_searches": 2 }));
    let reply = TestApp::in_process().flights(question).await;
    let rest = reply["search_coverage"]["continue_with"].clone();
    assert_eq!(rest["to_airport"], "Crete, Greece (CHQ)");
    TestApp::in_process().flights(rest).await.assert_says(&["Crete, Greece was taken as CHQ"]);
}

#[tokio::test]
async fn to_avoid_a_country_is_to_avoid_its_minor_airports_too() {
    let app = TestApp::in_process();
    let mut by_way_of_maine = fare(300, 12, 1);
    by_way_of_maine["stops_info"][0]["stop_airport"] = "BGR".into();
    app.upstream.add_rule(Rule::new(answer(&[by_way_of_maine, fare(400, 12, 1)])));
    let reply = app.flights(one_day(json!({ "exclude_layover_airports": "United States" }))).await;
    assert_eq!(reply.column("price_as_number"), json!([400]));
}

#[tokio::test]
async fn a_hotel_in_another_country_is_dropped_unless_most_are() {
    let hotel = |price: u32, country: &str| {
        let link = format!("https://www.booking.com/hotel/{country}/number-{price}.html");
        json!({ "name": format!("Hotel {price}"), "price": price, "currency": "USD", "link": link })
    };
    let cases = [
        ("Amsterdam", ["lt", "nl", "nl"], 200, "Dropped 1 row in another country than Amsterdam, Netherlands"),
        ("Amsterdam", ["lt", "lt", "nl"], 100, "may have read the name as another place"),
        ("Geneva", ["fr", "ch", "ch"], 100, ""),
    ];
    for (destination, countries, lowest, says) in cases {
        let app = TestApp::in_process();
        let rows = [100, 200, 300].into_iter().zip(countries).map(|(price, country)| hotel(price, country));
        app.upstream.add_rule(Rule::new(Fault::json(200, &[], &json!({ "properties": rows.collect_vec() }))));
        let question = crate::hotels::one_stay(json!({ "destination": destination, "sort_by": "price" }));
        let reply = app.client().call("search_hotels", question).await;
        assert_eq!(reply.rows()[0]["price"], lowest, "{destination}");
        reply.assert_says(&[says]);
    }
}

#[tokio::test]
async fn a_trip_to_two_towns_of_one_airport_is_refused_and_neither_is_lost() {
    let app = TestApp::in_process();
    let reply = app.client().call("search_trips", route("LHR", "Positano or Sorrento", Some(7))).await;
    reply.assert_says(&["Positano, Italy and Sorrento, Italy share NAP"]);
    assert_eq!(app.upstream.counts().received, 0);
}
