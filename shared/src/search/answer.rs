//! What every search returns, and the one rule that gives its status.

use super::{Coverage, Notice, Spend};
use schemars::JsonSchema;
use serde::Serialize;

pub struct Answer<Found> {
    pub found: Found,
    pub coverage: Coverage,
    pub spend: Spend,
    pub notices: Vec<Notice>,
}

/// An answer that found nothing because it was not allowed to look. Its notices say why.
pub type Refusal = Box<Answer<()>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// There are results, and every planned search was answered.
    Ok,
    /// Nothing that was asked for exists.
    Empty,
    /// A search failed or did not run, or there are no results and some may exist.
    Partial,
    /// Every search failed, so nothing is known.
    Degraded,
    /// The free allowance is used up.
    TrialExhausted,
    /// The question needs more of the free allowance than is left.
    QuotaExceeded,
}

impl<Found> Answer<Found> {
    /// `None` where an argument, the key or the plan kept the search from running.
    pub fn status(&self) -> Option<Status> {
        let coverage = &self.coverage;
        if let Some(refusal) = self.refusal() {
            return match refusal {
                Notice::AllowanceSpent { .. } => Some(Status::TrialExhausted),
                Notice::AllowanceTooSmall { .. } => Some(Status::QuotaExceeded),
                _ => None,
            };
        }
        if coverage.known == 0 && self.notices.iter().any(Notice::is_failure) {
            return Some(Status::Degraded);
        }
        if self.notices.iter().any(Notice::is_gap) {
            return Some(Status::Partial);
        }
        if coverage.has_results {
            return Some(Status::Ok);
        }
        // Trips price only a shortlist, so finding none there settles nothing.
        let was_sampled =
            self.notices.iter().any(|notice| matches!(notice, Notice::Shortlisted { others_left: true, .. }));
        Some(if coverage.is_settled() && !was_sampled { Status::Empty } else { Status::Partial })
    }

    /// The notice that explains why nothing at all is known, if it was a refusal.
    pub fn refusal(&self) -> Option<&Notice> {
        if self.coverage.known > 0 {
            return None;
        }
        self.notices.iter().find(|notice| notice.is_refusal())
    }

    /// An answer that was refused before it learnt anything has only the refusal and its cost to tell.
    pub fn unless_refused(mut self) -> Result<Self, Refusal> {
        if self.refusal().is_none() {
            return Ok(self);
        }
        self.notices.retain(Notice::is_refusal);
        Err(Answer::refused(self.notices, self.spend))
    }

    /// Puts what was assumed while reading the question before what the search has to say.
    pub fn after(mut self, mut assumptions: Vec<Notice>) -> Self {
        assumptions.append(&mut self.notices);
        Self { notices: assumptions, ..self }
    }
}

impl Answer<()> {
    pub fn refused(notices: Vec<Notice>, spend: Spend) -> Refusal {
        Box::new(Self { found: (), coverage: Coverage::default(), spend, notices })
    }
}

impl From<Notice> for Refusal {
    fn from(reason: Notice) -> Self {
        Answer::refused(vec![reason], Spend::default())
    }
}
