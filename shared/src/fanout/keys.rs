//! What this instance knows of each key on each listing: its pace, its quota, and whether it works.

use super::{KnownPlan, Limits, plan::Plan};
use crate::lock::lock;
use crate::upstream::{Fingerprint, Listing, Quota};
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
/// An idle key's pace, and that it works, are forgotten. Its plan lasts longer.
const FORGET_AFTER: Duration = Duration::from_secs(300);

pub(super) type SharedKeyState = Arc<Mutex<KeyState>>;

pub(super) struct Keys(Mutex<LruCache<(Fingerprint, Listing), SharedKeyState>>);

impl Default for Keys {
    fn default() -> Self {
        Self(Mutex::new(LruCache::sparse(MOST_KEYS)))
    }
}

impl Keys {
    pub fn key_state(&self, key: Fingerprint, listing: Listing, limits: &Limits) -> SharedKeyState {
        let fresh = || KeyState { per_minute: limits.per_minute[listing as usize], ..KeyState::default() };
        let shared = Arc::clone(lock(&self.0).get_or_insert((key, listing), || Arc::new(Mutex::new(fresh()))));
        let mut key_state = lock(&shared);
        key_state.plan.forget_if_expired(Instant::now());
        if key_state.under_way == 0 {
            key_state.plan.take_as_spent_if_free(limits.free_quota[listing as usize]);
            if key_state.last_sent.is_some_and(|at| at.elapsed() > FORGET_AFTER) {
                *key_state = KeyState { plan: std::mem::take(&mut key_state.plan), ..fresh() };
            }
        }
        drop(key_state);
        shared
    }

    pub fn has(&self, key: Fingerprint, listing: Listing) -> bool {
        lock(&self.0).contains(&(key, listing))
    }

    /// Refused keys are dropped at once, so that junk cannot push working keys out.
    pub fn forget(&self, key: Fingerprint, listing: Listing) {
        lock(&self.0).pop(&(key, listing));
    }
}

#[derive(Default)]
pub(super) struct KeyState {
    pub accepted: bool,
    per_minute: usize,
    starts: VecDeque<Instant>,
    blocked_until: Option<Instant>,
    last_sent: Option<Instant>,
    under_way: usize,
    pub plan: Plan,
}

impl KeyState {
    /// When the window next has room; `None` is now.
    pub fn next_start(&self, now: Instant) -> Option<Instant> {
        let full = self.per_minute > 0 && self.starts.len() >= self.per_minute;
        let reopens = if full { self.starts.front().map(|oldest| *oldest + WINDOW) } else { None };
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

    pub fn block_until(&mut self, until: Instant) {
        self.blocked_until = self.blocked_until.max(Some(until));
    }

    /// The answered request still counts as under way.
    pub fn note_answer(&mut self, quota: Quota, now: Instant) {
        self.plan.note_answer(quota, self.under_way.saturating_sub(1), now);
    }

    /// A busy key's own answers are about to say more.
    pub fn recall(&mut self, plan: KnownPlan, now: Instant) {
        if self.under_way == 0 {
            self.plan.recall(plan, now);
        }
    }
}

/// Counts as under way until it is dropped.
pub(super) struct UnderWay(SharedKeyState);

impl UnderWay {
    /// `key_state` is the locked `shared`, so that the check for room and this start are one step.
    pub fn start(shared: &SharedKeyState, key_state: &mut KeyState, now: Instant) -> Self {
        if key_state.per_minute > 0 {
            if key_state.starts.len() == key_state.per_minute {
                key_state.starts.pop_front();
            }
            key_state.starts.push_back(now);
        }
        key_state.last_sent = Some(now);
        key_state.under_way += 1;
        key_state.plan.note_start();
        Self(Arc::clone(shared))
    }
}

impl Drop for UnderWay {
    fn drop(&mut self) {
        let mut key_state = lock(&self.0);
        key_state.under_way -= 1;
        if key_state.under_way == 0 {
            key_state.plan.note_idle();
        }
    }
}
