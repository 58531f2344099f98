//! One request to send, and what can become of it.

use super::Purpose;
use crate::upstream::Failure;

pub struct Job<S> {
    pub search: S,
    pub purpose: Purpose,
}

pub enum Outcome<A> {
    Answered(A),
    Failed(Failure),
    NotSent(Unsent),
}

/// Why a search was not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsent {
    Budget,
    /// The key's per-minute window could not start it in time.
    Pace,
    /// It would have taken the plan into paid overage.
    Overage,
    Allowance,
    Deadline,
    /// The instance was short of memory, and the call had rows to show.
    Memory,
    /// The gateway or the upstream refused it or one like it, or the caller left.
    Stopped,
    /// Too many requests had failed in a row.
    Failing,
}

impl Unsent {
    /// Whether a planned search was lost. Otherwise the question was only sampled down to fit a limit.
    pub fn is_loss(self) -> bool {
        matches!(self, Self::Deadline | Self::Stopped | Self::Failing)
    }
}

/// How a wave treats slow requests.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// They are slow by nature, so a second copy would only cost more. They are waited for past the deadline.
    Wait,
    /// A straggler is sent once more.
    Hedge,
    /// Hedged even with no sibling to compare with, and given up early enough to do without.
    Preliminary,
}
