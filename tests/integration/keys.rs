//! Whose key pays, and what a caller is told when none can.

use crate::support::{
    Client, TestApp, assert_has,
    flights::{ONE_WAY, one_day, scan},
    tool_call,
};
use base64::{
    Engine,
    prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD},
};
use serde_json::json;
use simulator::{Fault, KEY, Listing, Plan, Rule};

const MINE: &str = "my-own-key-0123456789abcdef";
const OTHER: &str = "another-key-0123456789abcdef";

fn caller<'a>(app: &'a TestApp, headers: &[(&str, &str)], query: &str) -> Client<'a> {
    let client = app.anonymous().at(&format!("/mcp?{query}"));
    headers.iter().fold(client, |client, (name, value)| client.header(name, value))
}

async fn key_that_pays(app: &TestApp, client: Client<'_>) -> Option<String> {
    app.upstream.accept_any_key();
    app.upstream.clear_record();
    client.call(ONE_WAY, one_day(json!({}))).await;
    app.upstream.requests().pop().map(|request| request.key)
}

#[tokio::test]
async fn each_place_for_a_key_outranks_the_later_ones() {
    let app = TestApp::builder().var("RAPIDAPI_KEY", "key-of-the-server").start().await;
    let headers = [("x-rapidapi-key", "key-1"), ("x-api-key", "key-2"), ("authorization", "Bearer key-3")];
    let query = ["rapidapi_key=key-4", "config.rapidApiKey=key-5", "api_key=key-6"];
    for dropped in 0..=6 {
        let query: Vec<_> = query.into_iter().skip(dropped.max(3) - 3).rev().collect();
        let client = caller(&app, &headers[dropped.min(3)..], &query.join("&"));
        let expected = if dropped < 6 { format!("key-{}", dropped + 1) } else { "key-of-the-server".into() };
        assert_eq!(key_that_pays(&app, client).await, Some(expected));
    }
}

#[tokio::test]
async fn a_key_is_found_however_it_was_pasted() {
    let app = TestApp::start().await;
    let config = json!({ "rapidApiKey": MINE, "note": "???>>>" }).to_string();
    let in_headers = [
        ("x-rapidapi-key", format!(" \"{MINE}\" ")),
        ("authorization", format!("bearer {MINE}")),
        ("authorization", MINE.into()),
    ];
    let in_query = [
        format!("RapidAPI-Key={MINE}"),
        format!("rapidapikey=%20'{MINE}'"),
        format!("key={MINE}"),
        format!("config=junk&rapidapi_key={MINE}"),
        format!("config={}", BASE64_STANDARD.encode(&config)),
        // Smithery sends its own key as api_key.
        format!("api_key={OTHER}&config={}", BASE64_URL_SAFE_NO_PAD.encode(&config)),
    ];
    let clients = in_headers.iter().map(|(name, value)| caller(&app, &[(name, value)], ""));
    let clients = clients.chain(in_query.iter().map(|query| caller(&app, &[("x-rapidapi-key", "")], query)));
    for (case, client) in clients.enumerate() {
        assert_eq!(key_that_pays(&app, client).await.as_deref(), Some(MINE), "case {case}");
    }
}

#[tokio::test]
async fn other_secrets_are_never_sent_upstream() {
    let app = TestApp::start().await;
    let clients = [
        caller(&app, &[("authorization", "Basic bmFtZTpwYXNz")], ""),
        caller(&app, &[("x-api-key", "fpk_0123456789abcdef0123")], ""),
        caller(&app, &[], &format!("config=e30&api_key={OTHER}")),
    ];
    for client in clients {
        assert_eq!(key_that_pays(&app, client).await, None);
    }
}

#[tokio::test]
async fn the_servers_key_pays_on_a_public_url_only_when_allowed() {
    let public = || TestApp::builder().var("RAPIDAPI_KEY", KEY).var("MCP_PUBLIC_URL", "https://fares.example");
    let app = public().start().await;
    assert_eq!(key_that_pays(&app, app.anonymous()).await, None);

    let app = public().var("ALLOW_ANONYMOUS_SPENDING", "on").start().await;
    let reply = app.anonymous().call(ONE_WAY, one_day(json!({}))).await;
    assert_has(&reply, json!({ "search_status": "ok", "api_usage": { "plan_requests_remaining": null } }));
    let from_a_page = app.anonymous().header("origin", "https://other.example");
    assert_eq!(from_a_page.post(&tool_call(ONE_WAY, one_day(json!({})))).await.status, 403);
    assert_eq!(key_that_pays(&app, from_a_page.header("x-rapidapi-key", MINE)).await.as_deref(), Some(MINE));
}

#[tokio::test(start_paused = true)]
async fn each_key_problem_has_its_own_reply_and_costs_one_refusal_at_most() {
    let app = TestApp::in_process();
    let (unsubscribed, spent) = ("key-for-hotels-only-0123456789", "key-with-nothing-left-0123456789");
    app.upstream.subscribe(unsubscribed, Listing::Booking, Plan::roomy());
    app.upstream.add_key(spent, Plan::hard(50).used(50));
    let needs_key = |reason| json!({ "needs_api_key": true, "quota_exhausted": null, "reason": reason });
    let cases = [
        (app.anonymous(), 0, needs_key("no_api_key"), "x-rapidapi-key header"),
        (app.with_key(OTHER), 1, needs_key("key_rejected"), "does not recognise"),
        (app.with_key("a1b2c3d4e5"), 1, needs_key("key_rejected"), "cut off"),
        (app.with_key(unsubscribed), 1, needs_key("not_subscribed"), "not subscribed"),
        (app.with_key(spent), 1, json!({ "needs_api_key": null, "quota_exhausted": true }), "no requests left"),
    ];
    for (client, refusals, expected, advice) in cases {
        let reply = client.call(ONE_WAY, scan(60, json!({}))).await;
        assert_has(&reply, expected);
        assert_has(&reply, json!({ "results": [], "result_count": 0, "search_status": null }));
        reply.assert_says(&[advice, reply["signup_url"].as_str().unwrap(), "google-flights-live-api"]);
        assert_eq!((reply.is_error, reply.used(), app.take_sent().len()), (false, 0, refusals), "{advice}");
    }
}

#[tokio::test]
async fn a_key_works_as_soon_as_it_is_subscribed() {
    let app = TestApp::start().await;
    assert_eq!(app.with_key(MINE).call(ONE_WAY, one_day(json!({}))).await["needs_api_key"], true);
    app.upstream.add_key(MINE, Plan::roomy());
    assert_eq!(app.with_key(MINE).call(ONE_WAY, one_day(json!({}))).await.status(), "ok");
}

#[tokio::test]
async fn a_key_that_the_upstream_echoes_reaches_neither_reply_nor_log() {
    let app = TestApp::start().await;
    app.upstream.add_rule(Rule::new(Fault::json(400, &[], &json!({ "detail": format!("bad request from {KEY}") }))));
    let reply = app.anonymous().at(&format!("/mcp?rapidapi_key={KEY}")).call(ONE_WAY, one_day(json!({}))).await;
    reply.assert_says(&["bad request from"]);
    assert_eq!(app.log()[0]["credential_source"], "query:rapidapi_key");
    assert!(!app.log()[0].to_string().contains(KEY));
}
