//! Reads an HTTP body, or a line of standard input, into JSON-RPC messages.

use super::{
    Fault,
    revision::{Era, era_of},
};
use axum::http::HeaderMap;
use serde_json::Value;

pub const MOST_BODY_BYTES: usize = 256 * 1024;
const LONGEST_BATCH: usize = 20;
/// A request is held until its call ends, and a parsed value takes dozens of times its text.
const MOST_VALUES: usize = 2000;

pub struct Envelope {
    pub messages: Vec<Message>,
    pub is_batch: bool,
}

pub enum Message {
    Request(Request),
    /// `notifications/cancelled`, which is not answered. A missing id is null, which no request has.
    Cancellation {
        request_id: Value,
    },
    /// Any other notification, or a client's response. Neither is answered.
    Notice,
    Invalid {
        id: Value,
        fault: Fault,
    },
}

pub struct Request {
    pub method: String,
    pub params: Value,
    pub id: Value,
    pub(super) era: Era,
}

impl Envelope {
    pub fn parse(body: &[u8], headers: Option<&HeaderMap>) -> Result<Self, Fault> {
        let json = serde_json::from_slice(body)
            .map_err(|error| Fault::bad_request(Fault::PARSE, format!("The body is not UTF-8 JSON: {error}.")))?;
        if count_values(&json) > MOST_VALUES {
            let message = format!("A body holds at most {MOST_VALUES} JSON values.");
            return Err(Fault::bad_request(Fault::INVALID_REQUEST, message));
        }
        match json {
            Value::Array(batch) if (1..=LONGEST_BATCH).contains(&batch.len()) => Ok(Self {
                messages: batch.into_iter().map(|one| Message::read(one, headers, true)).collect(),
                is_batch: true,
            }),
            Value::Array(batch) => {
                let message = format!("A batch holds 1 to {LONGEST_BATCH} messages, not {}.", batch.len());
                Err(Fault::bad_request(Fault::INVALID_REQUEST, message))
            }
            one => Ok(Self { messages: vec![Message::read(one, headers, false)], is_batch: false }),
        }
    }

    pub fn only_cancels(&self) -> bool {
        self.messages.iter().all(|message| matches!(message, Message::Cancellation { .. }))
    }

    /// A batch gets no progress.
    pub fn progress_token(&self) -> Option<&Value> {
        let token = &self.requests().next()?.params["_meta"]["progressToken"];
        (!self.is_batch && (token.is_string() || token.is_number())).then_some(token)
    }

    pub fn requests(&self) -> impl Iterator<Item = &Request> {
        self.messages
            .iter()
            .filter_map(|message| if let Message::Request(request) = message { Some(request) } else { None })
    }
}

/// The parser has already bounded the depth.
fn count_values(json: &Value) -> usize {
    1 + match json {
        Value::Array(items) => items.iter().map(count_values).sum(),
        Value::Object(fields) => fields.values().map(count_values).sum(),
        _ => 0,
    }
}

impl Message {
    fn read(json: Value, headers: Option<&HeaderMap>, in_batch: bool) -> Self {
        let invalid = |id, message| Self::Invalid { id, fault: Fault::bad_request(Fault::INVALID_REQUEST, message) };
        let Value::Object(mut fields) = json else { return invalid(Value::Null, "A message must be a JSON object.") };
        let id = match fields.remove("id") {
            Some(id) if !(id.is_string() || id.is_i64() || id.is_u64()) => {
                return invalid(Value::Null, "id must be a string or an integer.");
            }
            id => id,
        };
        if fields.get("jsonrpc").is_none_or(|version| version != "2.0") {
            return invalid(id.unwrap_or_default(), "jsonrpc must be \"2.0\".");
        }
        let (id, method) = match (id, fields.remove("method")) {
            (Some(id), Some(Value::String(method))) => (id, method),
            (None, Some(Value::String(method))) if method == "notifications/cancelled" => {
                let params = fields.remove("params").unwrap_or_default();
                return Self::Cancellation { request_id: params["requestId"].clone() };
            }
            (None, Some(Value::String(_))) => return Self::Notice,
            (Some(_), None) if fields.contains_key("result") || fields.contains_key("error") => return Self::Notice,
            (id, _) => return invalid(id.unwrap_or_default(), "method must be a string."),
        };
        let params = fields.remove("params").unwrap_or_default();
        if !(params.is_object() || params.is_null()) {
            return invalid(id, "params must be an object.");
        }
        match era_of(&method, &params, headers) {
            Ok(era) if in_batch && (era == Era::Modern || method == "initialize") => {
                invalid(id, "This request cannot be part of a batch.")
            }
            Ok(era) => Self::Request(Request { method, params, id, era }),
            Err(fault) => Self::Invalid { id, fault },
        }
    }
}

impl Request {
    pub fn calls_tool(&self) -> bool {
        self.method == "tools/call"
    }
}
