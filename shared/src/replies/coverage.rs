//! The keys that every `search_coverage` has.

use super::{Occasion, sentences::sentence};
use crate::{
    fanout::BudgetSource,
    search::{Answer, Notice},
};
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct SearchCoverage {
    requested_combinations: usize,
    /// Searched live.
    searched_combinations: usize,
    /// A better answer may exist: the budget, the rate limit, the time or the end of a list kept it from being seen.
    truncated: bool,
    /// This call's budget of upstream requests.
    max_searches_per_request: usize,
    max_searches_source: Option<BudgetSource>,
    hub_requests_billed: usize,
    /// With `truncated`: what was left out, and why.
    note: Option<String>,
    /// "deadline", if time ran out.
    stopped_early: Option<&'static str>,
    /// How long to wait before sending `continue_with`.
    retry_after_seconds: Option<u64>,
}

impl SearchCoverage {
    pub fn new<Found>(answer: &Answer<Found>, occasion: &Occasion) -> Self {
        let Answer { coverage, spend, notices, .. } = answer;
        let truncation = notices.iter().find(|notice| notice.is_truncation());
        Self {
            requested_combinations: coverage.requested,
            searched_combinations: coverage.searched,
            truncated: truncation.is_some(),
            max_searches_per_request: spend.budget(),
            max_searches_source: spend.listings.first().map(|spent| spent.report.budget.source),
            hub_requests_billed: spend.ledger().used(),
            note: truncation.map(|notice| sentence(notice, occasion)),
            stopped_early: spend.listings.iter().any(|spent| spent.ran_out_of_time()).then_some("deadline"),
            retry_after_seconds: notices.iter().filter_map(Notice::wait_in_seconds).max(),
        }
    }
}
