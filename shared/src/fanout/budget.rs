//! How many requests a call may send.

use super::Limits;
use schemars::JsonSchema;
use serde::Serialize;

/// The ceiling of `max_searches`.
pub const MOST_REQUESTS: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BudgetSource {
    Default,
    AutoSpan,
    Explicit,
    Trial,
}

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub planned: usize,
    /// For retries, hedges and context, on top of `planned`.
    pub spare: usize,
    pub source: BudgetSource,
}

impl Budget {
    /// Nothing ever exceeds it.
    pub fn explicit(requests: usize) -> Self {
        Self { planned: requests, spare: 0, source: BudgetSource::Explicit }
    }

    /// For a tool that cannot send more than one search: asking is as explicit as naming a number.
    pub const ONE_AND_A_RETRY: usize = 2;

    pub const LEAST_SPARE: usize = 2;

    pub fn with_spare(planned: usize, source: BudgetSource) -> Self {
        Self { planned, spare: (planned / 10).max(Self::LEAST_SPARE), source }
    }

    /// On the caller's own key the default rises to cover the question, as far as the operator allows.
    pub fn for_own_key(limits: &Limits, estimates: usize, searches: usize) -> Self {
        let wanted = (estimates + searches).min(limits.auto_budget);
        if wanted > limits.default_budget {
            Self::with_spare(wanted, BudgetSource::AutoSpan)
        } else {
            Self::with_spare(limits.default_budget, BudgetSource::Default)
        }
    }

    /// Cut down to `most` in all. The spare goes first.
    pub(super) fn within(self, most: usize) -> Self {
        let planned = self.planned.min(most);
        Self { planned, spare: self.spare.min(most - planned), ..self }
    }

    pub(super) fn total(self) -> usize {
        self.planned + self.spare
    }

    /// Only a caller who names a number may take a plan from its quota into paid overage.
    pub fn stops_at_quota(self) -> bool {
        matches!(self.source, BudgetSource::Default | BudgetSource::AutoSpan)
    }
}
