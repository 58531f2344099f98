//! What is known of a key's plan on one listing.

use crate::upstream::Quota;
use std::time::Duration;
use tokio::time::Instant;

/// Plans are upgraded and used elsewhere, so what was seen of one expires.
const REMEMBER_FOR: Duration = Duration::from_secs(24 * 60 * 60);

/// A plan as it was last seen, in a form that can be kept outside this instance.
#[derive(Clone, Copy, Debug)]
pub struct KnownPlan {
    /// Negative in paid overage.
    pub left: i64,
    /// The gateway refuses its requests.
    pub is_spent: bool,
    pub age: Duration,
    pub expires_in: Duration,
}

#[derive(Default)]
pub(super) struct Plan {
    /// `None` until the gateway has answered, with or without a quota.
    seen: Option<Seen>,
    /// Remaining requests once those under way are counted.
    left: Option<i64>,
    /// The lowest figure reported since the key was last idle.
    lowest_reported: Option<i64>,
    limit: Option<i64>,
    is_spent: bool,
}

#[derive(Clone, Copy)]
struct Seen {
    at: Instant,
    expires: Instant,
}

impl Seen {
    fn new(quota: Quota, now: Instant) -> Self {
        let life = match quota.seconds_until_reset {
            Some(seconds) => REMEMBER_FOR.min(Duration::from_secs(seconds.try_into().unwrap_or(0))),
            None => REMEMBER_FOR,
        };
        Self { at: now, expires: now + life }
    }
}

impl Plan {
    /// A spent plan counts as unknown: the next request either is refused or finds another plan.
    pub fn is_known(&self) -> bool {
        self.seen.is_some() && !self.is_spent
    }

    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// `None` for a spent plan too: the gateway enforces that at no cost, and knows of an upgrade before we do.
    pub fn left(&self) -> Option<i64> {
        self.left
    }

    pub fn in_overage(&self) -> bool {
        self.left.is_some_and(|left| left < 0)
    }

    pub fn forget_if_expired(&mut self, now: Instant) {
        if self.seen.is_some_and(|seen| now >= seen.expires) {
            *self = Self::default();
        }
    }

    /// A free plan has no overage to guard against, and to refuse it ourselves would hide an upgrade for a day.
    pub fn take_as_spent_if_free(&mut self, free_quota: usize) {
        if self.left == Some(0) && self.limit.is_some_and(|limit| limit <= free_quota as i64) {
            self.is_spent = true;
            self.left = None;
        }
    }

    pub fn note_start(&mut self) {
        self.left = self.left.map(|left| left - 1);
    }

    /// `others` are the key's requests that are still under way.
    pub fn note_answer(&mut self, quota: Quota, others: usize, now: Instant) {
        self.is_spent = false;
        let Some(reported) = quota.remaining else {
            // An answer with no figure must not make an old one look fresh.
            if self.left.is_none() {
                self.seen = Some(Seen::new(quota, now));
            }
            return;
        };
        let at_worst = if reported < 0 { reported } else { (reported - others as i64).max(0) };
        self.left = Some(self.left.map_or(at_worst, |left| left.min(reported)));
        self.lowest_reported = Some(self.lowest_reported.map_or(reported, |lowest| lowest.min(reported)));
        self.limit = quota.limit;
        self.seen = Some(Seen::new(quota, now));
    }

    pub fn note_spent(&mut self, quota: Quota, now: Instant) {
        *self = Self { seen: Some(Seen::new(quota, now)), is_spent: true, ..Self::default() };
    }

    /// With nothing under way the gateway's figure is exact, though it may stick at 0 in overage.
    pub fn note_idle(&mut self) {
        if let Some(reported) = self.lowest_reported.take()
            && !(reported == 0 && self.in_overage())
        {
            self.left = Some(reported);
        }
    }

    pub fn known(&self, now: Instant) -> Option<KnownPlan> {
        let seen = self.seen?;
        let left = if self.is_spent { 0 } else { self.left? };
        Some(KnownPlan { left, is_spent: self.is_spent, age: now - seen.at, expires_in: seen.expires - now })
    }

    /// Takes over what was seen elsewhere, if that is newer.
    pub fn recall(&mut self, plan: KnownPlan, now: Instant) {
        if self.known(now).is_some_and(|own| own.age <= plan.age) {
            return;
        }
        *self = Self {
            seen: Some(Seen { at: now.checked_sub(plan.age).unwrap_or(now), expires: now + plan.expires_in }),
            left: if plan.is_spent { None } else { Some(plan.left) },
            is_spent: plan.is_spent,
            ..Self::default()
        };
    }
}
