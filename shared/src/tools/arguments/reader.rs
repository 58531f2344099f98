//! Hands out a call's arguments by name, and notes what is wrong with them.

use super::{
    Field, Kind, Problem, scalar,
    synonyms::is_name_for,
    undeclared::complaint_about,
    values::{is_unset, quote},
};
use crate::text::{excerpt, squashed};
use serde_json::Value;

/// n8n adds these to every call.
const IGNORED: [&str; 4] = ["toolCallId", "sessionId", "chatInput", "action"];
const MOST_UNKNOWN_NAMED: usize = 10;
const LONGEST_NAME_SHOWN: usize = 60;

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
                    if is_meant(name, value) {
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
            Err(problem) => {
                self.problems.push(problem);
                None
            }
        }
    }

    fn read<F: Field>(&mut self, name: &str) -> Result<F::Held, Problem> {
        let mut given: Vec<Sent> = self.unread.extract_if(.., |sent| is_name_for(name, &sent.squashed_name)).collect();
        given.retain(|sent| !F::Kind::is_placeholder(sent.value));
        let value = match given.split_first() {
            None => None,
            Some((first, others)) => {
                if let Some(other) = others.iter().find(|other| !first.agrees_with(other)) {
                    let complaint = format!("was given twice, as {} and as {}. Give one", first.shown(), other.shown());
                    return Err(Problem::new(name, complaint));
                }
                let read = F::Kind::read(first.value);
                read.map_err(|complaint| first.problem(format!("{} {complaint}", quote(first.value))))?
            }
        };
        F::hold(value).ok_or_else(|| Problem::new(name, "is required"))
    }

    /// A dropped filter would be a wrong answer, so an unknown name is refused, not ignored.
    pub(super) fn finish(mut self) -> Vec<Problem> {
        let refused = self.unread.iter().filter_map(|sent| {
            let complaint = complaint_about(&sent.squashed_name, sent.value, &self.declared)?;
            Some(sent.problem(complaint))
        });
        self.problems.extend(refused.take(MOST_UNKNOWN_NAMED));
        self.problems
    }
}

pub(super) fn is_meant(name: &str, value: &Value) -> bool {
    !is_unset(value) && !IGNORED.contains(&name)
}

impl Sent<'_> {
    /// Under the name that the caller used.
    fn problem(&self, complaint: String) -> Problem {
        Problem::new(&excerpt(self.name, LONGEST_NAME_SHOWN), complaint)
    }

    fn shown(&self) -> String {
        format!("{} {}", excerpt(self.name, LONGEST_NAME_SHOWN), quote(self.value))
    }

    fn agrees_with(&self, other: &Self) -> bool {
        match (scalar(self.value), scalar(other.value)) {
            (Ok(one), Ok(other)) => one.eq_ignore_ascii_case(&other),
            _ => self.value == other.value,
        }
    }
}
