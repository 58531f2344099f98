//! What an instance's calls share: the upstream, its connections, and what is known of each key.

use super::{
    KnownPlan, Limits, Permit,
    keys::{Keys, SharedKeyState},
    merges::Merges,
    sockets::Sockets,
};
use crate::{
    lock::lock,
    upstream::{ApiKey, Fingerprint, Listing, Upstream},
};
use std::sync::Arc;
use tokio::time::Instant;

pub struct Fanout {
    pub(super) upstream: Upstream,
    pub(super) limits: Limits,
    pub(super) keys: Keys,
    pub(super) merges: Merges,
    sockets: Arc<Sockets>,
}

impl Fanout {
    pub fn new(upstream: Upstream, limits: Limits) -> Self {
        let sockets = Arc::new(Sockets::new(limits.connections));
        Self { upstream, limits, keys: Keys::default(), merges: Merges::default(), sockets }
    }

    /// `None` when the instance is too busy to start this caller's searches.
    pub fn admit(&self, caller: Fingerprint) -> Option<Permit> {
        if self.upstream.is_crowded() {
            return None;
        }
        self.sockets.admit(caller)
    }

    /// The key's plan, if it was seen lately.
    pub fn known_plan(&self, key: &ApiKey, listing: Listing) -> Option<KnownPlan> {
        if !self.keys.has(key.fingerprint(), listing) {
            return None;
        }
        lock(&self.key_state(key, listing)).plan.known(Instant::now())
    }

    /// Tells this instance of a plan that was kept elsewhere.
    pub fn recall_plan(&self, key: &ApiKey, listing: Listing, plan: KnownPlan) {
        lock(&self.key_state(key, listing)).recall(plan, Instant::now());
    }

    pub(super) fn key_state(&self, key: &ApiKey, listing: Listing) -> SharedKeyState {
        self.keys.key_state(key.fingerprint(), listing, &self.limits)
    }
}
