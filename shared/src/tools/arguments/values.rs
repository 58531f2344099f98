//! What can be said of a JSON value whatever its argument: whether it is empty, and how to quote it.

use crate::text::excerpt;
use serde_json::Value;

pub fn is_unset(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => ["", "null", "[]"].iter().any(|unset| text.trim().eq_ignore_ascii_case(unset)),
        Value::Array(items) => items.iter().all(is_unset),
        Value::Object(fields) => fields.is_empty(),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

/// 0 or false, also as text. `[0]` is not: among weekdays it would be a filter, dropped in silence.
pub fn is_zero_or_false(value: &Value) -> bool {
    match value {
        Value::Bool(flag) => !flag,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(text) => text.trim().parse() == Ok(0.0) || text.trim().eq_ignore_ascii_case("false"),
        Value::Null | Value::Array(_) | Value::Object(_) => false,
    }
}

pub fn quote(value: &Value) -> String {
    excerpt(&value.to_string(), 80)
}
