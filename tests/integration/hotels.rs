//! `search_hotels` and `find_hotel_by_name`.

use crate::support::{Reply, TestApp, assert_has, flights::day, items, merged};
use serde_json::{Value, json};
use simulator::{Endpoint, Fault, KEY, Latency, Listing, Plan, Rule};
use std::time::Duration;
use tokio::time::{Instant, sleep};

pub fn one_stay(changes: Value) -> Value {
    merged(json!({ "destination": "Rome", "checkin_date": day(1), "checkout_date": day(4) }), changes)
}

pub fn range(days: usize, changes: Value) -> Value {
    merged(
        json!({ "destination": "Rome", "checkin_date_from": day(1), "checkin_date_to": day(days), "nights": 3 }),
        changes,
    )
}

fn on_checkin(number: usize, fault: Fault) -> Rule {
    Rule::new(fault).with("checkin_date", day(number).to_string())
}

async fn hotels(app: &TestApp, arguments: Value) -> Reply {
    app.client().call("search_hotels", arguments).await
}

fn of_stays(reply: &Reply, key: &str) -> Value {
    items(&reply["stays"]).iter().map(|stay| stay[key].clone()).collect()
}

#[tokio::test(start_paused = true)]
async fn a_month_is_25_spread_stays_at_once_and_then_exactly_the_other_6() {
    let app = TestApp::in_process();
    app.upstream.subscribe(KEY, Listing::Booking, Plan::pro(Listing::Booking));
    app.upstream.set_latency(Latency::Fixed(Duration::from_secs(9)));
    let started = Instant::now();
    let reply = hotels(&app, range(31, json!({}))).await;

    assert!(started.elapsed() < Duration::from_secs(19), "three to learn the plan, then the rest at once");
    assert_eq!((reply.status(), reply.used(), app.upstream.counts().refused), ("ok", 25, 0));
    assert!(reply.text.len() < 48_000, "{}", reply.text.len());
    let unsearched: Vec<_> = (1..=31).filter(|number| reply["stays"][number - 1]["reason"] == "not_searched").collect();
    assert_eq!(unsearched, [3, 8, 13, 18, 23, 28]);
    let lowest = (1..=31)
        .filter(|number| !unsearched.contains(number))
        .map(|number| app.upstream.lowest_stay("Rome", day(number), 3, 2).unwrap());
    assert_eq!(reply["cheapest_overall"]["total"].as_f64(), lowest.reduce(f64::min));
    assert_eq!(reply.rows()[0]["price"], reply["cheapest_overall"]["total"]);
    assert_has(
        &reply,
        json!({ "query": { "sort_by": "price" }, "result_count": 10, "search_coverage": { "truncated": true } }),
    );

    let rest = &reply["search_coverage"]["continue_with"];
    let too_soon = hotels(&app, rest.clone()).await;
    assert_eq!((too_soon.status(), too_soon.used()), ("partial", 0));
    sleep(Duration::from_secs(reply["retry_after_seconds"].as_u64().unwrap())).await;
    let reply = hotels(&app, rest.clone()).await;
    assert_eq!(of_stays(&reply, "checkin_date"), json!(unsearched.into_iter().map(day).collect::<Vec<_>>()));
    assert_eq!((reply.status(), reply.used(), app.upstream.counts().refused), ("ok", 6, 0));
}

#[tokio::test(start_paused = true)]
async fn five_things_that_can_become_of_a_stay_are_five_answers() {
    let app = TestApp::in_process();
    app.upstream.sell_out("Rome", Some(day(2)));
    app.upstream.hide_prices("Rome", Some(day(4)));
    app.upstream.add_rule(on_checkin(5, Fault::BadGateway));
    let reply = hotels(&app, range(5, json!({ "max_searches": 4 }))).await;

    assert_eq!(
        of_stays(&reply, "reason"),
        json!(["ok", "no_availability", "not_searched", "no_price", "search_failed"])
    );
    assert_eq!(of_stays(&reply, "search_status"), json!(["ok", "empty", "not_searched", "empty", "degraded"]));
    assert_eq!(items(&of_stays(&reply, "priced_count"))[1..], [json!(0), json!(null), json!(0), json!(null)]);
    assert_eq!((reply.status(), reply.is_error), ("partial", false));
    assert_eq!(reply["search_coverage"]["continue_with"]["checkin_dates"], json!([day(3), day(5)]));

    for (number, reason, status) in
        [(1, "ok", ""), (2, "no_availability", "empty"), (4, "no_price", "empty"), (5, "search_failed", "degraded")]
    {
        let reply = hotels(&app, one_stay(json!({ "checkin_date": day(number), "checkout_date": day(9) }))).await;
        assert_has(&reply, json!({ "reason": reason, "stays": null, "search_coverage": null }));
        assert_eq!((reply.status(), reply.is_error), (status, status == "degraded"));
    }
}

#[tokio::test(start_paused = true)]
async fn a_range_is_empty_only_if_every_stay_was_answered() {
    for (fault, status) in [(Fault::Empty, "empty"), (Fault::WrongShape, "degraded"), (Fault::Garbage, "degraded")] {
        let app = TestApp::in_process();
        app.upstream.add_rule(Rule::new(fault));
        let reply = hotels(&app, range(3, json!({}))).await;
        assert_eq!((reply.status(), reply.is_error), (status, status == "degraded"));
        assert_has(&reply, json!({ "cheapest_overall": null, "results": [] }));
    }
}

#[tokio::test(start_paused = true)]
async fn every_argument_reaches_the_upstream() {
    let app = TestApp::in_process();
    let asked = json!({
        "filters": "Free Cancellation, review_score_8", "budget_per_night": "1,200", "price_as_seen_from": "Germany",
        "adults": "3", "children": 1, "currency": "eur", "sort_by": "RATING", "limit": 3,
    });
    let reply = hotels(&app, one_stay(asked)).await;
    let sent = json!({
        "destination": "Rome", "filters": ["free_cancellation", "review_score_8"], "budget_per_night": 1200,
        "sort": "rating_desc", "checkin_date": day(1), "checkout_date": day(4), "adults": 3, "children": 1,
        "currency": "EUR", "proxy_country": "de",
    });
    assert_eq!(app.take_sent(), [sent]);
    assert_eq!(reply.column("currency"), json!(["EUR", "EUR", "EUR"]));
    assert!(!reply.text.contains("image_url") && !reply.text.contains("aid="));
    let verbose = hotels(&app, one_stay(json!({ "verbose": true }))).await;
    assert!(
        verbose.rows()[0]["link"].as_str().unwrap().contains("aid=") && verbose.rows()[0]["price_per_night"].is_null()
    );
    assert_eq!(verbose["query"]["sort_by"], "best");
}

#[tokio::test(start_paused = true)]
async fn lengths_weekdays_and_a_fixed_checkout() {
    let app = TestApp::in_process();
    let reply = hotels(&app, range(14, json!({ "nights": [2, 7], "checkin_weekdays": "fri" }))).await;
    assert_eq!(of_stays(&reply, "checkout_date"), json!([day(7), day(12), day(14), day(19)]));
    assert_has(
        &reply["cheapest_by_nights"],
        json!({ "2": { "total": reply["cheapest_overall"]["total"] }, "7": { "nights": 7 } }),
    );

    let reply = hotels(&app, range(9, json!({ "nights": null, "checkout_date": day(4) }))).await;
    assert_eq!(of_stays(&reply, "nights"), json!([3, 2, 1]));
}

#[tokio::test(start_paused = true)]
async fn the_widest_ranges_fit_48_kb() {
    for (days, nights) in [(31, "2-4"), (33, "1-3"), (400, "1-31")] {
        let app = TestApp::builder().var("BOOKING_REQUESTS_PER_MINUTE", 0).in_process();
        let reply = hotels(&app, range(days, json!({ "nights": nights }))).await;
        assert!(reply.text.len() < 48_000, "{days}: {}", reply.text.len());
        assert_eq!(items(&reply["stays"]).iter().filter(|stay| stay["reason"] == "ok").count(), reply.used());
    }
}

#[tokio::test(start_paused = true)]
async fn sold_out_and_not_found_are_two_answers() {
    let app = TestApp::in_process();
    app.upstream.sell_out("Hotel Full", None);
    app.upstream.unlist_hotel("Hotel Nowhere");
    for (name, availability, says) in [
        ("Hotel Open", "available", ""),
        ("Hotel Full", "no_such_rate", "no rate with free cancellation"),
        ("Hotel Nowhere", "not_found", "matched"),
    ] {
        let named = json!({ "destination": null, "hotel_name": name, "area": "Rome", "free_cancellation": "yes" });
        let reply = app.client().call("find_hotel_by_name", one_stay(named.clone())).await;
        assert_eq!(
            (&reply["availability"], reply["matched_name"].is_null()),
            (&json!(availability), availability == "not_found")
        );
        reply.assert_says(&[says]);
        let reply = app.client().call("find_hotel_by_name", range(2, named)).await;
        assert_eq!(of_stays(&reply, "availability"), json!([availability, availability]));
    }
    let sent = app.upstream.requests();
    assert!(
        sent.iter()
            .all(|request| request.endpoint == Endpoint::HotelByName && request.body["free_cancellation"] == true)
    );
}

#[tokio::test(start_paused = true)]
async fn bad_arguments_cost_nothing_and_give_the_fix() {
    let app = TestApp::in_process();
    let cases: [(Value, &[&str]); 8] = [
        (json!({ "checkin_date": "2026-12-30" }), &["checkin_date", "2026-12-30", "Today is 2027-01-04"]),
        (json!({ "checkout_date": day(1) }), &["checkout_date", "not after", "later"]),
        (json!({ "checkout_date": null }), &["nights", "checkout_date"]),
        (json!({ "filters": ["pool"] }), &["filters", "\"pool\"", "swimming_pool"]),
        (json!({ "providers": ["airbnb"] }), &["providers", "Remove it"]),
        (json!({ "max_searches": 5 }), &["max_searches", "one stay"]),
        (json!({ "price_as_seen_from": "ZZZ" }), &["price_as_seen_from", "two-letter"]),
        (json!({ "destination": " " }), &["destination", "required"]),
    ];
    for (changes, phrases) in cases {
        let reply = hotels(&app, one_stay(changes)).await;
        assert!(reply.is_error);
        reply.assert_says(phrases);
    }
    assert_eq!(app.upstream.counts().received, 0);
}
