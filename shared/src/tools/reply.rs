//! A tool's reply as it is being written. Its status and warnings come first, because models skim.

use super::arguments::Problem;
use crate::{fanout::Ledger, mcp::ToolResult};
use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{
    Map, Value, json,
    value::{RawValue, to_raw_value},
};

/// What a default reply is thinned to. Claude Code cuts a result off near 25,000 tokens.
pub const MOST_BYTES: usize = 46_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Ok,
    /// Everything asked was answered, with nothing.
    Empty,
    Partial,
    /// Every search failed, so nothing is known. The only status that is an error.
    Degraded,
    /// The free allowance is used up.
    TrialExhausted,
    /// The question needs more of the free allowance than is left.
    QuotaExceeded,
}

/// What the call log keeps of a reply.
#[derive(Default)]
pub struct Tally {
    pub requested: usize,
    pub returned: usize,
    pub truncated: bool,
    pub ledger: Ledger,
    pub error: Option<&'static str>,
}

#[derive(Default)]
pub struct Reply(Box<Parts>);

#[derive(Default)]
pub struct Parts {
    pub status: Option<Status>,
    pub tally: Tally,
    is_error: bool,
    messages: Vec<String>,
    gaps: Vec<String>,
    fields: Vec<(&'static str, Box<RawValue>)>,
}

impl std::ops::Deref for Reply {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl std::ops::DerefMut for Reply {
    fn deref_mut(&mut self) -> &mut Parts {
        &mut self.0
    }
}

impl Reply {
    pub fn with_notes(notes: Vec<String>) -> Self {
        Self(Box::new(Parts { messages: notes, ..Parts::default() }))
    }

    /// A sentence for `message`.
    pub fn say(&mut self, sentence: impl Into<String>) {
        self.messages.push(sentence.into());
    }

    /// A sentence for `partial`: something that was planned and is missing.
    pub fn admit(&mut self, sentence: impl Into<String>) {
        self.gaps.push(sentence.into());
    }

    pub fn set(&mut self, key: &'static str, value: impl Serialize) {
        let value = to_raw_value(&value).unwrap_or_default();
        match self.fields.iter_mut().find(|(other, _)| *other == key) {
            Some(field) => field.1 = value,
            None => self.fields.push((key, value)),
        }
    }

    pub fn set_results(&mut self, rows: &[impl Serialize], total: usize) {
        self.tally.returned = rows.len();
        self.set("results", rows);
        self.set("result_count", rows.len());
        self.set("results_returned", rows.len());
        self.set("results_total", total);
    }

    /// About how many bytes the JSON has so far.
    pub fn size(&self) -> usize {
        let sentences: usize = self.messages.iter().chain(&self.gaps).map(|sentence| sentence.len() + 1).sum();
        sentences + self.fields.iter().map(|(key, value)| key.len() + value.get().len() + 4).sum::<usize>()
    }

    /// Sets the status from what was found, once every gap has been admitted.
    pub fn conclude(&mut self, found: Found) {
        let status = match found {
            Found::OnlyFailures => Status::Degraded,
            Found::Rows if self.gaps.is_empty() => Status::Ok,
            Found::NothingAnywhere if self.gaps.is_empty() => Status::Empty,
            _ => Status::Partial,
        };
        if status == Status::Degraded {
            let warning = "The search failed, so nothing is known: this does not mean that nothing is available.";
            self.messages.insert(0, warning.into());
            let reasons = std::mem::take(&mut self.gaps);
            self.messages.splice(1..1, reasons);
            (self.is_error, self.tally.error) = (true, Some("degraded"));
        } else if status == Status::Partial && self.gaps.is_empty() {
            self.admit("No live price was found, but not everything asked was searched live.");
        }
        self.status = Some(status);
    }

    pub fn into_result(mut self) -> ToolResult {
        if !self.fields.iter().any(|(key, _)| *key == "results") {
            self.set_results(&[(); 0], 0);
        }
        ToolResult { payload: to_raw_value(&*self).unwrap_or_default(), is_error: self.is_error }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Found {
    Rows,
    NothingAnywhere,
    /// No rows, and some of the question is unanswered.
    NothingSoFar,
    OnlyFailures,
}

impl Serialize for Parts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let sentences = |list: &[String]| (!list.is_empty()).then(|| to_raw_value(&list.iter().unique().join(" ")));
        let lead = [
            ("search_status", self.status.map(|status| to_raw_value(&status))),
            ("partial", sentences(&self.gaps)),
            ("message", sentences(&self.messages)),
        ];
        let lead = lead.into_iter().filter_map(|(key, value)| Some((key, value?.ok()?))).collect_vec();
        serializer.collect_map(lead.iter().chain(&self.fields).map(|(key, value)| (key, value)))
    }
}

impl From<Vec<Problem>> for Reply {
    fn from(problems: Vec<Problem>) -> Self {
        let mut reply = Self::with_notes(problems.iter().map(|problem| problem.message.clone()).collect());
        reply.say("Nothing was searched or billed.");
        reply.set("invalid_arguments", problems.iter().map(|problem| &problem.field).collect_vec());
        (reply.is_error, reply.tally.error) = (true, Some("invalid_arguments"));
        reply
    }
}

impl From<Problem> for Reply {
    fn from(problem: Problem) -> Self {
        vec![problem].into()
    }
}

/// Only `results` is required, since refusals are replies too. `more` has the tool's own keys, by JSON type.
pub fn output_schema(more: &[(&str, &str)]) -> Value {
    let common = [
        ("search_status", "string"),
        ("partial", "string"),
        ("message", "string"),
        ("results", "array"),
        ("result_count", "integer"),
        ("fetched_at", "string"),
        ("api_usage", "object"),
        ("needs_api_key", "boolean"),
        ("quota_exhausted", "boolean"),
    ];
    let property = |kind: &str| match kind {
        "array" => json!({ "type": kind, "items": { "type": "object" } }),
        _ => json!({ "type": kind }),
    };
    let properties: Map<_, _> =
        common.iter().chain(more).map(|(key, kind)| (key.to_string(), property(kind))).collect();
    json!({ "type": "object", "properties": properties, "required": ["results"], "additionalProperties": true })
}
