//! Which method a question gets, and which cells a scout searches.

use crate::{
    hedge::app_answering_in,
    support::{
        Reply, TestApp, assert_has,
        flights::{VERDICT, answer, day, days, on_day},
        items, merged,
    },
};
use itertools::Itertools;
use serde_json::{Value, json};
use simulator::{Cell, Endpoint, Fault, Latency, Rule};
use std::time::Duration;

fn three_cities(changes: Value) -> Value {
    merged(days(31, json!({ "to_airport": "JFK,FCO,ARN", "nights": [5, 6, 7] })), changes)
}

/// Sets the true lowest fare from LHR on days 1 to 31.
fn shape(app: &TestApp, to: &str, nights: Option<u16>, price: impl Fn(u32) -> u32) {
    app.upstream.shape_route("LHR", to, nights, (1..=31).map(|number| (day(number as usize), Some(price(number)))));
}

/// Calendars give these estimates for days 1 to 31, whatever the fares are.
fn calendar(price: impl Fn(u32) -> Option<u32>) -> Rule {
    let dates = (1..=31).map(|number| json!({ "departure_date": day(number as usize), "price": price(number) }));
    Rule::new(Fault::json(200, &[], &json!({ "dates": dates.collect_vec() }))).on(Endpoint::Calendar)
}

fn estimate(app: &TestApp, price: impl Fn(u32) -> Option<u32>) {
    app.upstream.add_rule(calendar(price));
}

fn take_searched_days(app: &TestApp) -> Vec<usize> {
    app.take_searched().iter().map(|cell| cell.day).sorted().collect()
}

/// The size of each group of live searches that started together. It needs a fixed latency and paused time.
fn waves(app: &TestApp) -> Vec<usize> {
    let searches = app.upstream.requests().into_iter().filter(|request| request.endpoint.is_flight_search());
    searches.map(|request| request.at).dedup_with_count().map(|(count, _)| count).collect()
}

fn cheapest(reply: &Reply) -> Option<f64> {
    let row = &reply["highlights"]["cheapest"];
    row["total_price_as_number"].as_f64().or(row["price_as_number"].as_f64())
}

fn spent(reply: &Reply) -> &Value {
    &reply["api_usage"]["by_purpose"]
}

#[tokio::test(start_paused = true)]
async fn the_cheaper_method_is_chosen() {
    let cases = [
        (days(8, json!({ "sort_by": "price" })), "scan", 0),
        (days(9, json!({ "sort_by": "price" })), "scout", 1),
        (days(9, json!({})), "scan", 0),
        (days(3, json!({ "nights": "3-7" })), "scan", 0),
        (days(20, json!({ "exhaustive": true })), "scan", 0),
        (days(20, json!({ "sort_by": "duration" })), "scan", 0),
        (days(20, json!({ "seat_type": "business" })), "scan", 0),
        (days(20, json!({ "return_date": day(25) })), "scan", 0),
        (days(20, json!({ "nights": 31 })), "scan", 0),
        (days(20, json!({ "nights": 30 })), "scout", 1),
        (days(61, json!({})), "scout", 1),
        (days(62, json!({})), "scout", 2),
        (three_cities(json!({})), "scout", 9),
    ];
    for (question, method, calendars) in cases {
        let reply = TestApp::in_process().flights(question.clone()).await;
        let chosen = (&reply["search_coverage"]["method"], &spent(&reply)["calendar"], reply.status());
        assert_eq!(chosen, (&json!(method), &json!(calendars), "ok"), "{question}");
    }
}

#[tokio::test(start_paused = true)]
async fn the_first_wave_is_each_destinations_lowest_and_then_the_next_lowest() {
    let cases = [
        (json!({}), "JFK1 JFK2 JFK3 JFK4"),
        (json!({ "sort_by": "price" }), "JFK1 JFK2 JFK3"),
        (json!({ "to_airport": "JFK,FCO" }), "FCO31 JFK1 JFK2 JFK3 JFK4"),
        (json!({ "to_airport": "JFK,FCO", "sort_by": "price" }), "FCO31 JFK1 JFK2"),
    ];
    for (changes, wanted) in cases {
        let app = TestApp::in_process();
        shape(&app, "JFK", None, |day| 300 + day);
        shape(&app, "FCO", None, |day| 900 - day);
        let reply = app.flights(days(31, changes)).await;
        let searched = app.take_searched().iter().map(|cell| format!("{}{}", cell.to, cell.day)).sorted().join(" ");
        assert_eq!((searched.as_str(), cheapest(&reply)), (wanted, Some(301.0)));
    }
}

#[tokio::test(start_paused = true)]
async fn ties_are_broken_across_dates_and_lengths_and_not_chased() {
    let app = TestApp::in_process();
    for nights in [5, 6, 7] {
        shape(&app, "JFK", Some(nights), |_| 400);
    }
    let reply = app.flights(days(31, json!({ "nights": [5, 6, 7], "sort_by": "price" }))).await;
    assert_has(spent(&reply), json!({ "calendar": 3, "live": 3, "band": 1 }));
    let searched = app.take_searched().into_iter().sorted().dedup().collect_vec();
    assert_eq!(searched.iter().flat_map(|cell| cell.nights).collect_vec(), [5, 6, 7]);
    assert_eq!(searched.iter().map(|cell| cell.day).sorted().collect_vec(), [1, 16, 31]);
}

#[tokio::test(start_paused = true)]
async fn only_live_fares_are_results_and_every_estimate_is_labelled() {
    let app = TestApp::in_process();
    shape(&app, "JFK", None, |day| 300 + day);
    let reply = app.flights(days(31, json!({ "limit": 50 }))).await;
    assert!(reply.rows().iter().all(|row| (1..=4).any(|number| row["departure_date"] == json!(day(number)))));
    let series = json!({ "states": format!("LLLL{}", "E".repeat(27)), "prices": (301..=331).collect_vec() });
    assert_has(&reply["price_calendar"]["series"][0], series);
    assert_has(&reply["by_destination"]["JFK"], json!({ "estimate": { "price": 305, "kind": "estimate" } }));
    let coverage =
        json!({ "searched_combinations": 4, "estimated_combinations": 27, "truncated": false, "continue_with": null });
    assert_has(&reply["search_coverage"], coverage);
    reply.assert_says(&["cheapest and best found", "estimates"]);
}

#[tokio::test(start_paused = true)]
async fn a_destination_that_was_not_searched_has_only_an_estimate() {
    let app = TestApp::in_process();
    for (to, price) in [("JFK", 300), ("FCO", 400), ("ARN", 500), ("MAD", 600)] {
        shape(&app, to, None, |_| price);
    }
    let reply = app.flights(days(31, json!({ "to_airport": "MAD,ARN,FCO,JFK", "sort_by": "price" }))).await;
    let madrid =
        json!({ "searched": false, "reason": "estimate_only", "cheapest": null, "estimate": { "price": 600 } });
    assert_has(&reply["by_destination"], json!({ "MAD": madrid, "ARN": { "reason": "ok" } }));
}

#[tokio::test(start_paused = true)]
async fn cells_that_can_still_win_are_searched_in_growing_waves() {
    let app = app_answering_in(2);
    // Every estimate is far too low, so no confirmed fare rules a cell out.
    estimate(&app, |day| Some(100 + day));
    shape(&app, "JFK", None, |day| 600 - day);
    shape(&app, "FCO", None, |_| 700);
    shape(&app, "ARN", None, |_| 700);
    let reply = app.flights(days(31, json!({ "to_airport": "JFK,FCO,ARN", "sort_by": "price" }))).await;
    // A wave of 32 starts as 30 and 2, which is the limit on concurrency.
    assert_eq!(waves(&app), [3, 8, 16, 30, 2, 30, 2, 2]);
    assert_eq!((cheapest(&reply), &reply["search_coverage"]["truncated"]), (Some(569.0), &json!(false)));
}

#[tokio::test(start_paused = true)]
async fn floors_drop_when_live_fares_come_in_under_their_estimates() {
    // JFK's day 2 is estimated at 550, above day 1's fare. A median ratio of 0.8 makes its floor 440.
    for (fare_elsewhere, lowest) in [(800, 500.0), (640, 450.0)] {
        let app = TestApp::in_process();
        let first_days = |prices: [u32; 2]| move |day: u32| prices.get(day as usize - 1).copied().unwrap_or(900);
        app.upstream.add_rule(calendar(|day| Some(first_days([500, 550])(day))).with("to_airport", "JFK"));
        shape(&app, "JFK", None, first_days([500, 450]));
        estimate(&app, |_| Some(800));
        ["FCO", "ARN"].iter().for_each(|to| shape(&app, to, None, |_| fare_elsewhere));
        let reply = app.flights(days(31, json!({ "to_airport": "JFK,FCO,ARN", "sort_by": "price" }))).await;
        assert_eq!(cheapest(&reply), Some(lowest));
    }
}

#[tokio::test(start_paused = true)]
async fn exact_calendars_give_the_true_lowest_fare() {
    for (seed, sort_by, nonstop) in itertools::iproduct!(1..=6, ["best", "price"], [false, true]) {
        let app = TestApp::builder().seed(seed).in_process();
        let changes =
            json!({ "to_airport": "Rome", "nights": [5, 6], "sort_by": sort_by, "max_stops": nonstop.then_some(0) });
        let reply = app.flights(days(31, changes)).await;
        let cells = itertools::iproduct!(1..=31, [5, 6])
            .map(|(number, nights)| Cell { nonstop, ..Cell::round_trip("LHR", "ROM", day(number), nights) });
        let lowest = cells.filter_map(|cell| app.upstream.lowest_fare(&cell)).reduce(f64::min);
        assert_eq!(cheapest(&reply), lowest, "seed {seed}, {sort_by}, nonstop {nonstop}");
        assert!(reply.rows()[0][VERDICT].is_string(), "seed {seed}, {sort_by}: the winner has no band");
    }
}

#[tokio::test(start_paused = true)]
async fn only_the_lowest_estimate_is_searched_in_price_order_as_well() {
    let app = TestApp::in_process();
    estimate(&app, |day| Some(if day == 1 { 394 } else { 459 }));
    let trip = |price, stops| json!({ "total_price_as_number": price, "total_stops": stops, "total_duration_seconds": 54_000, "buy_link": format!("https://flights.example/{price}") });
    app.upstream.add_rule(on_day(1, answer(&[trip(394, 2)])).with("sort_type", "Price"));
    app.upstream.add_rule(Rule::new(answer(&(459..469).map(|price| trip(price, 0)).collect_vec())));
    let reply = app.flights(days(31, json!({ "nights": 7 }))).await;
    assert_eq!((cheapest(&reply), reply.used()), (Some(394.0), 5));
    let by_price = app.take_sent().into_iter().filter(|body| body["sort_type"] == "Price");
    assert_eq!(by_price.map(|body| body["departure_date"].clone()).collect_vec(), [json!(day(1))]);
}

#[tokio::test(start_paused = true)]
async fn the_band_goes_with_the_first_wave_even_among_ties() {
    for step in [1, 0] {
        let app = app_answering_in(2);
        shape(&app, "JFK", Some(7), |day| 400 + step * day);
        let reply = app.flights(days(31, json!({ "nights": 7, "sort_by": "price" }))).await;
        assert_eq!(waves(&app), [4]);
        assert_has(spent(&reply), json!({ "calendar": 1, "live": 3, "band": 1 }));
        assert!(reply.rows()[0][VERDICT].is_string());
    }
}

#[tokio::test(start_paused = true)]
async fn a_price_ceiling_rules_out_the_cells_estimated_above_it() {
    let app = TestApp::in_process();
    estimate(&app, |day| Some(300 + day));
    shape(&app, "JFK", None, |_| 450);
    let reply = app.flights(days(31, json!({ "max_price": 310 }))).await;
    assert_eq!((take_searched_days(&app), reply.status()), ((1..=10).collect(), "empty"));
    reply.assert_says(&["max_price removed", "lowest fare seen was 450"]);
}

#[tokio::test(start_paused = true)]
async fn a_budget_that_ends_with_contenders_left_is_truncated_and_can_be_continued() {
    let app = TestApp::in_process();
    estimate(&app, |day| Some(if day <= 12 { 100 + day } else { 900 }));
    shape(&app, "JFK", None, |day| if day == 12 { 350 } else { 400 });
    let reply = app.flights(days(31, json!({ "max_searches": 8 }))).await;
    assert_eq!((take_searched_days(&app), reply.status()), ((1..=7).collect(), "ok"));
    assert_eq!(reply["search_coverage"]["truncated"], true);

    let rest = app.flights(reply["search_coverage"]["continue_with"].clone()).await;
    assert_eq!((take_searched_days(&app), cheapest(&rest)), ((8..=12).collect(), Some(350.0)));
}

#[tokio::test(start_paused = true)]
async fn calendars_leave_room_for_fares_in_a_small_budget_destinations_first() {
    for (budget, calendars) in [(1, 0), (2, 1), (6, 3), (7, 3), (12, 7), (14, 9)] {
        let app = TestApp::in_process();
        let reply = app.flights(three_cities(json!({ "max_searches": budget }))).await;
        let sent = app.take_sent();
        let charted = sent.iter().filter(|body| body["departure_date_from"].is_string()).collect_vec();
        let destinations = charted.iter().map(|body| &body["to_airport"]).unique().count();
        assert_eq!((charted.len(), destinations), (calendars, calendars.min(3)), "budget {budget}");
        assert!(reply.used() <= budget && !reply.rows().is_empty(), "budget {budget}");
        assert!(budget > 1 || sent[0]["departure_date"] == json!(day(16)), "one search goes to the middle date");
    }
}

#[tokio::test(start_paused = true)]
async fn a_party_with_children_gets_one_wide_wave_on_a_calendar_for_its_seats() {
    let app = app_answering_in(2);
    app.upstream.add_rule(Rule::new(Fault::Delay(Duration::from_secs(40))).on(Endpoint::RoundTrip));
    estimate(&app, |day| Some(100 + day));
    let party = json!({ "nights": 7, "sort_by": "price", "adults": 2, "children": 1, "infants_on_lap": 1 });
    let reply = app.flights(days(31, party)).await;
    assert_has(spent(&reply), json!({ "calendar": 1, "live": 8, "band": 0, "hedge": 0 }));
    assert_eq!((waves(&app), &app.take_sent()[0]["adults"]), (vec![8], &json!(3)));
    assert_eq!((reply.status(), &reply["search_coverage"]["truncated"]), ("ok", &json!(true)));
}

#[tokio::test(start_paused = true)]
async fn a_calendar_with_no_price_is_checked_live() {
    let app = TestApp::in_process();
    app.upstream.close_route("LHR", "JFK");
    let reply = app.flights(days(31, json!({}))).await;
    assert_eq!(
        (take_searched_days(&app), reply.status()),
        (vec![1, 4, 12, 14, 16, 27, 31], "empty"),
        "one of each weekday"
    );

    let app = TestApp::in_process();
    estimate(&app, |_| None);
    let reply = app.flights(days(31, json!({}))).await;
    assert_eq!((take_searched_days(&app), reply.status()), ((1..=31).collect(), "ok"));
}

#[tokio::test(start_paused = true)]
async fn a_route_whose_calendar_fails_is_scanned() {
    let failures =
        [Fault::Degraded, Fault::Garbage, Fault::WrongShape, Fault::Hang, Fault::Invalid("departure_date_from")];
    for fault in failures {
        let app = TestApp::in_process();
        app.upstream.add_rule(Rule::new(fault.clone()).on(Endpoint::Calendar).with("to_airport", "FCO"));
        let reply = app.flights(days(31, json!({ "to_airport": "JFK,FCO" }))).await;
        let searched = app.take_searched().into_iter().counts_by(|cell| cell.to);
        assert_eq!((searched["FCO"], reply.status()), (31, "ok"), "{fault:?}");
        assert!(searched["JFK"] <= 5, "{fault:?}");
        reply.assert_says(&["1 price calendar failed"]);
    }
}

#[tokio::test(start_paused = true)]
async fn when_every_calendar_fails_one_search_tells_whether_to_scan() {
    let question = days(31, json!({ "nights": [5, 6, 7] }));
    let app = app_answering_in(2);
    app.upstream.add_rule(Rule::new(Fault::Degraded).on(Endpoint::Calendar));
    let reply = app.flights(question.clone()).await;
    assert_eq!((reply.status(), app.take_searched().into_iter().sorted().dedup().count()), ("ok", 93));

    app.upstream.add_rule(Rule::new(Fault::Degraded));
    let reply = app.flights(question).await;
    assert_eq!((reply.status(), app.take_searched().len()), ("degraded", 1));
}

#[tokio::test(start_paused = true)]
async fn estimates_with_no_live_row_are_partial_and_never_results() {
    let app = TestApp::in_process();
    app.upstream.add_rule(Rule::new(Fault::Degraded).on(Endpoint::OneWay));
    let reply = app.flights(days(31, json!({}))).await;
    assert_eq!((reply.status(), reply.rows().len(), cheapest(&reply)), ("partial", 0, None));
    assert_eq!(reply["by_destination"]["JFK"]["estimate"]["kind"], "estimate");
    assert!(reply.used() <= 9, "{} requests in an outage", reply.used());
}

#[tokio::test(start_paused = true)]
async fn weekdays_and_lists_keep_a_scout_to_their_dates() {
    let fridays = (5..=89).step_by(7).collect_vec();
    let listed = vec![2, 3, 5, 8, 13, 21, 22, 34, 55, 56, 60];
    let dates = listed.iter().map(|number| day(*number)).collect_vec();
    let cases = [
        (days(92, json!({ "nights": 2, "departure_weekdays": "Friday" })), &fridays),
        (days(92, json!({ "nights": 2, "return_weekdays": ["sun"] })), &fridays),
        (json!({ "from_airport": "LHR", "to_airport": "JFK", "departure_dates": dates }), &listed),
    ];
    for (question, wanted) in cases {
        let app = TestApp::in_process();
        let reply = app.flights(merged(question, json!({ "sort_by": "price" }))).await;
        assert_has(&reply["search_coverage"], json!({ "method": "scout", "requested_combinations": wanted.len() }));
        assert_eq!(reply["price_calendar"]["dates"], json!(wanted.iter().map(|number| day(*number)).collect_vec()));
        assert!(take_searched_days(&app).iter().all(|number| wanted.contains(number)));
    }
}

#[tokio::test(start_paused = true)]
async fn origins_and_months_say_whether_their_lowest_is_live() {
    let app = TestApp::in_process();
    for (from, base) in [("LHR", 300), ("CDG", 500)] {
        app.upstream.shape_route(from, "JFK", None, (1..=92).map(|number| (day(number), Some(base + number as u32))));
    }
    let reply = app.flights(days(92, json!({ "from_airport": "LHR,CDG" }))).await;
    let lowest = |price, kind, number| json!({ "price": price, "kind": kind, "departure_date": day(number) });
    assert_has(&reply["by_origin"], json!({ "LHR": lowest(301, "live", 1), "CDG": lowest(501, "estimate", 1) }));
    let months = json!({
        "2027-03": lowest(301, "live", 1),
        "2027-04": lowest(332, "estimate", 32),
        "2027-05": lowest(362, "estimate", 62),
    });
    assert_has(&reply["by_month"], months);
}

#[tokio::test(start_paused = true)]
async fn the_widest_scouts_reply_is_under_48_kb() {
    let places = "JFK FCO ARN MXP CDG AMS MAD BCN LIS ATH VIE PRG BUD WAW CPH OSL HEL DUB ZRH GVA \
                  MUC FRA BRU OPO NCE LAX SFO ORD BOS MIA";
    let cases = [
        days(270, json!({ "to_airport": places, "nights": "1-30" })),
        days(61, json!({ "to_airport": places, "nights": 7, "sort_by": "price", "max_stops": 0 })),
        days(61, json!({ "from_airport": places, "to_airport": places, "nights": 7 })),
    ];
    for question in cases {
        let reply = TestApp::in_process().flights(question.clone()).await;
        assert!(reply.text.len() < 48_000, "{} bytes for {question}", reply.text.len());
        assert_eq!(reply["search_coverage"]["method"], "scout");
        let calendar = &reply["price_calendar"];
        let shown = items(&calendar["series"]).len() * items(&calendar["dates"]).len();
        let is_whole = reply["search_coverage"]["requested_combinations"] == shown;
        assert_eq!(calendar["note"].is_null(), is_whole, "a thinned calendar says so");
        assert!((3..=10).contains(&reply.rows().len()));
    }
}

#[tokio::test(start_paused = true)]
async fn a_scout_never_exceeds_max_searches() {
    let slow = Fault::Delay(Duration::from_secs(20));
    let faults = [slow, Fault::Hang, Fault::Degraded, Fault::Empty, Fault::Partial, Fault::RateLimited, Fault::Reset];
    let filters = [json!({}), json!({ "max_stops": 0 }), json!({ "max_price": 150 }), json!({ "children": 1 })];
    for seed in 0..96 {
        let (app, mut random) = (TestApp::builder().seed(seed).in_process(), fastrand::Rng::with_seed(seed));
        app.upstream.set_latency(Latency::Published);
        app.upstream.set_stale_share(0.5);
        for fault in random.choose_multiple(faults.iter().cloned(), 3) {
            app.upstream.add_rule(Rule::new(fault).skip(random.usize(..14)).times(random.usize(..6)));
        }
        let budget = random.usize(2..30);
        let question = three_cities(json!({
            "to_airport": random.choice(["JFK", "Rome", "JFK,Paris,ARN"]),
            "sort_by": random.choice(["best", "price"]),
            "max_searches": budget,
        }));
        app.flights(merged(question, random.choice(&filters).unwrap().clone())).await;
        let requests = app.upstream.requests();
        assert!(requests[0].endpoint == Endpoint::Calendar && requests.len() <= budget, "seed {seed}");
    }
}
