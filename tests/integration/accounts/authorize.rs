//! The authorization endpoint and its consent page.

use super::*;
use crate::support::{ORIGIN, assert_has, oauth::REDIRECT_URI};

#[tokio::test]
async fn a_stranger_goes_through_google_and_consent_and_back_with_a_code() {
    let app = start(with_allowance(with_sign_in())).await;
    let redirect_uri = format!("{REDIRECT_URI}?tenant=1");
    let metadata = json!({ "client_name": "<b>x</b>\u{202e}", "redirect_uris": [redirect_uri] });
    let (client, mut browser) = (app.anonymous().registered(metadata).await, app.browser());
    let state = "a b+c&\"d\"=é";
    let asked = json!({ "state": state, "redirect_uri": redirect_uri, "scope": "offline_access unknown" });

    let sent = client.ask(&mut browser, asked.clone()).await;
    let back = browser.get(&browser.at_google(&sent, EMAIL, json!({})).await).await;
    let consent = browser.get(back.header("location")).await;
    for phrase in ["<bdi>&#60;b&#62;x&#60;/b&#62;</bdi>", "<strong>client.example</strong>", EMAIL, "10 free"] {
        consent.assert_shows(200, phrase);
    }
    let answer = client.decide(&mut browser, "approve", asked.clone()).await.redirected_with();
    assert_has(&answer, json!({ "tenant": "1", "state": state, "iss": ORIGIN }));
    let tokens = client.exchange(&answer["code"], json!({ "redirect_uri": redirect_uri })).await;
    assert_has(&tokens.json(), json!({ "token_type": "Bearer", "expires_in": 3600, "scope": "flightpowers:search" }));
    assert_eq!(tokens.header("cache-control"), "no-store");

    let denied = client.decide(&mut app.signed_in(EMAIL).await, "deny", asked).await.redirected_with();
    assert_has(&denied, json!({ "error": "access_denied", "state": state, "iss": ORIGIN, "code": null }));
}

#[tokio::test]
async fn a_bad_request_goes_back_to_the_client_but_never_bounces_a_stranger() {
    let app = start(with_products()).await;
    let (client, mut browser) = (app.oauth_client().await, app.signed_in(EMAIL).await);
    let cases = [
        (json!({ "code_challenge": null }), "invalid_request"),
        (json!({ "code_challenge": "short" }), "invalid_request"),
        (json!({ "code_challenge_method": "plain" }), "invalid_request"),
        (json!({ "code_challenge_method": null }), "invalid_request"),
        (json!({ "response_type": "token" }), "unsupported_response_type"),
        (json!({ "resource": format!("{HOTELS}/mcp") }), "invalid_target"),
        (json!({ "resource": "https://other.example/mcp" }), "invalid_target"),
        (json!({ "resource": "http://travel.example/mcp" }), "invalid_target"),
    ];
    for (changes, error) in cases {
        let answer = client.ask(&mut browser, changes.clone()).await.redirected_with();
        assert_has(&answer, json!({ "error": error, "iss": ORIGIN, "state": null }));
        client.ask(&mut app.browser(), changes).await.assert_shows(400, "Go back to client.example");
    }
    for resource in ["", "/", "/mcp", "/mcp/", "/mcp/oauth"].map(|path| format!("HTTPS://Travel.example{path}")) {
        client.ask(&mut browser, json!({ "resource": resource })).await.assert_shows(200, "Approve");
    }
}

#[tokio::test]
async fn a_redirect_uri_matches_exactly_but_for_a_loopback_port() {
    let app = start(with_sign_in()).await;
    let own_scheme = "cursor://anysphere.cursor-mcp/oauth/callback";
    let uris = [REDIRECT_URI, "http://localhost/callback", "http://127.0.0.1:33418", "http://[::1]/cb", own_scheme];
    let client = app.anonymous().registered(json!({ "redirect_uris": uris })).await;
    let mut browser = app.signed_in(EMAIL).await;

    for uri in ["http://localhost:5123/callback", "http://127.0.0.1:5123/", "http://[::1]:5123/cb", own_scheme] {
        let asked = json!({ "redirect_uri": uri });
        let warns = client.ask(&mut browser, asked.clone()).await.text.contains("a program on this computer");
        assert_eq!(warns, uri != own_scheme);
        let approved = client.decide(&mut browser, "approve", asked.clone()).await;
        assert!(approved.header("location").starts_with(&format!("{uri}?code=")), "{approved:?}");
        assert_eq!(client.exchange(&approved.redirected_with()["code"], asked).await.status, 200);
    }
    let near_misses = [
        "https://client.example/callback/",
        "https://client.example/callback?next=1",
        "https://client.example:8443/callback",
        "https://client.example.other.example/callback",
        "http://localhost:5123/other",
        "http://127.0.0.1:5123/callback",
        "http://localhost@other.example/callback",
        "cursor://anysphere.cursor-mcp/other",
    ];
    for uri in near_misses.map(Some).into_iter().chain([None]) {
        let asked = json!({ "redirect_uri": uri });
        client.ask(&mut browser, asked.clone()).await.assert_shows(400, "redirect_uri is not one");
        let altered = json!({ "request": client.query(asked), "decision": "approve" });
        browser.post("/connect/authorize", altered).await.assert_shows(400, "redirect_uri is not one");
    }
    for id in ["fpcl_unknown", "a\0b"] {
        client.ask(&mut browser, json!({ "client_id": id })).await.assert_shows(400, "not registered");
    }
    let denied = client.decide(&mut browser, "deny", json!({ "redirect_uri": uris[1] })).await;
    assert!(denied.header("location").starts_with("http://localhost/callback?error=access_denied"));
}

#[tokio::test]
async fn deny_after_approve_says_that_the_app_still_has_access() {
    let app = start(with_sign_in()).await;
    let (client, mut browser) = (app.oauth_client().await, app.signed_in(EMAIL).await);
    let tokens = client.tokens(&mut browser).await;
    client.ask(&mut browser, json!({})).await.assert_shows(200, "This app already has access");
    client.decide(&mut browser, "deny", json!({})).await.assert_shows(200, "the app still has access");
    assert!(client.is_admitted(&tokens).await);

    browser.post("/connect/end-app", json!({ "id": client.id })).await;
    assert_eq!(client.decide(&mut browser, "deny", json!({})).await.redirected_with()["error"], "access_denied");
}

#[tokio::test]
async fn a_wrong_account_a_second_tab_and_a_lapsed_cookie_all_lead_back_to_consent() {
    let app = start(with_sign_in()).await;
    let (client, mut browser) = (app.oauth_client().await, app.signed_in(OTHER_EMAIL).await);
    let approval = json!({ "request": client.query(json!({})), "decision": "approve" });
    let link_back = "href=\"/connect/authorize?";

    client.ask(&mut browser, json!({})).await.assert_shows(200, "Use another account");
    let mut as_other = browser.clone();
    let first_tab = client.decide(&mut browser, "switch", json!({})).await;
    let second_tab = client.decide(&mut browser, "switch", json!({})).await;
    let from_google = browser.at_google(&first_tab, EMAIL, json!({})).await;
    let back = browser.get(&from_google).await;
    browser.get(back.header("location")).await.assert_shows(200, EMAIL);
    as_other.post("/connect/authorize", approval.clone()).await.assert_shows(403, link_back);
    // Back, to Google's chooser, whose attempt has been used.
    browser.get(&from_google).await.assert_shows(400, link_back);

    browser.get(&browser.at_google(&second_tab, EMAIL, json!({})).await).await;
    assert!(browser.post("/connect/authorize", approval.clone()).await.redirected_with()["code"].is_string());

    app.advance(3600);
    browser.post("/connect/authorize", approval).await.assert_shows(403, link_back);
    let sent = client.ask(&mut browser, json!({})).await;
    app.advance(600);
    browser.get(&browser.at_google(&sent, EMAIL, json!({})).await).await.assert_shows(400, link_back);
}
