//! Identical requests of one payer that are under way together are sent once. All on paused time.

use crate::{
    hedge::app_answering_in,
    support::flights::{ONE_WAY, days, one_day, scan},
};
use serde_json::json;
use simulator::{Fault, Latency, Rule};
use std::time::Duration;
use tokio::time::sleep;

#[tokio::test(start_paused = true)]
async fn the_same_call_twice_at_once_is_paid_for_once() {
    for question in [scan(40, json!({})), days(31, json!({ "nights": [5, 6, 7], "to_airport": "JFK,BOS,ORD" }))] {
        let alone = app_answering_in(2).flights(question.clone()).await;
        let app = app_answering_in(2);
        let (first, second) = tokio::join!(app.flights(question.clone()), app.flights(question.clone()));
        assert_eq!(first.used() + second.used(), alone.used());
        assert_eq!((first.rows(), second.rows()), (alone.rows(), alone.rows()));
    }
}

#[tokio::test(start_paused = true)]
async fn two_keys_share_nothing() {
    let app = app_answering_in(2);
    app.upstream.accept_any_key();
    let other = app.with_key("another-key-0123456789abcdef");
    let (first, second) = tokio::join!(app.one_way(scan(5, json!({}))), other.call(ONE_WAY, scan(5, json!({}))));
    assert_eq!((first.used(), second.used()), (5, 5));
}

#[tokio::test(start_paused = true)]
async fn a_waiter_sends_its_own_when_the_sender_fails_or_gives_up() {
    for fault in [Fault::Unavailable { retry: Some(false) }, Fault::Hang] {
        let app = app_answering_in(0);
        app.upstream.set_latency(Latency::Fixed(Duration::from_secs(1)));
        let joins_after = Duration::from_millis(if matches!(fault, Fault::Hang) { 70_000 } else { 100 });
        app.upstream.add_rule(Rule::new(fault).after(Duration::from_secs(2)).times(1));
        let (sender, waiter) = tokio::join!(app.one_way(one_day(json!({}))), async {
            sleep(joins_after).await;
            app.one_way(one_day(json!({}))).await
        });
        assert_eq!((sender.status(), sender.used()), ("degraded", 1));
        assert_eq!((waiter.status(), waiter.used()), ("ok", 1));
    }
}
