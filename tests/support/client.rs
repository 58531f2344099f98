//! One caller of the server.

use super::{Reply, TestApp};
use axum::{
    body::{Body, Bytes},
    http::{self, HeaderMap, HeaderName},
};
use serde_json::{Value, json};

pub fn request(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params })
}

pub fn tool_call(tool: &str, arguments: Value) -> Value {
    request("tools/call", json!({ "name": tool, "arguments": arguments }))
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
        self.app.audited(tool, async { self.post(&tool_call(tool, arguments)).await.json() }).await
    }

    /// The whole JSON-RPC response.
    pub async fn rpc(&self, method: &str, params: Value) -> Value {
        self.post(&request(method, params)).await.json()
    }

    pub async fn post(&self, message: &Value) -> Response {
        self.send("POST", &self.endpoint, message.to_string()).await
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
