//! One tool call's share of the instance. The calls of a batch have one permit and one start.

use super::{Fanout, KnownPlan, Limits, Permit};
use crate::{
    lock::lock,
    upstream::{ApiKey, Listing},
};
use std::sync::Mutex;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

pub struct Call<'a> {
    pub(super) fanout: &'a Fanout,
    pub(super) permit: &'a Permit,
    pub(super) started: Instant,
    pub(super) caller_left: CancellationToken,
    on_progress: Box<dyn Fn(usize, usize) + Send + Sync + 'a>,
    progress: Mutex<Progress>,
}

/// Searches, over all of the call's runs.
#[derive(Default)]
struct Progress {
    finished: usize,
    planned: usize,
}

impl<'a> Call<'a> {
    /// `on_progress` is given the searches that have finished, and those planned so far.
    pub fn new(
        fanout: &'a Fanout,
        permit: &'a Permit,
        started: Instant,
        caller_left: CancellationToken,
        on_progress: impl Fn(usize, usize) + Send + Sync + 'a,
    ) -> Self {
        Self { fanout, permit, started, caller_left, on_progress: Box::new(on_progress), progress: Mutex::default() }
    }

    pub fn limits(&self) -> &Limits {
        &self.fanout.limits
    }

    pub fn known_plan(&self, key: &ApiKey, listing: Listing) -> Option<KnownPlan> {
        self.fanout.known_plan(key, listing)
    }

    pub(super) fn planned(&self, searches: usize) {
        lock(&self.progress).planned += searches;
    }

    pub(super) fn finished_one(&self) {
        let mut progress = lock(&self.progress);
        progress.finished += 1;
        (self.on_progress)(progress.finished, progress.planned);
    }
}
