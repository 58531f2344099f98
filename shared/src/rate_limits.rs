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
    fn limit(self) -> Limit {
        match self {
            Self::Register => Limit { times: 10, seconds: 600 },
            Self::Token => Limit { times: 60, seconds: 60 },
            Self::SaveKey | Self::Reveal => Limit { times: 10, seconds: 3600 },
            Self::FetchDocument | Self::Probe => Limit { times: 60, seconds: 600 },
            Self::Sweep => Limit { times: 1, seconds: 900 },
        }
    }
}

/// So many times in so many seconds.
struct Limit {
    times: usize,
    seconds: i64,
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
        let limit = action.limit();
        let now = now.as_second();
        let mut recent = lock(&self.0);
        let times = recent.get_or_insert_mut((action, Sha256::digest(caller).into()), VecDeque::new);
        times.retain(|at| at + limit.seconds > now);
        if times.len() >= limit.times
            && let Some(oldest) = times.front()
        {
            return Err(Duration::from_secs((oldest + limit.seconds - now) as u64));
        }
        times.push_back(now);
        Ok(())
    }
}
