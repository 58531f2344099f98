//! What a run cost.

use crate::upstream::Quota;

/// Why a request was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Rough prices for many searches at once.
    Estimate,
    Live,
    /// More about an answer that is already in hand.
    Context,
    Retry,
    Hedge,
}

impl Purpose {
    /// The others are paid for from what these leave of the budget.
    pub(super) fn is_planned(self) -> bool {
        matches!(self, Self::Estimate | Self::Live)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// Requests sent, less those that the gateway denied or that never reached it.
    pub(super) by_purpose: [usize; 5],
    /// How many of those failed upstream, and so may not be billed.
    pub failed: usize,
    /// How many we stopped waiting for. They are billed all the same.
    pub abandoned: usize,
    /// With the lowest `remaining` seen, since answers arrive out of order.
    pub quota: Quota,
}

impl Ledger {
    pub fn used(&self) -> usize {
        self.by_purpose.iter().sum()
    }

    pub fn used_for(&self, purpose: Purpose) -> usize {
        self.by_purpose[purpose as usize]
    }

    /// Adds another listing's counts. A quota belongs to one listing, so it is not added.
    pub fn add(&mut self, other: &Self) {
        for (count, more) in self.by_purpose.iter_mut().zip(other.by_purpose) {
            *count += more;
        }
        self.failed += other.failed;
        self.abandoned += other.abandoned;
    }

    pub(super) fn note_quota(&mut self, seen: Quota) {
        self.quota = Quota {
            limit: seen.limit.or(self.quota.limit),
            remaining: seen.remaining.into_iter().chain(self.quota.remaining).min(),
            seconds_until_reset: seen.seconds_until_reset.or(self.quota.seconds_until_reset),
        };
    }
}
