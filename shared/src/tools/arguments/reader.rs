//! Hands out a call's arguments by name, and notes what is wrong with them.

use super::{Field, Kind, Problem};
use crate::text::{excerpt, squashed};
use serde_json::Value;

/// n8n adds these to every call.
const IGNORED: [&str; 4] = ["toolCallId", "sessionId", "chatInput", "action"];
const MOST_UNKNOWN_NAMED: usize = 10;

pub struct Reader<'a> {
    unread: Vec<Sent<'a>>,
    declared: Vec<&'static str>,
    problems: Vec<Problem>,
}

/// An argument that has a value.
struct Sent<'a> {
    name: &'a str,
    /// So that `maxStops` is `max_stops`.
    squashed_name: String,
    value: &'a Value,
}

impl<'a> Reader<'a> {
    pub(super) fn new(arguments: &'a Value) -> Result<Self, Problem> {
        let mut unread = Vec::new();
        match arguments {
            Value::Object(fields) => {
                for (name, value) in fields {
                    if !is_unset(value) && !IGNORED.contains(&name.as_str()) {
                        unread.push(Sent { name, squashed_name: squashed(name), value });
                    }
                }
            }
            other if is_unset(other) => {}
            other => return Err(Problem::new("arguments", format!("{} is not a JSON object", quote(other)))),
        }
        Ok(Self { unread, declared: Vec::new(), problems: Vec::new() })
    }

    /// `None` once a problem has been noted.
    pub fn take<F: Field>(&mut self, name: &'static str) -> Option<F::Held> {
        self.declared.push(name);
        match self.read::<F>(name) {
            Ok(held) => Some(held),
            Err(complaint) => {
                self.problems.push(Problem::new(name, complaint));
                None
            }
        }
    }

    fn read<F: Field>(&mut self, name: &str) -> Result<F::Held, String> {
        let is_named = |sent: &mut Sent| sent.squashed_name.bytes().eq(name.bytes().filter(|letter| *letter != b'_'));
        let values: Vec<&Value> = self.unread.extract_if(.., is_named).map(|sent| sent.value).collect();
        let value = match values.first() {
            None => None,
            Some(first) if values.iter().any(|other| other != first) => {
                return Err("was given twice, with different values".into());
            }
            Some(value) => F::Kind::read(value).map_err(|complaint| format!("{} {complaint}", quote(value)))?,
        };
        F::hold(value).ok_or_else(|| "is required".into())
    }

    /// A dropped filter would be a wrong answer, so an unknown name is refused, not ignored.
    pub(super) fn finish(mut self) -> Vec<Problem> {
        for sent in self.unread.iter().take(MOST_UNKNOWN_NAMED) {
            let name = excerpt(sent.name, 60);
            let nearest = nearest(&name, self.declared.iter().copied());
            let complaint = format!(
                "this tool has no such argument (given {}). Remove it, or use the nearest, {nearest}",
                quote(sent.value)
            );
            self.problems.push(Problem::new(&name, complaint));
        }
        self.problems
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
