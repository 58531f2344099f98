//! Real `farescout serve` processes, which share nothing but the database.

use super::*;
use crate::support::{MASTER_KEY, Response, TestDatabase, assert_has, oauth::OAuthClient, tool_call};
use futures_util::future::join_all;
use itertools::Itertools;
use serde_json::Value;
use shared::{
    clock::{Clock, utc_date},
    schedule::add_days,
};
use simulator::{Fault, Latency, Rule, google};
use std::time::Duration;

async fn two_servers() -> [TestApp; 2] {
    let first = with_allowance(with_sign_in()).spawn().await;
    [first.sibling().spawn().await, first]
}

/// One live search, a month from the real today.
async fn search_soon(caller: &Client<'_>) -> Response {
    search_in_days(caller, 30).await
}

async fn search_in_days(caller: &Client<'_>, days: i64) -> Response {
    let question = one_day(json!({ "departure_date": add_days(utc_date(Clock::system().now()), days) }));
    caller.post(&tool_call(ONE_WAY, question)).await
}

fn status(response: &Response) -> Value {
    response.json()["result"]["structuredContent"]["search_status"].clone()
}

#[tokio::test]
async fn eight_racing_exchanges_of_a_code_have_one_winner() {
    let servers = two_servers().await;
    let (client, mut browser) = (servers[0].oauth_client().await, servers[1].signed_in(EMAIL).await);
    let racers = servers.iter().cycle().take(8).map(|server| client.through(server)).collect_vec();
    for _ in 0..5 {
        let code = client.code(&mut browser, json!({})).await;
        let answers = join_all(racers.iter().map(|racer| racer.exchange(&code, json!({})))).await;
        let (won, lost): (Vec<_>, Vec<_>) = answers.iter().partition(|answer| answer.status == 200);
        assert!(won.len() == 1 && lost.iter().all(|lost| lost.outcome() == refused(400, "invalid_grant")));
        assert!(client.is_admitted(&won[0].json()).await);
    }
}

#[tokio::test]
async fn six_racing_refreshes_get_one_pair_and_a_late_replay_ends_the_family() {
    let servers = two_servers().await;
    let client = servers[0].oauth_client().await;
    let racers = servers.iter().cycle().take(6).map(|server| client.through(server)).collect_vec();
    let first = client.tokens(&mut servers[1].signed_in(EMAIL).await).await;
    let mut tokens = first.clone();
    for _ in 0..5 {
        let answers = join_all(racers.iter().map(|racer| racer.refresh(&tokens))).await;
        assert!(answers.iter().all(|answer| answer.status == 200 && answer.text == answers[0].text), "{answers:?}");
        tokens = answers[0].json();
        assert!(client.is_admitted(&tokens).await);
    }
    servers[0].db().sql("UPDATE oauth_tokens SET rotated_at = rotated_at - interval '61 seconds'");
    assert_eq!(racers[1].refresh(&first).await.outcome(), refused(400, "invalid_grant"));
    assert!(!racers[0].is_admitted(&tokens).await);
}

#[tokio::test]
async fn thirty_racing_free_searches_send_exactly_ten() {
    let servers = two_servers().await;
    let upstream = &servers[0].upstream;
    upstream.set_latency(Latency::Fixed(Duration::from_millis(200)));
    let tokens = servers[0].oauth_client().await.tokens(&mut servers[0].signed_in(EMAIL).await).await;
    let racers = servers.iter().cycle().take(30).map(|server| server.anonymous().bearer(&tokens["access_token"]));
    // Each asks for another day, since identical searches would be merged.
    let answers = join_all(racers.zip(30..).map(async |(racer, days)| search_in_days(&racer, days).await)).await;
    let count = |wanted| answers.iter().filter(|answer| status(answer) == wanted).count();
    assert_eq!((count("ok"), count("trial_exhausted"), upstream.counts().received), (10, 20, 10));
}

#[tokio::test]
async fn an_outage_is_a_503_for_tokens_nothing_for_keys_and_ends_without_a_restart() {
    let options = if std::env::var_os("TEST_PGBOUNCER").is_some() { &["--pgbouncer"][..] } else { &[] };
    let app = TestApp::builder().sign_in_on(TestDatabase::alone(options)).spawn().await;
    let (client, mut browser) = (app.oauth_client().await, app.signed_in(EMAIL).await);
    let (endpoint, tokens) = (browser.connect(KEY).await, client.tokens(&mut browser).await);

    app.db().run("test-postgres", &["stop", "--mode=immediate"]);
    let started_meanwhile = app.sibling().spawn().await;
    let servers = [&app, &started_meanwhile];
    let by_token = servers.map(|app| [app.anonymous().at(&endpoint), app.anonymous().bearer(&tokens["access_token"])]);
    let by_token = by_token.as_flattened();
    let (searches, refresh, page) =
        tokio::join!(join_all(by_token.iter().map(search_soon)), client.refresh(&tokens), browser.get("/connect"));
    for answer in searches.iter().chain([&refresh, &page]) {
        assert_eq!((answer.status, answer.header("retry-after"), answer.header("www-authenticate")), (503, "3", ""));
    }
    for server in servers {
        assert_eq!(status(&search_soon(&server.client()).await), "ok");
        assert_has(&server.anonymous().get("/health").await.json(), json!({ "status": "ok" }));
    }

    app.db().run("test-postgres", &["start"]);
    for caller in by_token {
        eventually(async || search_soon(caller).await.status == 200).await;
        assert_eq!(status(&search_soon(caller).await), "ok");
    }
    assert_eq!(client.refresh(&tokens).await.status, 200);
}

#[tokio::test]
async fn no_key_or_token_is_in_a_dump_a_log_or_an_error() {
    let app = with_allowance(TestApp::builder().sign_in_on(TestDatabase::alone(&[]))).spawn().await;
    app.upstream.accept_any_key();
    let issued = app.anonymous().register(json!({ "token_endpoint_auth_method": "client_secret_post" })).await.json();
    let client = OAuthClient { http: app.anonymous(), id: issued["client_id"].clone() };
    let mut browser = app.signed_in(EMAIL).await;
    let [code, unused_code] = [client.code(&mut browser, json!({})).await, client.code(&mut browser, json!({})).await];
    let exchange = async || client.exchange(&code, json!({ "client_secret": issued["client_secret"] })).await;
    let tokens = exchange().await.json();
    let signed_in = app.anonymous().bearer(&tokens["access_token"]);
    let mut answers = vec![search_soon(&signed_in).await, exchange().await, client.refresh(&tokens).await];
    let endpoint = browser.connect(OWN_KEY).await;
    let connected = app.anonymous().at(&endpoint);
    answers.push(search_soon(&connected).await);
    app.upstream.add_rule(Rule::new(Fault::json(400, &[], &json!({ "message": format!("bad key {OWN_KEY}") }))));
    answers.push(search_soon(&signed_in).await);

    let dump = app.db().run("pg_dump", &[&app.db().url]);
    // Postgres quotes the row that it refuses.
    app.db().sql("ALTER TABLE accounts ADD CHECK (key_version = 0) NOT VALID");
    answers.push(browser.save_key(OWN_KEY).await);
    app.db().run("test-postgres", &["stop"]);
    answers.push(search_soon(&connected).await);
    let (log, errors) = (app.output(), format!("{answers:?}"));
    assert!(dump.contains(EMAIL) && log.contains("store:google") && log.contains("check constraint"), "{log}");
    assert!(!log.contains(EMAIL), "{log}");

    let url: reqwest::Url = app.db().url.parse().unwrap();
    let given = [&code, &unused_code, &issued["client_secret"], &tokens["access_token"], &tokens["refresh_token"]];
    let others = [OWN_KEY, KEY, MASTER_KEY, google::CLIENT_SECRET, url.password().unwrap(), &endpoint[14..]];
    for secret in given.map(|secret| secret.as_str().unwrap()).into_iter().chain(others) {
        let hex = format!("{:02x}", secret.bytes().format(""));
        for (place, text) in [("dump", &dump), ("log", &log), ("answers", &errors)] {
            assert!(!text.contains(secret) && !text.contains(&hex), "{secret} is in the {place}");
        }
    }
}
