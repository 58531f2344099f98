//! What this instance knows of each key on each listing: its pace, its quota, and whether it works.

use super::lock;
use crate::upstream::{Fingerprint, Listing};
use lru::LruCache;
use std::{
    collections::VecDeque,
    num::NonZeroUsize,
    sync::{Arc, Mutex},
    time::Duration,
};
use tokio::time::Instant;

const MOST_KEYS: NonZeroUsize = NonZeroUsize::new(4096).unwrap();
/// The gateway's minute, and a second for requests that reach it late.
const WINDOW: Duration = Duration::from_secs(61);
/// Plans are upgraded and periods reset, so what was seen of a key expires.
const FORGET_AFTER: Duration = Duration::from_secs(300);

pub(super) type Shared = Arc<Mutex<Standing>>;

pub(super) struct Keys(Mutex<LruCache<(Fingerprint, Listing), Shared>>);

impl Default for Keys {
    fn default() -> Self {
        Self(Mutex::new(LruCache::sparse(MOST_KEYS)))
    }
}

impl Keys {
    pub fn standing(&self, key: Fingerprint, listing: Listing, per_minute: usize) -> Shared {
        let fresh = || Standing { per_minute, ..Standing::default() };
        let shared = Arc::clone(lock(&self.0).get_or_insert((key, listing), || Arc::new(Mutex::new(fresh()))));
        let mut standing = lock(&shared);
        if standing.in_flight == 0 && standing.last_sent.is_some_and(|at| at.elapsed() > FORGET_AFTER) {
            *standing = fresh();
        }
        drop(standing);
        shared
    }

    /// Refused keys are dropped at once, so that junk cannot push working keys out.
    pub fn forget(&self, key: Fingerprint, listing: Listing) {
        lock(&self.0).pop(&(key, listing));
    }
}

#[derive(Default)]
pub(super) struct Standing {
    pub accepted: bool,
    per_minute: usize,
    starts: VecDeque<Instant>,
    blocked_until: Option<Instant>,
    last_sent: Option<Instant>,
    in_flight: usize,
    /// The plan's remaining requests once those in flight are counted.
    quota_left: Option<i64>,
    /// The lowest figure reported since the key was last idle.
    lowest_reported: Option<i64>,
}

impl Standing {
    /// When the window next has room; `None` is now.
    pub fn next_start(&self, now: Instant) -> Option<Instant> {
        let full = self.per_minute > 0 && self.starts.len() >= self.per_minute;
        let reopens = self.starts.front().filter(|_| full).map(|oldest| *oldest + WINDOW);
        reopens.max(self.blocked_until).filter(|at| *at > now)
    }

    /// How many requests the window can start by `latest`.
    pub fn room_by(&self, latest: Instant) -> usize {
        if self.blocked_until.is_some_and(|until| until > latest) {
            0
        } else if self.per_minute == 0 {
            usize::MAX
        } else {
            self.per_minute - self.starts.iter().filter(|start| **start + WINDOW > latest).count()
        }
    }

    /// How long until the window could start `wanted` requests at once.
    pub fn wait_for(&self, wanted: usize, now: Instant) -> Duration {
        let must_expire = (self.starts.len() + wanted.min(self.per_minute)).saturating_sub(self.per_minute);
        let reopens = must_expire.checked_sub(1).and_then(|last| self.starts.get(last)).map(|start| *start + WINDOW);
        reopens.max(self.blocked_until).map_or(Duration::ZERO, |at| at - now)
    }

    /// Requests before paid overage, where that line is known and not yet crossed.
    pub fn room_in_quota(&self) -> Option<usize> {
        usize::try_from(self.quota_left?).ok()
    }

    pub fn in_overage(&self) -> bool {
        self.quota_left.is_some_and(|left| left < 0)
    }

    pub fn block_until(&mut self, until: Instant) {
        self.blocked_until = self.blocked_until.max(Some(until));
    }

    /// The gateway enforces a hard quota at no cost, and knows of an upgrade before we do.
    pub fn forget_quota(&mut self) {
        (self.quota_left, self.lowest_reported) = (None, None);
    }

    pub fn note_remaining(&mut self, reported: i64) {
        let others = self.in_flight.saturating_sub(1) as i64;
        let at_worst = if reported < 0 { reported } else { (reported - others).max(0) };
        self.quota_left = Some(self.quota_left.map_or(at_worst, |left| left.min(reported)));
        self.lowest_reported = Some(self.lowest_reported.map_or(reported, |lowest| lowest.min(reported)));
    }
}

/// Counts as in flight until it is dropped.
pub(super) struct InFlight(Shared);

impl InFlight {
    /// `standing` is the locked `shared`, so that the check for room and this start are one step.
    pub fn start(shared: &Shared, standing: &mut Standing, now: Instant) -> Self {
        if standing.per_minute > 0 {
            if standing.starts.len() == standing.per_minute {
                standing.starts.pop_front();
            }
            standing.starts.push_back(now);
        }
        standing.last_sent = Some(now);
        standing.in_flight += 1;
        standing.quota_left = standing.quota_left.map(|left| left - 1);
        Self(Arc::clone(shared))
    }
}

impl Drop for InFlight {
    fn drop(&mut self) {
        let mut standing = lock(&self.0);
        standing.in_flight -= 1;
        // With nothing in flight the gateway's figure is exact, though it may stick at 0 in overage.
        if standing.in_flight == 0
            && let Some(reported) = standing.lowest_reported.take()
            && !(reported == 0 && standing.in_overage())
        {
            standing.quota_left = Some(reported);
        }
    }
}
