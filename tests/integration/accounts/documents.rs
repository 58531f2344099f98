//! Clients whose id is the URL of their metadata document. The addresses here are data: nothing connects to them.

use super::*;
use crate::support::{
    farescout, merged,
    oauth::{OAuthClient, REDIRECT_URI},
};
use axum::{Router, http::HeaderMap, response::Redirect, routing::get};
use serde_json::Value;
use shared::oauth::{PublicWeb, Web};

const ID: &str = "https://publisher.example/client.json";
const PUBLIC: &str = "192.0.1.1";
const CLAUDE: &str = "https://claude.ai/oauth/mcp-oauth-client-metadata";
const CLAUDE_CALLBACK: &str = "https://claude.ai/api/mcp/auth_callback";
const CLAUDE_CODE: &str = "https://claude.ai/oauth/claude-code-client-metadata";
const CHALLENGE_PAGE: &str = "<!DOCTYPE html><title>Just a moment...</title>";

fn document(changes: Value) -> Value {
    merged(json!({ "client_id": ID, "client_name": "Published", "redirect_uris": [REDIRECT_URI] }), changes)
}

fn published(app: &TestApp) -> OAuthClient<'_> {
    app.web.resolve_to(&[PUBLIC]);
    app.web.answer(200, "public, max-age=60", document(json!({ "token_endpoint_auth_method": "private_key_jwt" })));
    OAuthClient { http: app.anonymous(), id: ID.into() }
}

#[tokio::test]
async fn a_document_is_a_public_client_and_is_fetched_once_from_the_checked_address() {
    let app = start(with_sign_in()).await;
    let (client, mut browser) = (published(&app), app.signed_in(EMAIL).await);
    client.ask(&mut browser, json!({})).await.assert_shows(200, "published by publisher.example");
    let tokens = client.tokens(&mut browser).await;
    assert!(client.is_admitted(&client.refresh(&tokens).await.json()).await);
    assert_eq!((app.web.lookups(), app.web.connections()), (1, vec![vec![format!("{PUBLIC}:443").parse().unwrap()]]));
    let elsewhere = json!({ "redirect_uri": "https://publisher.example/callback" });
    client.ask(&mut browser, elsewhere).await.assert_shows(400, "redirect_uri is not one");
}

#[tokio::test]
async fn the_last_good_copy_stands_in_for_a_week_unless_the_document_is_gone() {
    let app = start(with_sign_in()).await;
    let (client, mut browser) = (published(&app), app.signed_in(EMAIL).await);
    client.ask(&mut browser, json!({})).await;
    app.advance(60);
    app.web.answer(200, "no-store", document(json!({ "client_name": "Renamed" })));
    client.ask(&mut browser, json!({})).await.assert_shows(200, "Renamed");
    app.web.answer(404, "", "");
    client.ask(&mut browser, json!({})).await.assert_shows(400, "no metadata document");
    app.web.answer(403, "", "");
    client.ask(&mut browser, json!({})).await.assert_shows(200, "Renamed");
    app.advance(7 * DAY);
    client.ask(&mut app.browser(), json!({})).await.assert_shows(400, "could not be fetched");
}

#[tokio::test]
async fn claude_signs_in_on_built_in_copies_when_its_documents_are_blocked() {
    let long_page = CHALLENGE_PAGE.repeat(2000);
    for (status, page) in [(403, CHALLENGE_PAGE), (200, CHALLENGE_PAGE), (200, &long_page)] {
        let app = start(with_sign_in()).await;
        let mut browser = app.signed_in(EMAIL).await;
        app.web.resolve_to(&[PUBLIC]);
        app.web.answer(status, "", page);
        for (id, callback) in [(CLAUDE, CLAUDE_CALLBACK), (CLAUDE_CODE, "http://localhost:3118/callback")] {
            let client = OAuthClient { http: app.anonymous(), id: id.into() };
            client.ask(&mut browser, json!({})).await.assert_shows(400, "redirect_uri is not one");
            let own = json!({ "redirect_uri": callback });
            let code = client.code(&mut browser, own.clone()).await;
            assert!(client.is_admitted(&client.exchange(&code, own).await.json()).await, "{id} after {status}");
        }
        let lookalike = OAuthClient { http: app.anonymous(), id: format!("{CLAUDE}?copy").into() };
        assert_eq!(lookalike.ask(&mut browser, json!({ "redirect_uri": CLAUDE_CALLBACK })).await.status, 400);
    }
}

#[tokio::test]
async fn what_claude_publishes_outranks_the_built_in_copy() {
    let app = start(with_sign_in()).await;
    let (client, mut browser) = (OAuthClient { id: CLAUDE.into(), ..published(&app) }, app.signed_in(EMAIL).await);
    let as_built_in = json!({ "redirect_uri": CLAUDE_CALLBACK });
    app.web.answer(404, "", "");
    client.ask(&mut browser, as_built_in.clone()).await.assert_shows(400, "no metadata document");

    app.web.answer(200, "no-store", document(json!({ "client_id": CLAUDE })));
    client.ask(&mut browser, json!({})).await.assert_shows(200, "Published");
    app.web.answer(200, "", CHALLENGE_PAGE);
    client.ask(&mut browser, json!({})).await.assert_shows(200, "Published");
    client.ask(&mut browser, as_built_in).await.assert_shows(400, "redirect_uri is not one");
}

#[tokio::test]
async fn check_has_the_server_try_to_fetch_claudes_documents() {
    let app = start(with_sign_in()).await;
    app.web.resolve_to(&[PUBLIC]);
    let as_built_in = document(json!({ "client_id": CLAUDE, "redirect_uris": [CLAUDE_CALLBACK] }));
    let cases = [
        (403, json!({}), format!("note  The server cannot fetch {CLAUDE_CODE}, so a stored or built-in copy")),
        (200, as_built_in, format!("ok    The server can fetch {CLAUDE}\n")),
        (200, document(json!({ "client_id": CLAUDE })), format!("{CLAUDE}, but its built-in copy is out of date")),
        (404, json!({}), format!("FAIL  The server can fetch {CLAUDE}\n      The client has no metadata document.")),
    ];
    for (status, body, line) in cases {
        app.web.answer(status, "", body);
        let output = tokio::process::Command::from(farescout()).args(["check", &app.url]).output().await.unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(printed.contains(&line), "{printed}");
        // Past the limit on probes.
        app.advance(3600);
    }
    assert_eq!(app.web.connections().len(), 8);
}

#[tokio::test]
async fn only_a_plain_url_on_a_wholly_public_host_is_fetched() {
    let app = start(with_sign_in()).await;
    let client = published(&app);
    let ids = [
        "http://publisher.example/client.json",
        "https://publisher.example/",
        "https://publisher.example/a/../client.json",
        "https://publisher.example/client.json#part",
        "https://user@publisher.example/client.json",
        "https://localhost/client.json",
        "https://db.internal./client.json",
        "https://127.0.0.1/client.json",
        "https://2130706433/client.json",
        "https://[::1]/client.json",
    ];
    for id in ids {
        assert_eq!(client.ask(&mut app.browser(), json!({ "client_id": id })).await.status, 400, "{id}");
    }
    assert_eq!(app.web.lookups(), 0);

    let v4 =
        ["127.0.0.1", "0.0.0.0", "10.0.0.1", "172.16.0.1", "192.168.0.1", "169.254.0.1", "100.64.0.1", "224.0.0.1"];
    let v6 = ["::1", "::", "fd00::1", "fe80::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"];
    for address in v4.into_iter().chain(v6) {
        app.web.resolve_to(&[PUBLIC, address]);
        client.ask(&mut app.browser(), json!({})).await.assert_shows(400, "not on the public internet");
    }
    assert!(app.web.connections().is_empty());
}

#[tokio::test]
async fn an_unusable_document_is_refused_and_strangers_fetch_little_and_store_nothing() {
    let app = start(with_sign_in()).await;
    let client = published(&app);
    let cases = [
        (200, document(json!({ "client_id": "https://other.example/client.json" })), "its own URL"),
        (200, document(json!({ "padding": "x".repeat(65_536) })), "under 64 KB"),
        (200, json!("<html>"), "must be JSON"),
        (200, document(json!({ "redirect_uris": ["javascript:alert(1)"] })), "redirect_uris must"),
        (302, document(json!({})), "could not be fetched"),
    ];
    for (status, body, cause) in cases {
        app.web.answer(status, "", body);
        client.ask(&mut app.browser(), json!({})).await.assert_shows(400, cause);
    }
    published(&app);
    for fetched in 5..=60 {
        assert_eq!(client.ask(&mut app.browser(), json!({})).await.status, if fetched < 60 { 302 } else { 429 });
    }
    assert_eq!((app.web.lookups(), &*app.db().sql("SELECT count(*) FROM oauth_clients")), (60, "0"));
}

#[tokio::test]
async fn the_real_fetch_goes_to_the_given_address_and_follows_no_redirect() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    let mock = Router::new()
        .route("/host", get(async |headers: HeaderMap| headers["host"].as_bytes().to_vec()))
        .route("/moved", get(async || Redirect::to("/host")));
    tokio::spawn(axum::serve(listener, mock).into_future());

    // No DNS knows this name, so an answer shows that none was asked.
    let host = format!("publisher.invalid:{}", address.port());
    let fetch = async |path| PublicWeb.get(&format!("http://{host}{path}").parse().unwrap(), &[address]).await.unwrap();
    assert_eq!(axum::body::to_bytes(fetch("/host").await.into_body(), 100).await.unwrap(), host);
    assert_eq!(fetch("/moved").await.status(), 303);
}
