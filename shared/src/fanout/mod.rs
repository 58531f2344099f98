//! Sends a call's upstream requests, in order, within its budget, pace and deadline, and keeps the ledger.
//!
//! Every billed request goes through here. Nothing in this module knows about travel.

mod budget;
mod keys;
mod ledger;
mod rejection;
mod run;
mod sockets;
mod wave;

pub use budget::{Budget, BudgetSource, MOST_REQUESTS};
pub use ledger::{Ledger, Purpose};
pub use run::{Cut, Job, Outcome, Patience, Report, Run};
pub use sockets::Ticket;

use crate::{
    lock::lock,
    upstream::{ApiKey, Fingerprint, Listing, Upstream},
};
use async_trait::async_trait;
use std::{
    sync::{Arc, Mutex},
    time::Duration,
};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

#[derive(Clone, Debug)]
pub struct Limits {
    pub default_budget: usize,
    /// How far a default budget may rise on the caller's own key.
    pub auto_budget: usize,
    /// Requests in flight for one call.
    pub concurrency: usize,
    /// Requests in flight for the instance.
    pub connections: usize,
    pub deadline: Duration,
    pub request_timeout: Duration,
    /// In the order of [`Listing::ALL`]; 0 turns pacing off.
    pub per_minute: [usize; 3],
}

/// An allowance that must be drawn on before a request is sent.
#[async_trait]
pub trait Meter: Send + Sync {
    /// Atomically takes up to `most` requests, or none if fewer than `least` are left.
    async fn reserve(&self, least: usize, most: usize) -> usize;

    /// `unspent` is all that was reserved and brought no answer. `failed` requests were sent, and may be billed.
    async fn give_back(&self, unspent: usize, failed: usize);
}

/// The key that a run spends.
#[derive(Clone)]
pub struct Purse {
    pub key: ApiKey,
    pub meter: Option<Arc<dyn Meter>>,
}

/// What an instance's calls share.
pub struct Fanout {
    upstream: Upstream,
    limits: Limits,
    keys: keys::Keys,
    sockets: Arc<sockets::Sockets>,
}

impl Fanout {
    pub fn new(upstream: Upstream, limits: Limits) -> Self {
        let sockets = Arc::new(sockets::Sockets::new(limits.connections));
        Self { upstream, limits, keys: keys::Keys::default(), sockets }
    }

    /// `None` when the instance is too busy to start this caller's searches.
    pub fn admit(&self, caller: Fingerprint) -> Option<Ticket> {
        self.sockets.admit(caller).filter(|_| !self.upstream.is_crowded())
    }
}

/// One tool call's share of the instance. The calls of a batch have one ticket and one start.
pub struct Call<'a> {
    fanout: &'a Fanout,
    ticket: &'a Ticket,
    started: Instant,
    caller_left: CancellationToken,
    on_progress: Box<dyn Fn(usize, usize) + Send + Sync + 'a>,
    /// Searches finished and planned, over all of the call's runs.
    progress: Mutex<(usize, usize)>,
}

impl<'a> Call<'a> {
    pub fn new(
        fanout: &'a Fanout,
        ticket: &'a Ticket,
        started: Instant,
        caller_left: CancellationToken,
        on_progress: impl Fn(usize, usize) + Send + Sync + 'a,
    ) -> Self {
        Self { fanout, ticket, started, caller_left, on_progress: Box::new(on_progress), progress: Mutex::default() }
    }

    pub fn limits(&self) -> &Limits {
        &self.fanout.limits
    }

    pub fn run(&self, listing: Listing, purse: Purse, budget: Budget) -> Run<'_> {
        Run::new(self, listing, purse, budget)
    }

    fn planned(&self, searches: usize) {
        lock(&self.progress).1 += searches;
    }

    fn finished_one(&self) {
        let mut progress = lock(&self.progress);
        progress.0 += 1;
        (self.on_progress)(progress.0, progress.1);
    }
}
