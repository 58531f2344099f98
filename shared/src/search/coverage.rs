//! How much of a question was answered. It counts combinations: of route, date and length, or of stays.

use super::{Notice, Spent};
use crate::upstream::Failure;
use itertools::Itertools;

const MOST_SEARCHES_NAMED: usize = 5;
const MOST_REASONS: usize = 3;

#[derive(Default)]
pub struct Coverage {
    pub requested: usize,
    /// Searched live, whether or not the search was answered.
    pub searched: usize,
    /// Answered or estimated.
    pub known: usize,
    pub has_results: bool,
    pub failures: Vec<FailedSearch>,
    /// Planned, and then not run.
    pub lost: usize,
    /// They could change the answer, and have a search left to try. The lost ones are among them.
    pub open: usize,
    /// They could change the answer, and no search that the upstream offers can tell.
    pub unsettled: usize,
    /// Whether the answer comes with a query for what is missing.
    pub can_continue: bool,
}

pub struct FailedSearch {
    /// "TLV-FCO 2027-05-01 to 2027-05-08".
    pub name: String,
    pub failure: Failure,
}

impl Coverage {
    /// Nothing that was left out could change the answer.
    pub fn is_settled(&self) -> bool {
        self.open == 0 && self.unsettled == 0 && self.failures.is_empty()
    }

    /// What failed, what did not run and what was left out, for the run that searched these combinations.
    pub(super) fn notices(&self, spent: &Spent) -> Vec<Notice> {
        let mut notices = Vec::new();
        notices.extend(self.failure_notice());
        let is_whole = self.open == 0 && self.failures.is_empty() && self.known > 0;
        let refusal = if is_whole { None } else { spent.refusal() };
        let was_stopped = refusal.is_some() && self.open > 0;
        notices.extend(refusal);

        let (cause, budget) = (spent.cause(), spent.report.budget.planned);
        if self.lost > 0 || was_stopped {
            notices.push(Notice::SearchesNotRun { searches: self.lost.max(1), cause, budget });
        }
        if self.open > self.lost || (self.open > 0 && spent.ran_out_of_time()) {
            notices.push(Notice::Truncated {
                unsearched: self.open,
                requested: self.requested,
                cause,
                budget,
                can_continue: self.can_continue,
            });
        }
        if self.unsettled > 0 {
            notices.push(Notice::Unsettled { combinations: self.unsettled });
        }
        notices.extend(spent.overage());
        notices.extend(spent.rate_limit());
        notices
    }

    fn failure_notice(&self) -> Option<Notice> {
        if self.failures.is_empty() {
            return None;
        }
        let failures = || self.failures.iter().map(|search| &search.failure);
        let reasons = failures().map(|failure| failure.to_string().trim_end_matches('.').to_owned());
        Some(Notice::SearchesFailed {
            failed: self.failures.len(),
            searched: self.searched,
            searches: self.failures.iter().take(MOST_SEARCHES_NAMED).map(|search| search.name.clone()).collect(),
            reasons: reasons.unique().take(MOST_REASONS).collect(),
            retry_helps: !failures().all(Failure::is_lasting),
            hint: failures().filter(|failure| failure.is_lasting()).find_map(Failure::hint).map(String::from),
        })
    }
}
