//! The free daily allowance.

use super::*;
use crate::support::{
    assert_has,
    flights::{ROUND_TRIP, day, days, on_day, scan},
    merged, tool_call,
};
use serde_json::Value;
use simulator::{Fault, Latency, Plan, Rule};
use std::time::Duration;

fn free() -> Builder {
    with_allowance(with_sign_in())
}

/// Each day's count for the accounts, oldest first.
fn counted(app: &TestApp) -> String {
    app.db().sql("SELECT day, sum(used) FROM allowance_usage WHERE account_id <> '*' GROUP BY day ORDER BY day")
}

fn stay(changes: Value) -> Value {
    merged(json!({ "checkin_date": day(1), "checkout_date": day(4) }), changes)
}

#[tokio::test]
async fn ten_a_day_are_counted_then_refused_then_renewed() {
    let app = start(free()).await;
    let caller = app.authorized(EMAIL).await;
    let reply = caller.call(ONE_WAY, scan(7, json!({}))).await;
    let block = json!({ "used_today": 7, "day_cap": 10, "remaining_today": 3, "user": null, "upgrade_hint": null });
    assert_has(&reply, json!({ "search_status": "ok", "trial": block }));
    assert_eq!(last_key_sent(&app), KEY);
    assert!(caller.call(ONE_WAY, scan(3, json!({}))).await["trial"]["upgrade_hint"].is_string());

    let reply = search(&caller).await;
    let block = json!({ "exhausted": true, "reason": "spent", "remaining_today": 0 });
    assert_has(&reply, json!({ "search_status": "trial_exhausted", "retry": false, "trial": block }));
    reply.assert_says(&["00:00 UTC", "/connect"]);
    assert!(!reply.is_error && app.upstream.counts().received == 10);

    app.signed_in(EMAIL).await.disconnect().await;
    assert_eq!(search(&app.authorized(EMAIL).await).await.status(), "trial_exhausted", "Disconnect refills nothing");
    assert_eq!(search(&app.authorized(OTHER_EMAIL).await).await["trial"]["used_today"], 1);
    app.advance(DAY / 2);
    assert_eq!(search(&app.authorized(EMAIL).await).await["trial"]["used_today"], 1);
}

#[tokio::test]
async fn ten_requests_scout_a_month_and_find_its_lowest_fare() {
    let app = start(free()).await;
    let month = days(31, json!({ "nights": [5, 6, 7], "sort_by": "price" }));
    let reply = app.authorized(EMAIL).await.call(ROUND_TRIP, month).await;
    let cells =
        (1..=31).flat_map(|n| (5..=7).map(move |nights| simulator::Cell::round_trip("LHR", "JFK", day(n), nights)));
    let lowest = cells.filter_map(|cell| app.upstream.lowest_fare(&cell)).reduce(f64::min);
    assert_eq!((reply.status(), reply.rows()[0]["total_price_as_number"].as_f64()), ("ok", lowest));
    assert!(reply.used() <= 10 && reply["trial"]["used_today"] == reply.used(), "{}", reply["trial"]);
}

#[tokio::test]
async fn a_question_that_does_not_fit_costs_nothing_and_max_searches_samples_it() {
    let app = start(free()).await;
    let caller = app.authorized(EMAIL).await;
    search(&caller).await;
    let cases = [
        (ONE_WAY, scan(12, json!({})), 12, 12),
        (ONE_WAY, scan(93, json!({})), 93, 93),
        (ROUND_TRIP, days(31, json!({ "nights": [5, 6, 7], "to_airport": "JFK,BOS,ORD" })), 279, 10),
    ];
    for (tool, question, cells, needed) in cases {
        let reply = caller.call(tool, question).await;
        let numbers = json!({ "combos_requested": cells, "requests_needed": needed, "remaining_today": 9 });
        assert_has(&reply, merged(numbers, json!({ "search_status": "quota_exceeded", "retry": false })));
        reply.assert_says(&["at most", "max_searches 9"]);
    }
    assert!(caller.call(ONE_WAY, one_day(json!({ "departure_date": "never" }))).await.is_error);
    assert_eq!((app.upstream.counts().received, &*counted(&app)), (1, "2027-01-04|1"));

    for (max_searches, used) in [(4, 4), (50, 5)] {
        let reply = caller.call(ONE_WAY, scan(31, json!({ "max_searches": max_searches }))).await;
        assert_eq!((reply.used(), &reply["search_coverage"]["truncated"]), (used, &json!(true)));
    }
    assert_eq!(counted(&app), "2027-01-04|10");
}

#[tokio::test]
async fn searches_that_fail_upstream_are_given_back() {
    let app = start(free()).await;
    let caller = app.authorized(EMAIL).await;
    app.upstream.add_rule(on_day(2, Fault::BadGateway));
    app.upstream.add_rule(on_day(3, Fault::Degraded));
    app.upstream.add_rule(on_day(4, Fault::Empty));
    let reply = caller.call(ONE_WAY, scan(5, json!({}))).await;
    assert_has(&reply, json!({ "search_status": "partial", "trial": { "used_today": 3 } }));
    assert_eq!(counted(&app), "2027-01-04|3");
}

#[tokio::test]
async fn a_caller_who_leaves_pays_only_for_what_was_sent() {
    let app = start(free().var("MAX_CONCURRENT_SEARCHES", 1)).await;
    let caller = app.authorized(EMAIL).await;
    app.upstream.set_latency(Latency::Fixed(Duration::from_secs(1)));
    let question = tool_call(ONE_WAY, scan(10, json!({})));
    tokio::select! {
        reply = caller.post(&question) => panic!("it ended early: {reply:?}"),
        () = eventually(async || app.upstream.counts().received > 0) => {}
    }
    eventually(async || !app.log().is_empty()).await;
    let sent = app.upstream.counts().received;
    assert!(sent < 10);
    assert_eq!(counted(&app), format!("2027-01-04|{sent}"));
}

#[tokio::test]
async fn a_call_that_runs_past_midnight_gives_back_to_the_day_it_began() {
    let app = start(free()).await;
    app.advance(DAY / 2 - 1);
    let caller = app.authorized(EMAIL).await;
    app.upstream.add_rule(on_day(2, Fault::BadGateway).after(Duration::from_millis(500)));
    let (slow, next) = (tool_call(ONE_WAY, scan(2, json!({}))), tool_call(ONE_WAY, one_day(json!({}))));
    tokio::join!(caller.post(&slow), async {
        eventually(async || app.upstream.counts().received > 0).await;
        app.advance(1);
        caller.post(&next).await
    });
    assert_eq!(counted(&app), "2027-01-04|1\n2027-01-05|1");
}

#[tokio::test]
async fn the_total_cap_binds_all_accounts_together() {
    let app = start(free().var("PAID_TRIAL_TOTAL_DAY_CAP", 12)).await;
    app.authorized(EMAIL).await.call(ONE_WAY, scan(10, json!({}))).await;
    let other = app.authorized(OTHER_EMAIL).await;
    assert_has(&*other.call(ONE_WAY, scan(3, json!({}))).await, json!({ "remaining_today": 2 }));
    assert_eq!(other.call(ONE_WAY, scan(2, json!({}))).await.status(), "ok");
    assert_has(&search(&other).await["trial"], json!({ "reason": "total_cap", "used_today": 2 }));
}

#[tokio::test]
async fn it_covers_both_booking_tools_and_not_compare_airbnb_or_trips() {
    let app = start(free().var("MCP_AIRBNB", "on").var("MCP_HOTEL_COMPARE", "on")).await;
    let (caller, in_rome) = (app.authorized(EMAIL).await, stay(json!({ "destination": "Rome" })));
    let trip = days(31, json!({ "nights": 4 }));
    for (tool, question) in [("compare_hotel_rates", &in_rome), ("search_airbnb", &in_rome), ("search_trips", &trip)] {
        let reply = caller.call(tool, question.clone()).await;
        assert_eq!(reply["needs_api_key"], true, "{}", reply.text);
        reply.assert_says(&["do not cover"]);
    }
    assert_eq!(app.upstream.counts().received, 0);

    let range =
        |days| json!({ "destination": "Rome", "checkin_date_from": day(1), "checkin_date_to": day(days), "nights": 3 });
    let cases = [
        ("search_hotels", in_rome.clone(), None, 1),
        ("find_hotel_by_name", stay(json!({ "hotel_name": "Hotel Roma" })), None, 2),
        ("search_hotels", range(9), Some("quota_exceeded"), 2),
        ("search_hotels", range(8), Some("ok"), 10),
        ("search_hotels", in_rome, Some("trial_exhausted"), 10),
    ];
    for (tool, question, status, used) in cases {
        let expected = json!({ "search_status": status, "trial": { "used_today": used } });
        assert_has(&*caller.call(tool, question).await, expected);
    }
}

#[tokio::test]
async fn the_operators_plan_never_shows_and_its_refusal_is_free() {
    let app = start(free()).await;
    app.upstream.add_key(KEY, Plan::hard(987_654));
    let caller = app.authorized(EMAIL).await;
    let mut replies = vec![search(&caller).await];
    for fault in [Fault::QuotaSpent, Fault::InvalidKey, Fault::NotSubscribed] {
        app.upstream.add_rule(Rule::new(fault).times(1));
        replies.push(search(&caller).await);
        assert_eq!(replies.last().unwrap()["reason"], "server_key_refused");
    }
    for reply in replies {
        assert!(!reply.text.contains("plan_") && !reply.text.contains("98765"), "{}", reply.text);
    }
    assert_eq!(counted(&app), "2027-01-04|1");
}

#[tokio::test]
async fn a_key_of_ones_own_lifts_the_cap() {
    let app = start(free()).await;
    let caller = app.authorized(EMAIL).await;
    let with_header = search(&caller.clone().header("x-rapidapi-key", OWN_KEY)).await;
    app.signed_in(EMAIL).await.save_key(OWN_KEY).await;
    for reply in [with_header, caller.call(ONE_WAY, scan(12, json!({}))).await] {
        assert_has(&reply, json!({ "search_status": "ok", "trial": null }));
        assert!(reply["api_usage"]["plan_requests_remaining"].is_number());
    }
    assert!(app.upstream.requests().iter().all(|request| request.key == OWN_KEY));
    assert_eq!(counted(&app), "");
}

#[tokio::test]
async fn failures_cannot_drain_the_operator() {
    let app = start(with_allowance(with_sign_in()).var("PAID_TRIAL_TOTAL_DAY_CAP", 3)).await;
    let caller = app.authorized(EMAIL).await;
    app.upstream.add_rule(Rule::new(Fault::Invalid("departure_date")).times(1));
    app.upstream.add_rule(Rule::new(Fault::Degraded));
    let mut outcomes = Vec::new();
    for _ in 0..4 {
        let reply = search(&caller).await;
        outcomes.push(format!("{} {}", reply.status(), reply["trial"]["used_today"]));
    }
    assert_eq!(outcomes, ["degraded 1", "degraded 1", "trial_exhausted 1", "trial_exhausted 1"]);
    assert_eq!(app.upstream.counts().received, 3);
}

#[tokio::test]
async fn retries_count_against_the_total_cap() {
    let app = start(free().var("PAID_TRIAL_TOTAL_DAY_CAP", 20)).await;
    let caller = app.authorized(EMAIL).await;
    for number in 1..=12 {
        app.upstream.add_rule(on_day(number, Fault::Degraded).times(1));
        caller.call(ONE_WAY, one_day(json!({ "departure_date": day(number) }))).await;
    }
    assert_eq!(app.upstream.counts().received, 20);
}

#[tokio::test]
async fn only_one_accounts_identical_searches_are_merged() {
    let app = start(free()).await;
    let (one, other) = (app.authorized(EMAIL).await, app.authorized(OTHER_EMAIL).await);
    app.upstream.set_latency(Latency::Fixed(Duration::from_secs(1)));
    let (first, again, others) = tokio::join!(search(&one), search(&one), search(&other));
    assert_eq!((first.used() + again.used(), others.used()), (1, 1));
    assert_eq!(counted(&app), "2027-01-04|2");
}
