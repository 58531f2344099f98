//! How often a search waits for the database before it asks the upstream.

use super::*;
use crate::support::Relay;
use std::time::Duration;
use tokio::time::Instant;

/// On an instance that has a connection open, and has never seen this caller.
async fn round_trips_before_searching(app: &TestApp, caller: impl FnOnce(Client<'_>) -> Client<'_>) -> usize {
    let relay = Relay::start(&app.db().url, Duration::from_millis(20)).await;
    let distant = app.sibling().var("DATABASE_URL", &relay.url).start().await;
    let opened = Instant::now();
    distant.anonymous().get("/health?probe=database").await;
    let began = Instant::now();
    assert!(relay.round_trips(opened..began) > 0, "no connection is open");

    app.upstream.clear_record();
    assert_eq!(search(&caller(distant.anonymous())).await.status(), "ok");
    relay.round_trips(began..app.upstream.requests()[0].at)
}

async fn with_access_token(app: &TestApp) -> usize {
    let tokens = app.oauth_client().await.tokens(&mut app.signed_in(EMAIL).await).await;
    round_trips_before_searching(app, |caller| caller.bearer(&tokens["access_token"])).await
}

#[tokio::test]
async fn a_keyed_search_waits_for_no_query() {
    let app = start(with_allowance(with_sign_in())).await;
    assert_eq!(round_trips_before_searching(&app, |caller| caller.header("x-rapidapi-key", OWN_KEY)).await, 0);
}

#[tokio::test]
async fn a_search_on_a_stored_key_waits_for_one_query() {
    let app = start(with_allowance(with_sign_in())).await;
    let connect_url = app.signed_in(EMAIL).await.connect(OWN_KEY).await;
    assert_eq!(round_trips_before_searching(&app, |caller| caller.at(&connect_url)).await, 1);
    assert_eq!(with_access_token(&app).await, 1);
    assert_eq!(last_key_sent(&app), OWN_KEY);
}

#[tokio::test]
async fn a_free_search_waits_for_two_queries() {
    let app = start(with_allowance(with_sign_in())).await;
    assert_eq!(with_access_token(&app).await, 2);
    assert_eq!(last_key_sent(&app), KEY);
}
