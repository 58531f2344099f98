//! `search_coverage`, and the sentences that say what was not searched and why.

use super::{context::Context, refusals, reply::Reply};
use crate::{
    fanout::{BudgetSource, Cut, Report},
    text::counted,
};
use itertools::Itertools;
use serde_json::{Value, json};

const MOST_FAILURES_NAMED: usize = 5;

pub struct Coverage {
    pub requested: usize,
    /// Live searches only.
    pub searched: usize,
    /// Each failed search's name and reason.
    pub failures: Vec<(String, String)>,
    /// Planned, and then not run.
    pub lost: usize,
    /// Cells that could change the answer and were not searched.
    pub unsearched: usize,
}

impl Coverage {
    /// Writes the warnings into `reply`, and returns the keys that every `search_coverage` has.
    pub fn report(&self, reply: &mut Reply, context: &Context, report: &Report) -> Value {
        if !self.failures.is_empty() {
            let named = self.failures.iter().take(MOST_FAILURES_NAMED).map(|(name, _)| name).join(", ");
            let more = if self.failures.len() > MOST_FAILURES_NAMED { ", and more" } else { "" };
            let reasons =
                self.failures.iter().map(|(_, reason)| reason.trim_end_matches('.')).unique().take(3).join("; ");
            let searches = counted(self.searched, "search");
            reply.admit(format!("{} of {searches} failed ({named}{more}): {reasons}.", self.failures.len()));
        }
        let refused = refusals::explain(reply, context, report);
        if self.lost > 0 || (refused && self.unsearched > 0) {
            reply.admit(format!("{} did not run: {}.", counted(self.lost.max(1), "planned search"), cause(report)));
        }
        let truncated = self.unsearched > self.lost || report.cut == Some(Cut::Deadline) && self.unsearched > 0;
        let mut coverage = json!({
            "requested_combinations": self.requested,
            "searched_combinations": self.searched,
            "truncated": truncated,
            "max_searches_per_request": report.budget.planned,
            "max_searches_source": report.budget.source,
            "hub_requests_billed": report.ledger.used(),
        });
        if truncated {
            let note = format!(
                "{} of {} that could hold a lower price went unsearched: {}. continue_with asks for the rest.",
                self.unsearched,
                counted(self.requested, "combination"),
                cause(report),
            );
            reply.say(&note);
            coverage["note"] = note.into();
        }
        if report.cut == Some(Cut::Deadline) {
            coverage["stopped_early"] = "deadline".into();
        }
        if let Some(seconds) = retry_after(reply, report) {
            coverage["retry_after_seconds"] = seconds.into();
        }
        (reply.tally.requested, reply.tally.truncated) = (self.requested, truncated);
        coverage
    }
}

/// Says when the per-minute window has room again, if it turned searches away.
pub fn retry_after(reply: &mut Reply, report: &Report) -> Option<u64> {
    let seconds = report.retry_after?.as_secs_f64().ceil() as u64;
    reply.say(format!("The key's per-minute limit allows more searches in {seconds} s."));
    reply.set("retry_after_seconds", seconds);
    Some(seconds)
}

/// Why a run left searches unsent.
pub fn cause(report: &Report) -> String {
    match report.cut.filter(|_| report.refusal.is_none()) {
        None if report.refusal.is_some() => "RapidAPI refused further requests".into(),
        Some(Cut::Pace) => "the key reached its per-minute limit".into(),
        Some(Cut::Overage) => "more would take the plan past its quota, which only max_searches allows".into(),
        Some(Cut::Budget) if report.budget.source == BudgetSource::Trial => {
            format!("this call had {}", counted(report.budget.planned, "free search"))
        }
        Some(Cut::Allowance) => "today's free searches ran out".into(),
        Some(Cut::Deadline) => "time ran out".into(),
        Some(Cut::Memory) => "the server was too busy for more".into(),
        Some(Cut::Stopped) => "sending stopped after the upstream refused a request".into(),
        None if report.gave_up => "sending stopped after five failures in a row".into(),
        None if report.ledger.failed > 0 => "the upstream was failing".into(),
        None if report.ledger.used() < report.budget.planned => {
            "the call stopped short of its budget, to save time and requests".into()
        }
        Some(Cut::Budget) | None => {
            format!("the call's budget is {} (max_searches)", counted(report.budget.planned, "request"))
        }
    }
}
