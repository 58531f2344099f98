//! The one pass that reads a call's arguments, before anything is spent. It reports every problem at once.

use super::{Arguments, Field, Kind};
use crate::text::{excerpt, squashed};
use serde::Serialize;
use serde_json::{Map, Value};
use std::fmt::Display;

/// n8n adds these to every call.
const IGNORED: [&str; 4] = ["toolCallId", "sessionId", "chatInput", "action"];
const MOST_UNKNOWN_NAMED: usize = 10;

/// The arguments that had a value, as they were sent, under their declared names.
pub type Given = Map<String, Value>;

#[derive(Debug, Serialize)]
pub struct Problem {
    pub field: String,
    pub message: String,
}

impl Problem {
    /// `complaint` follows the field's name, and has the value and the fix.
    pub fn new(field: &str, complaint: impl Display) -> Self {
        Self { field: field.into(), message: format!("{field}: {complaint}.") }
    }
}

pub struct Reader<'a> {
    /// Each with its name squashed, so that `maxStops` is `max_stops`.
    unread: Vec<(String, &'a str, &'a Value)>,
    declared: Vec<&'static str>,
    given: Given,
    problems: Vec<Problem>,
}

pub fn read<A: Arguments>(arguments: &Value) -> Result<(A, Given), Vec<Problem>> {
    let in_text = arguments.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    let unread = match in_text.as_ref().unwrap_or(arguments) {
        Value::Object(fields) => {
            fields.iter().filter(|(name, value)| !is_unset(value) && !IGNORED.contains(&name.as_str())).collect()
        }
        other if is_unset(other) => Vec::new(),
        other => return Err(vec![Problem::new("arguments", format!("{} is not a JSON object", quote(other)))]),
    };
    let unread = unread.into_iter().map(|(name, value)| (squashed(name), name.as_str(), value)).collect();
    let mut reader = Reader { unread, declared: Vec::new(), given: Given::new(), problems: Vec::new() };
    let read = A::read(&mut reader);
    // A dropped filter would be a wrong answer, so an unknown name is refused, not ignored.
    for (_, name, value) in reader.unread.iter().take(MOST_UNKNOWN_NAMED) {
        let name = excerpt(name, 60);
        let nearest = nearest(&name, reader.declared.iter().copied());
        let complaint = format!(
            "this tool has no such argument (given {}). Remove it, or use the nearest, {nearest}",
            quote(value)
        );
        reader.problems.push(Problem::new(&name, complaint));
    }
    match read {
        Some(read) if reader.problems.is_empty() => Ok((read, reader.given)),
        _ => Err(reader.problems),
    }
}

impl Reader<'_> {
    pub fn take<F: Field>(&mut self, name: &'static str) -> Option<F::Held> {
        self.declared.push(name);
        let is_named = |squashed: &str| squashed.bytes().eq(name.bytes().filter(|letter| *letter != b'_'));
        let values: Vec<&Value> =
            self.unread.extract_if(.., |(sent, ..)| is_named(sent)).map(|(.., value)| value).collect();
        let read = match values.first() {
            None => Ok(None),
            Some(first) if values.iter().any(|other| other != first) => {
                Err("was given twice, with different values".into())
            }
            Some(value) => {
                self.given.insert(name.into(), (*value).clone());
                F::Kind::read(value).map_err(|complaint| format!("{} {complaint}", quote(value)))
            }
        };
        let held = read.and_then(|value| F::hold(value).ok_or_else(|| "is required".into()));
        held.map_err(|complaint| self.problems.push(Problem::new(name, complaint))).ok()
    }
}

pub(super) fn is_unset(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => ["", "null", "[]"].iter().any(|unset| text.trim().eq_ignore_ascii_case(unset)),
        Value::Array(items) => items.iter().all(is_unset),
        _ => false,
    }
}

pub(super) fn quote(value: &Value) -> String {
    excerpt(&value.to_string(), 80)
}

pub(super) fn nearest<'a>(sent: &str, known: impl Iterator<Item = &'a str>) -> &'a str {
    let sent = squashed(sent);
    let likeness =
        |name: &str| strsim::sorensen_dice(&sent, &squashed(name)) + strsim::jaro_winkler(&sent, &squashed(name));
    known.max_by(|one, other| likeness(one).total_cmp(&likeness(other))).unwrap_or_default()
}
