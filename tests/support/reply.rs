//! A tool's reply, and short ways to state what JSON should hold.

use serde_json::Value;
use std::ops::Deref;

/// Indexes as its JSON.
#[derive(Debug)]
pub struct Reply {
    json: Value,
    pub text: String,
    pub is_error: bool,
}

impl Deref for Reply {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.json
    }
}

impl Reply {
    pub(super) fn new(text: &str, is_error: bool) -> Self {
        Self { json: serde_json::from_str(text).unwrap(), text: text.into(), is_error }
    }

    /// Empty when nothing was searched.
    pub fn status(&self) -> &str {
        self["search_status"].as_str().unwrap_or_default()
    }

    pub fn used(&self) -> usize {
        requests_used(self)
    }

    pub fn rows(&self) -> &[Value] {
        items(&self["results"])
    }

    /// One key of every row, as a JSON array.
    pub fn column(&self, key: &str) -> Value {
        self.rows().iter().map(|row| row[key].clone()).collect()
    }

    /// `partial` and `message` together.
    pub fn warnings(&self) -> String {
        ["partial", "message"].map(|key| self[key].as_str().unwrap_or_default()).join(" ")
    }

    #[track_caller]
    pub fn assert_says(&self, phrases: &[&str]) {
        let warnings = self.warnings();
        for phrase in phrases {
            assert!(warnings.contains(phrase), "{phrase:?} is not in {warnings:?}");
        }
    }
}

pub fn requests_used(reply: &Value) -> usize {
    reply["api_usage"]["requests_used_by_this_call"].as_u64().unwrap_or(0) as usize
}

/// Objects in `expected` list only the keys that matter, and null stands for an absent key too.
#[track_caller]
pub fn assert_has(actual: &Value, expected: Value) {
    assert_eq!(narrowed(actual, &expected), expected, "\n   in: {:.2000}", actual.to_string());
}

fn narrowed(actual: &Value, shape: &Value) -> Value {
    match (actual, shape) {
        (Value::Object(_), Value::Object(wanted)) => {
            wanted.iter().map(|(key, shape)| (key.clone(), narrowed(&actual[key], shape))).collect()
        }
        (Value::Array(found), Value::Array(_)) => {
            found.iter().enumerate().map(|(index, item)| narrowed(item, &shape[index])).collect()
        }
        _ => actual.clone(),
    }
}

/// `base` with the keys of `changes` put over it.
pub fn merged(mut base: Value, changes: Value) -> Value {
    let Value::Object(changes) = changes else { panic!("not an object: {changes}") };
    base.as_object_mut().unwrap().extend(changes);
    base
}

#[track_caller]
pub fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap_or_else(|| panic!("not an array: {array}"))
}
