//! What arrived, and what it cost. A request is counted on arrival, whether or not its sender waits for the answer.

use crate::{Endpoint, Listing};
use serde::Serialize;
use serde_json::Value;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use tokio::time::Instant;

#[derive(Clone, Debug)]
pub struct Received {
    /// `None` when `x-rapidapi-host` was missing or unknown.
    pub listing: Option<Listing>,
    pub endpoint: Endpoint,
    /// Empty when none was sent.
    pub key: String,
    /// Null when it was not JSON.
    pub body: Value,
    pub at: Instant,
    /// Settled on arrival, though it may be sent later. `None` for a hang or a reset.
    pub status: Option<u16>,
    /// How long after `at` its answer is due.
    pub wait: Duration,
    /// Set when the wait ends with the sender still there.
    pub(crate) awaited: Arc<OnceLock<()>>,
}

impl Received {
    /// Its answer has been sent. Never true if the sender gave up first.
    pub fn is_answered(&self) -> bool {
        self.status.is_some() && self.awaited.get().is_some()
    }

    /// The gateway answered 401, 403 or 429 itself.
    pub fn is_refused(&self) -> bool {
        matches!(self.status, Some(401 | 403 | 429))
    }

    pub fn is_billed(&self) -> bool {
        !self.is_refused() && self.status.is_none_or(|status| status < 500)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub received: usize,
    /// Answered 401, 403 or 429 by the gateway.
    pub refused: usize,
    /// `received` less `refused`. The server's ledger must equal this.
    pub forwarded: usize,
    /// `forwarded` less the 5xx answers.
    pub billed: usize,
    /// Not yet answered, and not yet abandoned by the sender.
    pub in_flight: usize,
    pub peak_in_flight: usize,
}

#[derive(Default)]
pub(crate) struct Record {
    requests: Vec<Received>,
    total: Counts,
    by_listing: [Counts; Listing::ALL.len()],
}

impl Record {
    pub fn arrive(&mut self, request: Received) {
        for counts in self.tallies(request.listing) {
            counts.received += 1;
            counts.refused += usize::from(request.is_refused());
            counts.forwarded += usize::from(!request.is_refused());
            counts.billed += usize::from(request.is_billed());
            counts.in_flight += 1;
            counts.peak_in_flight = counts.peak_in_flight.max(counts.in_flight);
        }
        self.requests.push(request);
    }

    pub fn leave(&mut self, listing: Option<Listing>) {
        self.tallies(listing).for_each(|counts| counts.in_flight -= 1);
    }

    pub fn requests(&self) -> &[Received] {
        &self.requests
    }

    pub fn counts(&self, listing: Option<Listing>) -> Counts {
        listing.map_or(self.total, |listing| self.by_listing[listing as usize])
    }

    pub fn clear(&mut self) {
        self.requests.clear();
        for counts in self.by_listing.iter_mut().chain([&mut self.total]) {
            *counts = Counts { in_flight: counts.in_flight, peak_in_flight: counts.in_flight, ..Counts::default() };
        }
    }

    fn tallies(&mut self, listing: Option<Listing>) -> impl Iterator<Item = &mut Counts> {
        listing.map(|listing| &mut self.by_listing[listing as usize]).into_iter().chain([&mut self.total])
    }
}
