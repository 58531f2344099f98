//! A person at the `/connect` pages: a cookie jar that follows no redirect by itself.

use super::{Client, ORIGIN, Response, TestApp, encoded, merged};
use axum::{body::Bytes, http::Request};
use itertools::Itertools;
use serde_json::{Value, json};
use shared::upstream::{HttpWire, Wire};
use std::collections::BTreeMap;

#[derive(Clone)]
pub struct Browser<'a> {
    pub client: Client<'a>,
    pub cookies: BTreeMap<String, String>,
    /// From the last page that had a form.
    pub csrf: String,
    origin: String,
}

impl TestApp {
    pub fn browser(&self) -> Browser<'_> {
        self.browser_on(ORIGIN)
    }

    pub fn browser_on(&self, origin: &str) -> Browser<'_> {
        let client = self.anonymous().on(origin).header("origin", origin);
        Browser { client, cookies: BTreeMap::new(), csrf: String::new(), origin: origin.into() }
    }

    pub async fn signed_in(&self, email: &str) -> Browser<'_> {
        self.browser().signed_in(email).await
    }
}

impl<'a> Browser<'a> {
    pub async fn get(&mut self, url: &str) -> Response {
        let response = self.with_cookies().get(url.trim_prefix(&self.origin)).await;
        self.noting(response)
    }

    /// With the page's `csrf`, unless `fields` has its own.
    pub async fn post(&mut self, path: &str, fields: Value) -> Response {
        let response = self.with_cookies().form(path, &merged(json!({ "csrf": self.csrf }), fields)).await;
        self.noting(response)
    }

    /// Signs in at the Google stand-in, which `sent` redirects to. Returns the URL that it sends the browser back to.
    pub async fn at_google(&self, sent: &Response, email: &str, claims: Value) -> String {
        assert!(sent.header("location").starts_with("http://127.0.0.1:"), "not sent to Google: {sent:?}");
        let answer = encoded(&json!({ "email": email, "claims": claims.to_string() }));
        let request = Request::get(format!("{}&{answer}", sent.header("location"))).body(Bytes::new()).unwrap();
        HttpWire.send(request).await.unwrap().headers()["location"].to_str().unwrap().into()
    }

    /// Returns the callback's response. `claims` are put over those of Google's ID token.
    pub async fn sign_in_with(&mut self, email: &str, claims: Value) -> Response {
        let sent = self.get("/connect/start").await;
        self.get(&self.at_google(&sent, email, claims).await).await
    }

    pub async fn signed_in(mut self, email: &str) -> Self {
        let back = self.sign_in_with(email, json!({})).await;
        self.get(back.header("location")).await.assert_shows(200, "Signed in as");
        self
    }

    pub async fn save_key(&mut self, key: &str) -> Response {
        self.post("/connect/save", json!({ "rapidapi_key": key })).await
    }

    /// Saves the key, and returns the path and query of a connect URL for it.
    pub async fn connect(&mut self, key: &str) -> String {
        assert_eq!(self.save_key(key).await.header("location"), "/connect");
        self.post("/connect/reveal", json!({})).await;
        let page = self.get("/connect").await;
        format!("/mcp?fp_token={}", between(&page.text, "/mcp?fp_token=", "<").expect("a connect URL"))
    }

    /// Confirms Disconnect, and returns the page that follows.
    pub async fn disconnect(&mut self) -> Response {
        let done = self.post("/connect/disconnect", json!({ "confirmed": "yes" })).await;
        self.get(done.header("location")).await
    }

    fn with_cookies(&self) -> Client<'a> {
        let cookies = self.cookies.iter().map(|(name, value)| format!("{name}={value}")).join("; ");
        self.client.clone().header("cookie", &cookies)
    }

    fn noting(&mut self, response: Response) -> Response {
        for line in response.headers.get_all("set-cookie") {
            let (name, value) = line.to_str().unwrap().split(';').next().unwrap().split_once('=').unwrap();
            self.cookies.insert(name.into(), value.into());
        }
        self.cookies.retain(|_, value| !value.is_empty());
        if let Some(csrf) = between(&response.text, "name=\"csrf\" value=\"", "\"") {
            self.csrf = csrf.into();
        }
        response
    }
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
