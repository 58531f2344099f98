//! JSON-RPC errors, each with its HTTP status.

use axum::http::StatusCode;
use serde_json::{Value, json};

#[derive(Clone, Debug)]
pub struct Fault {
    pub status: StatusCode,
    code: i32,
    message: String,
    data: Option<Value>,
}

impl Fault {
    pub(super) const PARSE: i32 = -32700;
    pub(super) const INVALID_REQUEST: i32 = -32600;
    pub(super) const UNKNOWN_METHOD: i32 = -32601;
    pub(super) const INVALID_PARAMS: i32 = -32602;
    pub(super) const INTERNAL: i32 = -32603;
    pub(super) const LEGACY_UNKNOWN_RESOURCE: i32 = -32002;
    pub(super) const HEADER_MISMATCH: i32 = -32020;
    pub(super) const UNKNOWN_VERSION: i32 = -32022;

    pub(super) fn new(status: StatusCode, code: i32, message: impl Into<String>) -> Self {
        Self { status, code, message: message.into(), data: None }
    }

    pub(super) fn bad_request(code: i32, message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, code, message)
    }

    /// A refusal by the HTTP layer, in the shape that MCP clients can show.
    pub fn http(status: StatusCode, message: impl Into<String>) -> Self {
        Self::new(status, if status.is_server_error() { Self::INTERNAL } else { Self::INVALID_REQUEST }, message)
    }

    pub(super) fn with_data(self, data: Value) -> Self {
        Self { data: Some(data), ..self }
    }

    pub fn to_json(&self, id: &Value) -> String {
        let mut error = json!({ "code": self.code, "message": self.message });
        if let Some(data) = &self.data {
            error["data"] = data.clone();
        }
        json!({ "jsonrpc": "2.0", "id": id, "error": error }).to_string()
    }
}
