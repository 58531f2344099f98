//! Dynamic client registration, its limits, and the sweep.

use super::*;
use crate::support::{assert_has, oauth::OAuthClient};
use base64::{Engine, prelude::BASE64_STANDARD};
use futures_util::future::join_all;

const PER_ADDRESS: &str = "MCP_OAUTH_DCR_MAX_PER_IP_PER_DAY";

async fn status(caller: &Client<'_>) -> u16 {
    caller.register(json!({})).await.status
}

#[tokio::test]
async fn unknown_grants_and_fields_are_ignored() {
    let app = start(with_sign_in()).await;
    let grants = ["authorization_code", "urn:ietf:params:oauth:grant-type:device_code"];
    let metadata =
        json!({ "grant_types": grants, "application_type": "web", "client_id": "mine", "client_name": null });
    let issued = app.anonymous().register(metadata).await.json();
    let expected = json!({
        "grant_types": ["authorization_code", "refresh_token"],
        "client_name": "An unnamed client",
    });
    assert_has(&issued, expected);
    assert!(issued["client_id"].as_str().unwrap().starts_with("fpcd_"));
    let odd = app.anonymous().register(json!({ "client_name": format!("a\0b\n{}", "é".repeat(500)) })).await;
    assert!(odd.status == 201 && odd.text.len() < 700, "{odd:?}");
}

#[tokio::test]
async fn with_no_method_named_a_secret_is_issued_and_may_be_left_out() {
    let app = start(with_sign_in()).await;
    let public = app.anonymous().register(json!({ "token_endpoint_auth_method": "none" })).await.json();
    assert_has(&public, json!({ "token_endpoint_auth_method": "none", "client_secret": null }));
    let issued = app.anonymous().register(json!({})).await.json();
    assert_has(&issued, json!({ "token_endpoint_auth_method": "client_secret_basic", "client_secret_expires_at": 0 }));

    let mut browser = app.signed_in(EMAIL).await;
    let plain = OAuthClient { http: app.anonymous(), id: issued["client_id"].clone() };
    let sending = |secret: &str| {
        let pair = BASE64_STANDARD.encode(format!("{}:{secret}", plain.id.as_str().unwrap()));
        OAuthClient { http: app.anonymous().header("authorization", &format!("Basic {pair}")), ..plain.clone() }
    };
    for client in [sending(issued["client_secret"].as_str().unwrap()), sending(""), plain.clone()] {
        let tokens = client.tokens(&mut browser).await;
        assert!(plain.is_admitted(&client.refresh(&tokens).await.json()).await);
    }

    let code = plain.code(&mut browser, json!({})).await;
    assert_eq!(sending("fps_wrong").exchange(&code, json!({})).await.outcome(), refused(401, "invalid_client"));
    let without_pkce = plain.exchange(&code, json!({ "code_verifier": null })).await;
    assert_eq!(without_pkce.outcome(), refused(400, "invalid_request"));
}

#[tokio::test]
async fn unsafe_or_malformed_metadata_is_refused() {
    let app = start(with_sign_in()).await;
    let uris = [
        "http://client.example/callback",
        "http://localhost.client.example/callback",
        "https://client.example/callback#part",
        "https://user@client.example/callback",
        "JavaScript:alert(1)",
        "java\tscript:alert(1)",
        "data:text/html,x",
        "file:///callback",
        "/callback",
    ];
    let lists = uris.map(|uri| vec!["https://client.example/", uri]).into_iter().chain([vec![], vec!["a:b"; 11]]);
    let cases = lists.map(|uris| (json!({ "redirect_uris": uris }), "invalid_redirect_uri")).chain([
        (json!({ "redirect_uris": "https://client.example/" }), "invalid_client_metadata"),
        (json!({ "token_endpoint_auth_method": "private_key_jwt" }), "invalid_client_metadata"),
    ]);
    for (changes, error) in cases {
        assert_eq!(app.anonymous().register(changes.clone()).await.outcome(), refused(400, error), "{changes}");
        app.advance(600);
    }
    assert_eq!(app.anonymous().register(json!({ "padding": "x".repeat(17_000) })).await.status, 413);
}

#[tokio::test]
async fn a_burst_is_ten_in_ten_minutes_whatever_an_untrusted_header_says() {
    let app = start(with_sign_in()).await;
    for number in 0..10 {
        assert_eq!(status(&app.anonymous().header("x-real-ip", &format!("203.0.113.{number}"))).await, 201);
    }
    let limited = app.anonymous().header("x-forwarded-for", "203.0.113.99").register(json!({})).await;
    assert_eq!((limited.status, limited.header("retry-after")), (429, "600"));
    app.advance(600);
    assert_eq!(status(&app.anonymous()).await, 201);
}

#[tokio::test]
async fn daily_caps_hold_across_instances_under_a_race() {
    let app = start(with_sign_in().var(PER_ADDRESS, 3).var("MCP_OAUTH_DCR_MAX_PER_DAY", 4).var("TRUST_PROXY", 1)).await;
    let apps = [&app, &app.sibling().start().await];
    let accepted = async |address| {
        let callers: Vec<_> = (0..8).map(|turn| apps[turn % 2].anonymous().header("x-real-ip", address)).collect();
        join_all(callers.iter().map(status)).await.into_iter().filter(|status| *status == 201).count()
    };
    assert_eq!([accepted("203.0.113.1").await, accepted("203.0.113.2").await], [3, 1]);
    apps.iter().for_each(|app| app.advance(DAY));
    assert_eq!(accepted("203.0.113.1").await, 3);
}

#[tokio::test]
async fn behind_a_proxy_the_caller_is_the_last_public_hop_or_its_ipv6_network() {
    let app = start(with_sign_in().var(PER_ADDRESS, 1).var("TRUST_PROXY", "on")).await;
    let cases = [
        ("x-forwarded-for", "203.0.113.1", 201),
        ("x-forwarded-for", "198.51.100.7, 203.0.113.1, 10.0.0.1", 429),
        ("x-real-ip", "::ffff:203.0.113.1", 429),
        ("x-forwarded-for", "203.0.113.1, 203.0.113.2", 201),
        ("x-real-ip", "2001:db8:0:1::1", 201),
        ("x-real-ip", "2001:db8:0:1::2", 429),
        ("x-real-ip", "2001:db8:0:2::1", 201),
        // Unknown callers must not use up one another's day.
        ("x-forwarded-for", "unknown", 201),
        ("x-forwarded-for", "unknown", 201),
    ];
    for (name, value, expected) in cases {
        assert_eq!(status(&app.anonymous().header(name, value)).await, expected, "{name}: {value}");
    }
}

#[tokio::test]
async fn the_sweep_deletes_what_has_expired_and_nothing_else() {
    let app = start(with_allowance(with_sign_in())).await;
    let (client, _abandoned, mut browser) =
        (app.oauth_client().await, app.oauth_client().await, app.signed_in(EMAIL).await);
    let tokens = client.tokens(&mut browser).await;
    client.code(&mut browser, json!({})).await;
    search(&app.anonymous().bearer(&tokens["access_token"])).await;
    browser.connect(OWN_KEY).await;

    let tables = [
        "oauth_codes",
        "oauth_tokens",
        "oauth_grants",
        "oauth_clients WHERE created_at < '2027-01-05'",
        "oauth_clients WHERE created_at < '2027-01-05' AND address_hash IS NOT NULL",
        "allowance_usage",
        "connect_tokens",
        "accounts",
    ];
    let counts = format!("SELECT {}", tables.map(|table| format!("(SELECT count(*) FROM {table})")).join(", "));
    assert_eq!(app.db().sql(&counts), "1|2|1|2|2|2|1|1");
    for (days, left) in
        [(2, "0|1|1|2|0|2|1|1"), (6, "0|1|1|1|0|2|1|1"), (28, "0|0|0|1|0|0|1|1"), (54, "0|0|0|1|0|0|0|1")]
    {
        app.advance(days * DAY);
        app.oauth_client().await;
        eventually(async || app.db().sql(&counts) == left).await;
    }
}
