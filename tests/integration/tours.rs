//! `search_multi_city`.

use crate::support::{
    TestApp, assert_has,
    flights::day,
    journeys::{Tour, total, warns_of_long_waits},
    merged,
    question::looks_complete,
};
use serde_json::{Value, json};
use simulator::{Cell, Fault, Quirk, Rule};

fn leg(from: &str, to: &str, when: Value) -> Value {
    merged(json!({ "from_airport": from, "to_airport": to }), when)
}

fn on(number: usize) -> Value {
    json!({ "departure_date": day(number) })
}

fn after(nights: Value) -> Value {
    json!({ "nights_before": nights })
}

#[tokio::test(start_paused = true)]
async fn a_month_of_starts_and_five_stays_gives_the_true_lowest_in_twelve_requests() {
    let tour = Tour::new("BER", &["LIS", "BCN"], &[3, 4, 5, 6, 7], 31);
    for seed in 0..4 {
        let app = TestApp::builder().seed(seed).in_process();
        let reply = app.tours(tour.arguments()).await;
        assert!(looks_complete(&reply) && reply.used() <= 12 && reply.text.len() < 14_000, "{} requests", reply.used());
        assert_eq!((Some(total(&reply.rows()[0])), reply.rows().len()), (tour.lowest(&app.upstream), 3));
        reply.assert_says(&["separate one-way tickets"]);
        assert!(reply["through_fare_link"].as_str().unwrap().starts_with("https://www.google.com/travel/flights?tfs="));
    }
}

#[tokio::test(start_paused = true)]
async fn any_tour_on_any_market_is_right_or_says_so() {
    let cities = ["LIS", "MIL", "ATH", "ROM", "JFK", "BKK", "VIE"];
    let mut random = fastrand::Rng::with_seed(13);
    let mut complete = 0;
    for seed in 0..36 {
        let app = TestApp::builder().seed(seed).in_process();
        let quirk = Quirk::ALL.get(random.usize(..10));
        quirk.inspect(|quirk| app.upstream.add_quirk(**quirk));
        let stays: [&[usize]; 4] = [&[0], &[0, 1], &[3], &[2, 4, 5]];
        let stops = random.choose_multiple(cities, 1 + seed as usize % 3);
        let stops = stops.into_iter().map(|city| (city, stays[random.usize(..4)].to_vec())).collect();
        let tour = Tour {
            home: "STN",
            stops,
            starts: random.usize(1..9),
            any_order: random.bool(),
            is_nonstop: random.u8(..5) == 0,
        };
        let reply = app.tours(merged(tour.arguments(), json!({ "max_searches": 150 }))).await;
        let (found, lowest) = (reply.rows().first().map(total), tour.lowest(&app.upstream));
        assert!(found.is_none() || found >= lowest, "seed {seed}");
        let says_why_not = found != lowest && warns_of_long_waits(&reply) && quirk == Some(&Quirk::SlowBargains);
        if looks_complete(&reply) && !says_why_not {
            complete += 1;
            assert_eq!(found, lowest, "seed {seed}, {quirk:?}, {tour:?}");
        }
    }
    assert!(complete >= 28, "{complete}");
}

#[tokio::test(start_paused = true)]
async fn an_open_jaw_on_fixed_dates_takes_a_request_a_leg() {
    let app = TestApp::in_process();
    let legs = [leg("LHR", "HND", on(2)), leg("KIX", "LHR", merged(on(16), after(json!(0))))];
    let reply = app.tours(json!({ "legs": legs, "seat_type": "business", "adults": 2 })).await;
    assert_has(&reply, json!({ "kind": "tours", "search_status": "ok", "result_count": 3, "return_ticket": null }));
    assert_eq!(reply.used(), 2);
}

#[tokio::test(start_paused = true)]
async fn there_and_back_is_compared_with_the_ordinary_return() {
    for (return_fare, cheaper) in [(20, "return_ticket"), (2000, "separate_tickets")] {
        let app = TestApp::in_process();
        app.upstream.shape_route("BER", "LIS", Some(7), [(day(1), Some(return_fare))]);
        let reply = app.tours(json!({ "legs": [leg("BER", "LIS", on(1)), leg("LIS", "BER", on(8))] })).await;
        assert_has(&reply, json!({ "cheaper": cheaper, "return_ticket": { "total_price_as_number": return_fare } }));
        assert_eq!(reply.used(), 3);
    }
}

#[tokio::test(start_paused = true)]
async fn a_day_trip_keeps_its_day_and_each_legs_times() {
    let app = TestApp::in_process();
    let out = leg("LHR", "AMS", merged(on(1), json!({ "arrive_by": day(1).at(12, 0, 0, 0) })));
    let back = json!({ "departure_date_from": day(1), "departure_date_to": day(2), "nights_before": [0], "departure_time_min": 18 });
    let reply = app.tours(json!({ "legs": [out, leg("AMS", "LHR", back)], "back_by": day(2) })).await;
    assert_eq!((reply.rows().len(), reply.used()), (3, 2));
    for row in reply.rows() {
        let [lands, leaves] =
            [&row["tickets"][0]["arrives_at"], &row["tickets"][1]["departs_at"]].map(|it| it.as_str().unwrap());
        assert!(lands <= "2027-03-01T12:00" && ("2027-03-01T18:00".."2027-03-02").contains(&leaves), "{row}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_stopover_in_one_of_two_cities_goes_on_from_that_one() {
    let app = TestApp::in_process();
    app.upstream.shape_route("LHR", "DXB", None, [(day(1), Some(10))]);
    app.upstream.shape_route("SIN", "SYD", None, (1..9).map(|number| (day(number), Some(10))));
    let legs = [leg("LHR", "SIN, DXB", on(1)), leg("SIN, DXB", "SYD", after(json!([2, 3])))];
    let reply = app.tours(json!({ "legs": legs, "limit": 10 })).await;
    assert!(
        reply.rows().len() > 2
            && reply.rows().iter().all(|row| row["tickets"][0]["to_airport"] == row["tickets"][1]["from_airport"])
    );
}

#[tokio::test(start_paused = true)]
async fn a_long_gap_takes_a_night_and_is_named() {
    let app = TestApp::in_process();
    let week = json!({ "departure_date_from": day(1), "departure_date_to": day(7) });
    app.upstream.shape_route("BER", "LIS", None, [(day(3), Some(10))]);
    app.upstream.shape_route("JFK", "BER", None, [(day(3), Some(10))]);
    let reply = app.tours(json!({ "legs": [leg("BER", "LIS", week.clone()), leg("JFK", "BER", week)] })).await;
    assert!(reply.rows().iter().all(|row| row["nights"][0].as_u64() > Some(0)));
    reply.assert_says(&["lands at LIS and goes on from JFK"]);
}

#[tokio::test(start_paused = true)]
async fn max_price_is_for_the_whole_tour() {
    let app = TestApp::in_process();
    let tour = Tour::new("BER", &["LIS", "BCN"], &[3, 4], 10);
    let lowest = tour.lowest(&app.upstream).unwrap();
    let reply = app.tours(merged(tour.arguments(), json!({ "max_price": lowest }))).await;
    assert!(!reply.rows().is_empty() && reply.rows().iter().all(|row| total(row) == lowest));
    let reply = app.tours(merged(tour.arguments(), json!({ "max_price": lowest - 1.0 }))).await;
    assert_eq!(reply.status(), "empty");
    reply.assert_says(&["No tour was found for"]);
}

#[tokio::test(start_paused = true)]
async fn a_nonstop_that_nobody_flies_is_given_up_early() {
    let app = TestApp::in_process();
    let reply =
        app.tours(Tour { is_nonstop: true, ..Tour::new("BER", &["LIS", "SYD"], &[3, 4, 5], 31) }.arguments()).await;
    assert!(reply.status() == "partial" && reply.used() < 40, "{} requests", reply.used());
    reply.assert_says(&["SYD", "has no flights on the dates searched"]);
}

#[tokio::test(start_paused = true)]
async fn a_leg_with_no_flights_or_a_failure_is_named_and_the_others_are_kept() {
    let legs = json!({ "legs": [leg("BER", "LIS", on(1)), leg("LIS", "ATH", on(5)), leg("ATH", "BER", on(9))] });
    for (state, status, words) in
        [("no_flights", "empty", "has no flights"), ("failed", "partial", "could not be searched")]
    {
        let app = TestApp::in_process();
        match state {
            "failed" => app.upstream.add_rule(Rule::new(Fault::BadGateway).with("from_airport", "LIS")),
            _ => app.upstream.close_route("LIS", "ATH"),
        }
        let reply = app.tours(legs.clone()).await;
        let first = app.upstream.lowest_fare(&Cell::one_way("BER", "LIS", day(1))).unwrap() as u64;
        let kept = json!([{ "cheapest": { "price_as_number": first } }, { "state": state }, { "state": "ok" }]);
        assert_has(&reply, json!({ "search_status": status, "legs": kept }));
        reply.assert_says(&["Leg 2, LIS to ATH", words]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_small_budget_gives_a_tour_and_continuing_reaches_the_lowest() {
    let app = TestApp::in_process();
    let tour = Tour { is_nonstop: true, ..Tour::new("BER", &["LIS", "BCN"], &[3, 4], 31) };
    let mut arguments = merged(tour.arguments(), json!({ "max_searches": 12 }));
    let mut found = Vec::new();
    let last = loop {
        let reply = app.tours(arguments).await;
        found.extend(reply.rows().first().map(total));
        arguments = reply["search_coverage"]["continue_with"].clone();
        if arguments.is_null() {
            break reply;
        }
    };
    assert!(!found.is_empty());
    if last["search_coverage"]["truncated"] == false {
        assert_eq!(found.into_iter().min_by(f64::total_cmp), tour.lowest(&app.upstream));
    } else {
        last.assert_says(&["A narrower question"]);
    }
}

#[tokio::test(start_paused = true)]
async fn legs_that_cannot_work_are_refused_free_with_the_reason() {
    let app = TestApp::in_process();
    let out = || leg("BER", "LIS", on(10));
    let five_stops = Tour::new("BER", &["LIS", "BCN", "ATH", "VIE", "CPH"], &[2], 3).in_any_order().arguments();
    let cases = [
        (json!({ "legs": [out()] }), "search_oneway_flights"),
        (json!({ "legs": vec![out(); 7] }), "at most 6"),
        (json!({ "legs": [out(), leg("LIS", "BER", on(9))] }), "leg 2 leaves before leg 1 can have landed"),
        (json!({ "legs": [leg("LHR", "SYD", on(1)), leg("SYD", "AKL", on(1))] }), "2027-03-02 at the earliest"),
        (json!({ "legs": [out(), leg("ATH", "BER", on(10))] }), "on the same day"),
        (json!({ "legs": [out(), leg("LIS", "BER", json!({}))] }), "neither dates nor nights_before"),
        (json!({ "legs": [out(), leg("LIS", "BER", json!({ "nights": 3 }))] }), "the stay before this leg or after it"),
        (json!({ "legs": [out(), leg("LIS", "BER", merged(on(30), after(json!(3))))] }), "no date that fits its stay"),
        (json!({ "legs": [out(), leg("LIS", "Lisbon", on(12))] }), "leg 2 starts and ends in one city"),
        (json!({ "legs": [out(), leg("LIS", "Georgia", on(12))] }), "leg 2, to_airport: \"Georgia\" could be"),
        (json!({ "legs": [out(), leg("LIS", "BER", after(json!(330)))] }), "330 days ahead"),
        (json!({ "legs": [leg("Spain", "Italy", on(1)), leg("Italy", "Spain", on(9))] }), "routes, and at most"),
        (five_stops, "at most 4 stops"),
    ];
    for (arguments, words) in cases {
        let reply = app.tours(arguments).await;
        assert!(reply.is_error, "{words}");
        reply.assert_says(&[words]);
    }
    assert_eq!(app.upstream.counts().received, 0);
}
