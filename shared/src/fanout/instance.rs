//! What an instance's calls share: the upstream, its connections, and what is known of each key.

use super::{Limits, Permit, keys::Keys, sockets::Sockets};
use crate::upstream::{Fingerprint, Upstream};
use std::sync::Arc;

pub struct Fanout {
    pub(super) upstream: Upstream,
    pub(super) limits: Limits,
    pub(super) keys: Keys,
    sockets: Arc<Sockets>,
}

impl Fanout {
    pub fn new(upstream: Upstream, limits: Limits) -> Self {
        let sockets = Arc::new(Sockets::new(limits.connections));
        Self { upstream, limits, keys: Keys::default(), sockets }
    }

    /// `None` when the instance is too busy to start this caller's searches.
    pub fn admit(&self, caller: Fingerprint) -> Option<Permit> {
        if self.upstream.is_crowded() {
            return None;
        }
        self.sockets.admit(caller)
    }
}
