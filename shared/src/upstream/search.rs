//! What every kind of request has in common.

use super::{Failure, Response};
use serde_json::{Map, Value};

/// One billed request, and how to read its answer.
pub trait Search: Send + Sync {
    type Answer: Send;

    fn path(&self) -> &'static str;

    fn body(&self) -> Map<String, Value>;

    fn read(&self, response: &Response) -> Result<Self::Answer, Failure>;

    /// Whether the answer is something that the caller could be shown if time ran out.
    fn has_rows(answer: &Self::Answer) -> bool;
}

/// A request body from a JSON object. Unset fields are left out, because the upstream refuses (and bills) nulls.
pub(super) fn body_of(fields: Value) -> Map<String, Value> {
    let Value::Object(mut fields) = fields else { return Map::new() };
    fields.retain(|_, value| !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty()));
    fields
}
