//! Cities, several origins and nearby airports, from the caller's words to the upstream's request.

use crate::support::{
    TestApp, assert_has,
    flights::{days, one_day},
    items,
};
use itertools::Itertools;
use serde_json::{Value, json};
use simulator::Endpoint::{Calendar, OneWay, OneWayMulti, RoundTrip, RoundTripMulti};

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
        (route("Berlin; Rome", "Rome; Athens", None), "BER-ATH BER-ROM ROM-ATH"),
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
    let cases: [(&str, &str, &[&str]); 7] = [
        ("LHR", "San Jose", &["to_airport", "SJC", "SJO"]),
        ("Goa", "LHR", &["from_airport", "GOI", "GOA"]),
        ("LHR", "Rome, Lisbom", &["to_airport", "Lisbom", "LIS"]),
        ("LHR", "Portugal", &["country", "LIS"]),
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
