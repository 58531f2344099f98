//! When `/mcp` answers 401, and the documents that a client then reads.

use super::*;
use crate::support::{ORIGIN, assert_has, request, tool_call};
use serde_json::Value;

const PRM: &str = "/.well-known/oauth-protected-resource";
const SERVER: &str = "/.well-known/oauth-authorization-server";

fn spending() -> Value {
    tool_call(ONE_WAY, one_day(json!({})))
}

#[tokio::test]
async fn mcp_challenges_only_what_spends_and_mcp_oauth_everything() {
    let app = start(with_sign_in()).await;
    let (open, strict) = (app.anonymous(), app.anonymous().at("/mcp/oauth"));
    for method in ["initialize", "ping", "tools/list", "prompts/list", "resources/list", "resources/templates/list"] {
        let message = request(method, json!({}));
        assert_eq!([open.post(&message).await.status, strict.post(&message).await.status], [200, 401], "{method}");
    }
    assert_eq!([open.get("/mcp").await.status, open.get("/mcp/oauth").await.status], [405, 401]);
    assert_eq!(open.post(&json!([request("ping", json!({})), spending()])).await.status, 401);

    for (caller, path) in [(open, "/mcp"), (strict, "/mcp/oauth")] {
        let caller = caller.header("origin", "https://client.example");
        let challenge = caller.post(&spending()).await;
        let expected = format!("Bearer resource_metadata=\"{ORIGIN}{PRM}{path}\", scope=\"flightpowers:search\"");
        assert_eq!(challenge.header("www-authenticate"), expected);
        assert!(challenge.header("access-control-expose-headers").contains("www-authenticate"));
        challenge.assert_shows(401, &format!("{ORIGIN}/connect"));
        let preflight = caller.header("access-control-request-method", "POST").send("OPTIONS", path, "").await;
        assert_eq!((preflight.status, preflight.header("access-control-allow-origin")), (200, "*"));
        assert_eq!(search(&app.client().at(path)).await.status(), "ok");
    }
    assert_eq!(app.upstream.counts().received, 2);
}

#[tokio::test]
async fn an_access_token_counts_only_live_and_in_a_header() {
    let app = start(with_sign_in()).await;
    let mut browser = app.signed_in(EMAIL).await;
    let tokens = app.oauth_client().await.tokens(&mut browser).await;
    let caller = app.anonymous().bearer(&tokens["access_token"]);
    search(&caller).await.assert_says(&["no key yet", "/connect"]);
    browser.save_key(OWN_KEY).await;
    assert_eq!((search(&caller).await.status(), last_key_sent(&app)), ("ok", OWN_KEY.into()));
    assert_eq!(app.log()[1]["credential_source"], "store:oauth");
    app.upstream.clear_record();

    let token = tokens["access_token"].as_str().unwrap();
    for name in ["access_token", "rapidapi_key"] {
        assert_eq!(app.anonymous().at(&format!("/mcp?{name}={token}")).post(&spending()).await.status, 401);
    }
    for endpoint in ["/mcp", "/mcp/oauth"] {
        let in_url = app.anonymous().at(&format!("{endpoint}?fp_token={token}"));
        assert_eq!(search(&in_url).await["reason"], "disconnected_key");
    }
    let as_access_token = app.anonymous().bearer(&tokens["refresh_token"]).post(&spending()).await;
    app.advance(3600);
    let listing = request("tools/list", json!({}));
    for dead in [as_access_token, caller.post(&spending()).await, caller.post(&listing).await] {
        assert_eq!(dead.outcome(), refused(401, "invalid_token"));
        assert!(dead.header("www-authenticate").contains("error=\"invalid_token\""));
    }
    assert_eq!(app.upstream.counts().received, 0);
}

#[tokio::test]
async fn a_client_secret_or_a_code_sent_as_a_key_is_refused_and_never_forwarded() {
    let app = start(with_sign_in()).await;
    let mut browser = app.signed_in(EMAIL).await;
    let issued = app.anonymous().register(json!({ "token_endpoint_auth_method": "client_secret_post" })).await.json();
    let code = app.oauth_client().await.code(&mut browser, json!({})).await;
    for ours in [&issued["client_secret"], &code] {
        let text = ours.as_str().unwrap();
        let callers = [
            app.with_key(text),
            app.anonymous().bearer(ours),
            app.anonymous().header("x-rapidapi-key-booking", text),
            app.anonymous().at(&format!("/mcp?rapidapi_key={text}")),
            app.anonymous().at(&format!("/mcp?config.apiKey={text}")),
        ];
        for caller in callers {
            caller.post(&spending()).await.assert_shows(401, "sign-in or a RapidAPI key");
        }
        browser.save_key(text).await;
    }
    assert_eq!(app.db().sql("SELECT count(sealed_key) FROM accounts"), "0");
    assert_eq!(app.upstream.counts().received, 0);
}

#[tokio::test]
async fn without_require_auth_a_keyless_call_is_told_how_to_get_a_key() {
    let app = start(with_sign_in().var("MCP_REQUIRE_AUTH", "off")).await;
    let connect_url = format!("{ORIGIN}/connect");
    assert_has(&*search(&app.anonymous()).await, json!({ "needs_api_key": true, "connect_url": connect_url }));
    assert_eq!(app.anonymous().at("/mcp/oauth").post(&spending()).await.status, 401);
}

#[tokio::test]
async fn without_oauth_only_connect_urls_remain() {
    let app = start(with_allowance(with_sign_in()).var("MCP_OAUTH", "off")).await;
    let stranger = app.anonymous();
    assert_eq!(search(&stranger).await["needs_api_key"], true);
    for path in [PRM, SERVER, "/connect/authorize"] {
        assert_eq!(stranger.get(path).await.status, 404, "{path}");
    }
    for path in ["/mcp/oauth", "/oauth/token", "/oauth/register", "/oauth/revoke"] {
        assert_eq!(stranger.send("POST", path, "{}").await.status, 404, "{path}");
    }
    let health = json!({ "connect_enabled": true, "oauth_enabled": false, "trial_enabled": false });
    assert_has(&stranger.get("/health").await.json(), health);
    let endpoint = app.signed_in(EMAIL).await.connect(OWN_KEY).await;
    assert_eq!(search(&stranger.at(&endpoint)).await.status(), "ok");
}

#[tokio::test]
async fn metadata_names_the_endpoint_asked_for_and_the_products_issuer() {
    let app = start(with_products()).await;
    let alias = "https://air.example";
    for (asked, origin, issuer) in [(alias, alias, FLIGHTS), (HOTELS, HOTELS, HOTELS), ("x.example", ORIGIN, ORIGIN)] {
        let client = app.anonymous().on(asked).header("origin", "https://client.example");
        for (suffix, path) in [("", "/mcp"), ("/mcp", "/mcp"), ("/mcp/oauth", "/mcp/oauth")] {
            let resource = client.get(&format!("{PRM}{suffix}")).await;
            let expected = json!({ "resource": format!("{origin}{path}"), "authorization_servers": [issuer] });
            assert_has(&resource.json(), expected);
            assert_eq!(resource.header("access-control-allow-origin"), "*");
            let expected = json!({
                "issuer": issuer,
                "authorization_endpoint": format!("{issuer}/connect/authorize"),
                "token_endpoint": format!("{issuer}/oauth/token"),
                "registration_endpoint": format!("{issuer}/oauth/register"),
                "revocation_endpoint": format!("{issuer}/oauth/revoke"),
                "code_challenge_methods_supported": ["S256"],
                "client_id_metadata_document_supported": true,
                "authorization_response_iss_parameter_supported": true,
            });
            assert_has(&client.get(&format!("{SERVER}{suffix}")).await.json(), expected);
        }
    }
}

#[tokio::test]
async fn a_local_server_goes_by_either_name_and_two_promises_can_be_withdrawn() {
    let builder = with_sign_in().var("MCP_OAUTH_CLIENT_DOCUMENTS", "off").var("MCP_OAUTH_ADVERTISE_ISS", "off");
    let app = start(builder.var("MCP_PUBLIC_URL", "http://127.0.0.1:8000/mcp")).await;
    let client = app.anonymous().header("host", "localhost:8000");
    assert_eq!(
        client.get("/.well-known/oauth-protected-resource/mcp").await.json()["resource"],
        "http://localhost:8000/mcp"
    );
    let server = client.get("/.well-known/oauth-authorization-server").await.json();
    let promises = ["client_id_metadata_document_supported", "authorization_response_iss_parameter_supported"];
    assert!(promises.iter().all(|promise| server[promise] == false), "{server}");
}
