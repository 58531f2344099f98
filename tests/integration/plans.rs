//! No default call empties a plan. All on paused time.

use crate::{
    hedge::app_answering_in,
    hotels::range,
    support::{
        Reply, TestApp, assert_has,
        flights::{days, one_day, scan},
        items,
    },
};
use serde_json::json;
use simulator::{Fault, KEY, Listing, Plan, Rule};
use std::time::Duration;
use tokio::time::sleep;

const HOUR: Duration = Duration::from_secs(3600);

fn app_on(plan: Plan) -> TestApp {
    let app = app_answering_in(2);
    app.upstream.add_key(KEY, plan);
    app
}

fn has_notice(reply: &Reply, kind: &str) -> bool {
    items(&reply["notices"]).iter().any(|notice| notice["kind"] == kind)
}

#[tokio::test(start_paused = true)]
async fn each_call_takes_a_third_of_what_is_left_or_twelve() {
    let app = app_on(Plan::basic(Listing::Flights));
    for share in [17, 12, 12, 9] {
        let reply = app.one_way(scan(60, json!({}))).await;
        assert_eq!((reply.status(), reply.used()), ("ok", share));
        assert_has(&reply["search_coverage"], json!({ "truncated": true, "max_searches_per_request": share }));
        reply.assert_says(&[if share == 9 { "past its quota" } else { "share of what the plan has left" }]);
    }
}

#[tokio::test(start_paused = true)]
async fn retries_come_out_of_the_share_and_max_searches_overrides_it() {
    let app = app_on(Plan::basic(Listing::Flights));
    app.upstream.add_rule(Rule::new(Fault::Degraded).skip(2).times(2));
    assert_eq!(app.one_way(scan(31, json!({}))).await.used(), 17);
    assert_eq!(app.one_way(scan(31, json!({ "max_searches": 31 }))).await.used(), 31);
}

#[tokio::test(start_paused = true)]
async fn a_month_of_hotels_on_a_free_plan_takes_four() {
    let app = app_on(Plan::basic(Listing::Booking));
    let reply = app.client().call("search_hotels", range(31, json!({}))).await;
    assert_eq!((reply.status(), reply.used(), app.upstream.counts().peak_in_flight), ("ok", 4, 3));
}

#[tokio::test(start_paused = true)]
async fn a_plan_that_is_past_its_quota_gets_twelve_and_is_told() {
    let app = app_on(Plan::soft(2500).used(2497));
    let month = days(31, json!({ "seat_type": "business" }));
    // The first twelve leave before anything is known.
    for _ in 0..2 {
        let reply = app.one_way(month.clone()).await;
        assert_eq!(reply.used(), 12);
        assert!(has_notice(&reply, "in_overage"), "{}", reply.text);
    }
}

#[tokio::test(start_paused = true)]
async fn a_paid_plan_at_its_quota_is_remembered_for_a_day() {
    let app = app_on(Plan::soft(2500).used(2496));
    app.one_way(one_day(json!({}))).await;
    sleep(HOUR).await;
    assert_eq!(app.one_way(scan(31, json!({}))).await.used(), 3);
    sleep(23 * HOUR).await;
    let reply = app.one_way(scan(31, json!({}))).await;
    assert_eq!((reply.used(), &reply["quota_exhausted"]), (0, &json!(true)));

    app.upstream.add_key(KEY, Plan::soft(2500));
    sleep(HOUR).await;
    assert_eq!(app.one_way(scan(31, json!({}))).await.used(), 31);
}

#[tokio::test(start_paused = true)]
async fn a_plan_is_forgotten_when_its_period_ends() {
    let app = app_on(Plan::soft(2500));
    let headers = [("x-ratelimit-requests-remaining", "0"), ("x-ratelimit-requests-reset", "600")];
    app.upstream.add_rule(Rule::new(Fault::json(200, &headers, &json!([]))).times(1));
    app.one_way(one_day(json!({}))).await;
    assert_eq!(app.one_way(scan(5, json!({}))).await.used(), 0);
    sleep(Duration::from_secs(600)).await;
    assert_eq!(app.one_way(scan(5, json!({}))).await.used(), 5);
}

#[tokio::test(start_paused = true)]
async fn a_spent_free_plan_is_tried_once_and_an_upgrade_works_at_once() {
    for refused_calls in [0, 2] {
        let app = app_on(Plan::basic(Listing::Flights).used(49));
        app.one_way(one_day(json!({}))).await;
        for _ in 0..refused_calls {
            sleep(Duration::from_secs(305)).await;
            assert_eq!(app.one_way(scan(31, json!({}))).await["quota_exhausted"], true);
        }
        assert_eq!(app.upstream.counts().refused, refused_calls);
        app.upstream.add_key(KEY, Plan::pro(Listing::Flights));
        assert_eq!(app.one_way(scan(31, json!({}))).await.used(), 31);
    }
}
