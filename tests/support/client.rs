//! One caller of the server.

use super::{Reply, TestApp, audit::assert_fits_its_types};
use axum::{
    body::{Body, Bytes},
    http::{self, HeaderMap, HeaderName},
};
use reqwest::Url;
use serde_json::{Value, json};

pub fn request(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params })
}

pub fn tool_call(tool: &str, arguments: Value) -> Value {
    request("tools/call", json!({ "name": tool, "arguments": arguments }))
}

/// An object's fields as a query, less those that are null.
pub fn encoded(fields: &Value) -> String {
    let present = fields.as_object().unwrap().iter().filter(|(_, value)| !value.is_null());
    let pairs = present.map(|(name, value)| (name, value.as_str().unwrap()));
    Url::parse_with_params("http://localhost", pairs).unwrap().query().unwrap_or_default().into()
}

#[derive(Clone)]
pub struct Client<'a> {
    app: &'a TestApp,
    headers: HeaderMap,
    endpoint: String,
}

impl<'a> Client<'a> {
    pub(super) fn new(app: &'a TestApp) -> Self {
        Self { app, headers: HeaderMap::new(), endpoint: "/mcp".into() }
            .header("content-type", "application/json")
            .header("accept", "application/json, text/event-stream")
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.insert(name.parse::<HeaderName>().unwrap(), value.parse().unwrap());
        self
    }

    /// Asks for this origin's host.
    pub fn on(self, origin: &str) -> Self {
        self.header("host", origin.trim_start_matches("https://"))
    }

    pub fn bearer(self, token: &Value) -> Self {
        self.header("authorization", &format!("Bearer {}", token.as_str().unwrap()))
    }

    pub fn without(mut self, header: &str) -> Self {
        self.headers.remove(header);
        self
    }

    /// The path and query that MCP messages go to, in place of `/mcp`.
    pub fn at(self, endpoint: &str) -> Self {
        Self { endpoint: endpoint.into(), ..self }
    }

    /// Calls a tool, with the checks of [`TestApp::audited`].
    pub async fn call(&self, tool: &str, arguments: Value) -> Reply {
        // The upstream's own rows are not ours to describe.
        let has_our_rows = !arguments.to_string().to_lowercase().contains("verbose");
        let reply = self.app.audited(tool, async { self.post(&tool_call(tool, arguments)).await.json() }).await;
        if has_our_rows {
            assert_fits_its_types(&reply);
        }
        reply
    }

    /// The whole JSON-RPC response.
    pub async fn rpc(&self, method: &str, params: Value) -> Value {
        self.post(&request(method, params)).await.json()
    }

    pub async fn post(&self, message: &Value) -> Response {
        self.send("POST", &self.endpoint, message.to_string()).await
    }

    /// Posts an object's fields as a form, less those that are null.
    pub async fn form(&self, path: &str, fields: &Value) -> Response {
        let client = self.clone().header("content-type", "application/x-www-form-urlencoded");
        client.send("POST", path, encoded(fields)).await
    }

    pub async fn get(&self, path: &str) -> Response {
        self.send("GET", path, "").await
    }

    pub async fn send(&self, method: &str, path: &str, body: impl Into<Bytes>) -> Response {
        let (head, body) = self.open(method, path, body).await.into_parts();
        let text = String::from_utf8(axum::body::to_bytes(body, usize::MAX).await.unwrap().into()).unwrap();
        Response { status: head.status.as_u16(), headers: head.headers, text }
    }

    /// Returns with the headers. Dropping the body hangs up.
    pub async fn open(&self, method: &str, path: &str, body: impl Into<Bytes>) -> http::Response<Body> {
        let request = http::Request::builder().method(method).uri(format!("{}{path}", self.app.url));
        let mut request = request.body(body.into()).unwrap();
        *request.headers_mut() = self.headers.clone();
        self.app.send(request).await
    }
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Response {
    /// Empty when it is absent.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// The parameters of the URL that it redirects to.
    #[track_caller]
    pub fn redirected_with(&self) -> Value {
        let Ok(url) = Url::parse(self.header("location")) else { panic!("not a redirect: {self:?}") };
        url.query_pairs().collect()
    }

    /// The status, and the OAuth error's code if there is one.
    pub fn outcome(&self) -> (u16, String) {
        let body: Value = serde_json::from_str(&self.text).unwrap_or_default();
        (self.status, body["error"].as_str().unwrap_or_default().into())
    }

    #[track_caller]
    pub fn assert_shows(&self, status: u16, phrase: &str) {
        let shown = self.text.split("</style>").last().unwrap();
        assert!(self.status == status && shown.contains(phrase), "no {phrase:?} in a {}: {shown}", self.status);
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.header("content-type"), "application/json", "{self:?}");
        serde_json::from_str(&self.text).unwrap()
    }

    /// The messages of an event stream.
    #[track_caller]
    pub fn events(&self) -> Vec<Value> {
        assert_eq!(self.header("content-type"), "text/event-stream", "{self:?}");
        let data = self.text.lines().filter_map(|line| line.strip_prefix("data:"));
        data.map(|json| serde_json::from_str(json).unwrap()).collect()
    }
}
