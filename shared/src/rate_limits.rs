//! Limits on bursts, in this instance's memory. What must hold across instances is counted in Postgres.

use crate::lock::lock;
use jiff::Timestamp;
use lru::LruCache;
use sha2::{Digest, Sha256};
use std::{collections::VecDeque, num::NonZeroUsize, sync::Mutex, time::Duration};

const MOST_CALLERS: NonZeroUsize = NonZeroUsize::new(10_000).unwrap();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Register,
    Token,
    SaveKey,
    Reveal,
    FetchDocument,
    Probe,
    Sweep,
}

impl Action {
    /// So many times in so many seconds.
    fn limit(self) -> (usize, i64) {
        match self {
            Self::Register => (10, 600),
            Self::Token => (60, 60),
            Self::SaveKey | Self::Reveal => (10, 3600),
            Self::FetchDocument | Self::Probe => (60, 600),
            Self::Sweep => (1, 900),
        }
    }
}

/// The seconds at which each caller last did each thing.
type Recent = LruCache<(Action, [u8; 32]), VecDeque<i64>>;

pub struct RateLimits(Mutex<Recent>);

impl Default for RateLimits {
    fn default() -> Self {
        Self(Mutex::new(LruCache::sparse(MOST_CALLERS)))
    }
}

impl RateLimits {
    /// The error is how long to wait.
    pub fn allow(&self, action: Action, caller: &str, now: Timestamp) -> Result<(), Duration> {
        let ((most, window), now) = (action.limit(), now.as_second());
        let mut recent = lock(&self.0);
        let times = recent.get_or_insert_mut((action, Sha256::digest(caller).into()), VecDeque::new);
        times.retain(|at| at + window > now);
        match times.front().filter(|_| times.len() >= most) {
            Some(oldest) => Err(Duration::from_secs((oldest + window - now) as u64)),
            None => {
                times.push_back(now);
                Ok(())
            }
        }
    }
}
