//! What a run cost.

use crate::upstream::Quota;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Calendar,
    Live,
    Band,
    Retry,
    Hedge,
}

impl Purpose {
    pub const NAMES: [&str; 5] = ["calendar", "live", "band", "retry", "hedge"];

    /// The others are paid for from what the plan leaves over.
    pub(super) fn is_planned(self) -> bool {
        matches!(self, Self::Calendar | Self::Live)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// Requests sent, less those that the gateway refused itself, in the order of [`Purpose::NAMES`].
    pub by_purpose: [usize; 5],
    /// How many of those failed upstream, and so may not be billed.
    pub failed: usize,
    /// With the lowest `remaining` seen, since answers arrive out of order.
    pub quota: Quota,
}

impl Ledger {
    pub fn used(&self) -> usize {
        self.by_purpose.iter().sum()
    }

    /// Adds another listing's counts. Quotas belong to one listing and do not add.
    pub fn plus(mut self, other: &Self) -> Self {
        self.by_purpose.iter_mut().zip(other.by_purpose).for_each(|(count, more)| *count += more);
        Self { failed: self.failed + other.failed, quota: Quota::default(), ..self }
    }

    pub(super) fn note_quota(&mut self, seen: Quota) {
        self.quota = Quota {
            limit: seen.limit.or(self.quota.limit),
            remaining: seen.remaining.into_iter().chain(self.quota.remaining).min(),
            seconds_until_reset: seen.seconds_until_reset.or(self.quota.seconds_until_reset),
        };
    }
}
