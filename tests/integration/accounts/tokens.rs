//! The token and revocation endpoints.

use super::*;
use crate::support::oauth::OAuthClient;
use base64::{Engine, prelude::BASE64_STANDARD};

#[tokio::test]
async fn a_code_is_bound_to_its_request_and_a_wrong_try_uses_it_up() {
    let app = start(with_sign_in()).await;
    let (client, mut browser) = (app.oauth_client().await, app.signed_in(EMAIL).await);
    let wrong_tries = [
        json!({ "code_verifier": "a".repeat(43) }),
        json!({ "redirect_uri": "https://client.example/other" }),
        json!({ "redirect_uri": "\0" }),
        json!({ "client_id": app.oauth_client().await.id }),
    ];
    for changes in wrong_tries {
        let code = client.code(&mut browser, json!({})).await;
        assert_eq!(client.exchange(&code, changes).await.outcome(), refused(400, "invalid_grant"));
        assert_eq!(client.exchange(&code, json!({})).await.outcome(), refused(400, "invalid_grant"));
    }

    let [code, late] = [client.code(&mut browser, json!({})).await, client.code(&mut browser, json!({})).await];
    let malformed = [
        (json!({ "code_verifier": null }), 400, "invalid_request"),
        (json!({ "grant_type": null }), 400, "invalid_request"),
        (json!({ "grant_type": "password" }), 400, "unsupported_grant_type"),
        (json!({ "resource": "https://other.example/mcp" }), 400, "invalid_target"),
        (json!({ "client_id": null }), 401, "invalid_client"),
        (json!({ "client_id": "fpcl_unknown" }), 401, "invalid_client"),
    ];
    for (changes, status, error) in malformed {
        assert_eq!(client.exchange(&code, changes).await.outcome(), refused(status, error));
    }
    app.advance(599);
    assert_eq!(client.exchange(&code, json!({ "redirect_uri": null })).await.status, 200);
    app.advance(1);
    assert_eq!(client.exchange(&late, json!({})).await.outcome(), refused(400, "invalid_grant"));
}

#[tokio::test]
async fn a_client_with_a_secret_must_show_it_in_either_way() {
    let app = start(with_sign_in()).await;
    let issued = app.anonymous().register(json!({ "token_endpoint_auth_method": "client_secret_basic" })).await.json();
    let mut client = OAuthClient { http: app.anonymous(), id: issued["client_id"].clone() };
    let mut browser = app.signed_in(EMAIL).await;
    let code = client.code(&mut browser, json!({})).await;
    for secret in [None, Some(""), Some("fps_wrong")] {
        assert_eq!(client.exchange(&code, json!({ "client_secret": secret })).await.status, 401);
    }
    let tokens = client.exchange(&code, json!({ "client_secret": issued["client_secret"] })).await.json();
    assert_eq!([client.refresh(&tokens).await.status, client.revoke(&tokens["refresh_token"]).await.status], [401; 2]);

    let pair = ["client_id", "client_secret"].map(|name| issued[name].as_str().unwrap()).join(":");
    client.http = client.http.header("authorization", &format!("Basic {}", BASE64_STANDARD.encode(pair)));
    client.id = json!(null);
    assert_eq!(client.refresh(&tokens).await.status, 200);
}

#[tokio::test]
async fn a_replay_gets_the_same_pair_for_a_minute_and_then_ends_the_family() {
    let app = start(with_sign_in()).await;
    let (client, mut browser) = (app.oauth_client().await, app.signed_in(EMAIL).await);
    let (first, other_family) = (client.tokens(&mut browser).await, client.tokens(&mut browser).await);
    let second = client.refresh(&first).await.json();
    assert!(second["refresh_token"] != first["refresh_token"] && client.is_admitted(&second).await);

    for _ in 0..2 {
        app.advance(30);
        assert_eq!(client.refresh(&first).await.json(), second);
    }
    let third = client.refresh(&second).await.json();
    app.advance(1);
    assert_eq!(app.oauth_client().await.refresh(&first).await.outcome(), refused(400, "invalid_grant"));
    assert!(client.is_admitted(&third).await, "another client cannot end the family");

    assert_eq!(client.refresh(&first).await.outcome(), refused(400, "invalid_grant"));
    assert_eq!(client.refresh(&third).await.outcome(), refused(400, "invalid_grant"));
    for tokens in [&first, &second, &third] {
        assert!(!client.is_admitted(tokens).await);
    }
    assert!(client.is_admitted(&other_family).await);
}

#[tokio::test]
async fn a_refresh_token_lasts_30_days_and_an_access_token_is_not_one() {
    let app = start(with_sign_in()).await;
    let (client, mut browser) = (app.oauth_client().await, app.signed_in(EMAIL).await);
    let (used, idle) = (client.tokens(&mut browser).await, client.tokens(&mut browser).await);
    assert_eq!(client.refresh(&json!({ "refresh_token": used["access_token"] })).await.status, 400);
    app.advance(30 * DAY - 1);
    let as_json =
        json!({ "grant_type": "refresh_token", "client_id": client.id, "refresh_token": used["refresh_token"] });
    let renewed = client.http.send("POST", "/oauth/token", as_json.to_string()).await.json();
    app.advance(1);
    assert_eq!([client.refresh(&renewed).await.status, client.refresh(&idle).await.status], [200, 400]);
}

#[tokio::test]
async fn revoking_ends_an_access_token_alone_and_a_refresh_tokens_family() {
    let app = start(with_sign_in()).await;
    let client = app.oauth_client().await;
    let tokens = client.tokens(&mut app.signed_in(EMAIL).await).await;
    let other = app.oauth_client().await;
    for token in [&tokens["access_token"], &tokens["refresh_token"], &json!("unknown")] {
        assert_eq!(other.revoke(token).await.status, 200);
    }
    assert!(client.is_admitted(&tokens).await);

    client.revoke(&tokens["access_token"]).await;
    assert!(!client.is_admitted(&tokens).await);
    let renewed = client.refresh(&tokens).await.json();
    client.revoke(&renewed["refresh_token"]).await;
    assert!(!client.is_admitted(&renewed).await);
    assert_eq!([client.refresh(&renewed).await.status, client.refresh(&tokens).await.status], [400; 2]);
}

#[tokio::test]
async fn a_flights_token_works_on_the_alias_and_nowhere_on_the_hotels_host() {
    let app = start(with_products()).await;
    let client = app.anonymous().on(FLIGHTS).registered(json!({})).await;
    let on = |origin| OAuthClient { http: app.anonymous().on(origin), ..client.clone() };
    let mut browser = app.browser_on(FLIGHTS).signed_in(EMAIL).await;
    browser.save_key(OWN_KEY).await;
    let through_alias = json!({ "resource": "https://air.example/mcp" });
    let tokens = client.exchange(&client.code(&mut browser, through_alias.clone()).await, through_alias).await.json();

    for (origin, admitted) in [(FLIGHTS, true), ("air.example", true), (HOTELS, false), ("travel.example", false)] {
        assert_eq!(on(origin).is_admitted(&tokens).await, admitted, "{origin}");
    }
    let code = client.code(&mut browser, json!({})).await;
    assert_eq!(on(HOTELS).exchange(&code, json!({})).await.outcome(), refused(400, "invalid_grant"));
    assert_eq!(on(HOTELS).refresh(&tokens).await.outcome(), refused(400, "invalid_grant"));
}

#[tokio::test]
async fn the_token_endpoint_takes_60_requests_a_minute() {
    let app = start(with_sign_in()).await;
    let post = async || app.anonymous().form("/oauth/token", &json!({})).await;
    for _ in 0..60 {
        assert_eq!(post().await.status, 401);
    }
    app.advance(59);
    let limited = post().await;
    assert_eq!((limited.status, limited.header("retry-after")), (429, "1"));
    app.advance(1);
    assert_eq!(post().await.status, 401);
}

#[tokio::test]
async fn a_replay_does_not_bring_a_revoked_access_token_back() {
    let app = start(with_sign_in()).await;
    let client = app.oauth_client().await;
    let tokens = client.tokens(&mut app.signed_in(EMAIL).await).await;
    let renewed = client.refresh(&tokens).await.json();
    client.revoke(&renewed["access_token"]).await;
    assert_eq!(client.refresh(&tokens).await.json(), renewed);
    assert!(!client.is_admitted(&renewed).await);
}
