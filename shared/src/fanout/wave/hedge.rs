//! Sends a second copy of each request that is far slower than its siblings.

use super::state::{Attempt, Hold, Wave};
use crate::{
    fanout::{
        Patience, Purpose,
        latencies::{EARLIEST_STRAGGLER, straggles_after},
    },
    upstream::Search,
};
use std::time::Duration;
use tokio::time::Instant;

impl<S: Search> Wave<'_, '_, S> {
    /// Says when to look again.
    pub(super) fn hedge_stragglers(&mut self, now: Instant) -> Option<Instant> {
        (0..self.slots.len()).filter_map(|job| self.hedge_if_due(job, now)).min()
    }

    fn hedge_if_due(&mut self, job: usize, now: Instant) -> Option<Instant> {
        let since = self.slots[job].hedgeable_since?;
        if now < since + EARLIEST_STRAGGLER {
            return Some(since + EARLIEST_STRAGGLER);
        }
        let due = since + self.hedge_after(job)?;
        if now < due {
            return Some(due);
        }
        match self.start(Attempt { job, purpose: Purpose::Hedge, not_before: now }, now) {
            Err(Hold::Until(at)) => return Some(at),
            Err(Hold::UntilOneEnds) => return None,
            Err(Hold::Never(_)) => {}
            Ok(()) => self.slots[job].repeated = true,
        }
        self.slots[job].hedgeable_since = None;
        None
    }

    fn hedge_after(&self, job: usize) -> Option<Duration> {
        let median = self.run.latencies.median(self.jobs[job].search.path());
        match (self.patience, median) {
            (Patience::Wait, _) | (Patience::Hedge, None) => None,
            (_, Some(median)) => Some(straggles_after(median)),
            (Patience::Preliminary, None) => Some(EARLIEST_STRAGGLER),
        }
    }
}
