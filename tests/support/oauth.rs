//! An MCP client's side of OAuth. Each step takes `changes` to its usual parameters, where null leaves one out.

use super::{Browser, Client, Response, TestApp, encoded, merged};
use serde_json::{Value, json};

pub const REDIRECT_URI: &str = "https://client.example/callback";
/// The pair in RFC 7636, appendix B.
const VERIFIER: &str = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
const CHALLENGE: &str = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

#[derive(Clone)]
pub struct OAuthClient<'a> {
    pub http: Client<'a>,
    pub id: Value,
}

impl<'a> Client<'a> {
    pub async fn register(&self, changes: Value) -> Response {
        let metadata = merged(json!({ "client_name": "Example", "redirect_uris": [REDIRECT_URI] }), changes);
        self.send("POST", "/oauth/register", metadata.to_string()).await
    }

    pub async fn registered(self, changes: Value) -> OAuthClient<'a> {
        let response = self.register(changes).await;
        assert_eq!(response.status, 201, "{response:?}");
        OAuthClient { id: response.json()["client_id"].clone(), http: self }
    }
}

impl TestApp {
    pub async fn oauth_client(&self) -> OAuthClient<'_> {
        self.anonymous().registered(json!({})).await
    }

    /// A caller with an access token for this account.
    pub async fn authorized(&self, email: &str) -> Client<'_> {
        let tokens = self.oauth_client().await.tokens(&mut self.signed_in(email).await).await;
        self.anonymous().bearer(&tokens["access_token"])
    }
}

impl OAuthClient<'_> {
    /// The same client, talking to another instance.
    pub fn through<'b>(&self, app: &'b TestApp) -> OAuthClient<'b> {
        OAuthClient { http: app.anonymous(), id: self.id.clone() }
    }

    /// The authorization request.
    pub async fn ask(&self, browser: &mut Browser<'_>, changes: Value) -> Response {
        browser.get(&format!("/connect/authorize?{}", self.query(changes))).await
    }

    /// Opens the consent page and presses a button.
    pub async fn decide(&self, browser: &mut Browser<'_>, decision: &str, changes: Value) -> Response {
        self.ask(browser, changes.clone()).await.assert_shows(200, "Approve");
        browser.post("/connect/authorize", json!({ "request": self.query(changes), "decision": decision })).await
    }

    pub async fn code(&self, browser: &mut Browser<'_>, changes: Value) -> Value {
        self.decide(browser, "approve", changes).await.redirected_with()["code"].clone()
    }

    pub async fn exchange(&self, code: &Value, changes: Value) -> Response {
        let usual = json!({
            "grant_type": "authorization_code",
            "client_id": self.id,
            "code": code,
            "code_verifier": VERIFIER,
            "redirect_uri": REDIRECT_URI,
        });
        self.http.form("/oauth/token", &merged(usual, changes)).await
    }

    pub async fn tokens(&self, browser: &mut Browser<'_>) -> Value {
        let response = self.exchange(&self.code(browser, json!({})).await, json!({})).await;
        assert_eq!(response.status, 200, "{response:?}");
        response.json()
    }

    pub async fn refresh(&self, tokens: &Value) -> Response {
        let fields =
            json!({ "grant_type": "refresh_token", "client_id": self.id, "refresh_token": tokens["refresh_token"] });
        self.http.form("/oauth/token", &fields).await
    }

    pub async fn revoke(&self, token: &Value) -> Response {
        self.http.form("/oauth/revoke", &json!({ "client_id": self.id, "token": token })).await
    }

    /// Whether `/mcp/oauth` takes the access token.
    pub async fn is_admitted(&self, tokens: &Value) -> bool {
        let caller = self.http.clone().bearer(&tokens["access_token"]).at("/mcp/oauth");
        let response = caller.post(&super::request("ping", json!({}))).await;
        assert!([200, 401].contains(&response.status), "{response:?}");
        response.status == 200
    }

    pub fn query(&self, changes: Value) -> String {
        let usual = json!({
            "client_id": self.id,
            "redirect_uri": REDIRECT_URI,
            "response_type": "code",
            "code_challenge": CHALLENGE,
            "code_challenge_method": "S256",
        });
        encoded(&merged(usual, changes))
    }
}
