use crate::{
    capture::Capture,
    support::{TestApp, assert_has, flights::VERDICT, items},
};
use serde_json::{Value, json};
use simulator::{Endpoint, Rule};

/// The question that a recorded calendar answers.
fn question(calendar: &Capture) -> Value {
    let (body, dates) = (calendar.body(), items(&calendar.body()["dates"]));
    json!({
        "from_airport": body["from_airport"],
        "to_airport": body["to_airport"],
        "departure_date_from": dates[0]["departure_date"],
        "departure_date_to": dates[dates.len() - 1]["departure_date"],
        "nights": body["nights"],
    })
}

/// Live fares agree with the recorded calendar.
async fn serve(calendar: &Capture) -> TestApp {
    let (app, body) = (calendar.serve().await, calendar.body());
    app.upstream.clear_rules();
    app.upstream.add_rule(Rule::new(calendar.answer()).on(Endpoint::Calendar));
    let fare = |day: &Value| {
        (day["departure_date"].as_str().unwrap().parse().unwrap(), day["price"].as_f64().map(|price| price as u32))
    };
    let [from, to] = ["from_airport", "to_airport"].map(|key| body[key].as_str().unwrap());
    app.upstream.shape_route(from, to, Some(7), items(&body["dates"]).iter().map(fare));
    app
}

#[tokio::test]
async fn recorded_calendars_price_every_date_and_their_ties_are_not_chased() {
    for (name, lowest) in [("cheapest-dates-jfk-dub", 394), ("cheapest-dates-jfk-lax", 357)] {
        let calendar = Capture::load(name);
        let mut question = question(&calendar);
        question["sort_by"] = "price".into();
        let reply = serve(&calendar).await.flights(question).await;
        assert_eq!((reply.status(), reply.used()), ("ok", 5), "{name}");
        assert_eq!(reply.rows()[0]["total_price_as_number"], lowest);
        let shown = items(&reply["price_calendar"]["series"][0]["prices"]).iter().map(Value::as_f64);
        let recorded = items(&calendar.body()["dates"]).iter().map(|day| day["price"].as_f64());
        let states = reply["price_calendar"]["series"][0]["states"].as_str().unwrap().chars();
        for (state, shown, recorded) in itertools::izip!(states, shown, recorded) {
            // A tie is searched in the order that has the band, whose list may end before the lowest fare.
            assert!(shown == recorded || (state == 'L' && shown > recorded), "{name}: {shown:?} for {recorded:?}");
        }
    }
}

#[tokio::test]
async fn our_calendar_request_is_the_recorded_one() {
    let calendar = Capture::load("cheapest-dates-jfk-dub");
    let app = serve(&calendar).await;
    app.flights(question(&calendar)).await;
    assert_has(&app.take_sent()[0], calendar.request().clone());
}

#[tokio::test]
async fn the_fare_that_the_recorded_default_order_hid_is_found() {
    // The calendar says 394 for 26 January, and that day's ten default rows start at 459.
    let (calendar, cut_list) = (Capture::load("cheapest-dates-jfk-dub"), Capture::load("roundtrip-jfk-dub"));
    let app = serve(&calendar).await;
    // The recording keeps three of the ten rows.
    let headers = [("x-search-status", "ok"), ("x-search-results", "10")];
    let cut_list = Rule::new(simulator::Fault::json(200, &headers, cut_list.body()));
    app.upstream.add_rule(cut_list.with("departure_date", "2027-01-26").when(|_, body| body["sort_type"].is_null()));
    let mut question = question(&calendar);
    question["departure_date_to"] = "2027-01-31".into();
    let reply = app.flights(question).await;
    assert_has(
        &reply["highlights"]["cheapest"],
        json!({ "total_price_as_number": 394, "departure_date": "2027-01-26" }),
    );
    assert_has(&reply["api_usage"]["by_purpose"], json!({ "calendar": 1, "live": 3, "band": 1 }));
}

#[tokio::test]
async fn recorded_multi_airport_rows_answer_a_city_whose_silent_airports_are_then_asked_alone() {
    let cases = [
        ("oneway-multi-tlv-ath-to-lhr-cdg", "ATH", Endpoint::OneWayMulti, json!([null, null, null])),
        ("roundtrip-multi-tlv-to-lhr-cdg", "TLV", Endpoint::RoundTripMulti, json!(["high", "typical"])),
    ];
    for (name, from, endpoint, verdicts) in cases {
        let capture = Capture::load(name);
        let (app, mut question) = (capture.serve().await, capture.request().clone());
        (question["from_airport"], question["to_airport"]) = (from.into(), "London".into());
        question["limit"] = 50.into();
        let reply = app.flights(question).await;
        let requests = app.upstream.requests();
        let (shared, alone): (Vec<_>, Vec<_>) = requests.iter().partition(|request| request.endpoint == endpoint);
        assert!(!shared.is_empty(), "{name}");
        // Heathrow has had rows, so it is asked alone only for the winner's band, if the shared lists had none.
        let for_heathrow = alone.iter().filter(|request| request.body["to_airport"] == "LHR").count();
        assert_eq!(for_heathrow, usize::from(verdicts[0].is_null()), "{name}");
        let at_heathrow = reply.rows().iter().filter(|row| row["to_airport"] == "London (LHR)");
        assert_eq!(at_heathrow.map(|row| row[VERDICT].clone()).collect::<Value>(), verdicts, "{name}");
        assert_eq!(reply["by_destination"]["LON"]["reason"], "ok");
    }
}
