//! What is kept of a stored key's plan.

use super::*;
use crate::support::flights::scan;
use simulator::{Latency, Plan};
use std::time::Duration;

fn kept(app: &TestApp) -> String {
    app.db().sql("SELECT listing, remaining FROM key_plans")
}

/// The connect URL of a key whose paid plan has three requests left.
async fn nearly_spent(app: &TestApp) -> String {
    let connect_url = app.signed_in(EMAIL).await.connect(OWN_KEY).await;
    app.upstream.add_key(OWN_KEY, Plan::soft(2500).used(2496));
    search(&app.anonymous().at(&connect_url)).await;
    eventually(async || kept(app) == "flights|3").await;
    connect_url
}

#[tokio::test]
async fn a_new_instance_knows_a_stored_keys_plan_for_a_day() {
    let app = start(with_sign_in()).await;
    let connect_url = nearly_spent(&app).await;
    let other = app.sibling().start().await;
    other.advance(60);
    app.upstream.set_latency(Latency::Fixed(Duration::from_millis(600)));
    assert_eq!(other.anonymous().at(&connect_url).call(ONE_WAY, scan(20, json!({}))).await.used(), 3);
    eventually(async || kept(&app) == "flights|0").await;

    let later = app.sibling().start().await;
    assert_eq!(search(&later.anonymous().at(&connect_url)).await.used(), 0);
    let next_day = app.sibling().start().await;
    next_day.advance(DAY + 120);
    assert_eq!(search(&next_day.anonymous().at(&connect_url)).await.used(), 1);
}

#[tokio::test]
async fn the_plan_goes_with_its_key_or_its_account() {
    let app = start(with_sign_in()).await;
    nearly_spent(&app).await;
    app.signed_in(EMAIL).await.save_key(KEY).await;
    assert_eq!(kept(&app), "");

    app.upstream.add_key(OWN_KEY, Plan::roomy());
    nearly_spent(&app).await;
    app.signed_in(EMAIL).await.disconnect().await;
    assert_eq!(kept(&app), "");
}
