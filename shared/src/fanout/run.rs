//! One call's requests to one listing: what it may still send, and what it has spent.

use super::{Billing, Budget, Call, Ledger, Unsent, keys::SharedKeyState, rejection::Rejection};
use crate::{
    lock::lock,
    upstream::{Denial, Listing},
};
use std::time::Duration;
use tokio::time::Instant;

const FAILURES_TO_GIVE_UP: usize = 5;

pub struct Run<'a> {
    pub(super) call: &'a Call<'a>,
    pub(super) listing: Listing,
    pub(super) billing: Billing,
    pub(super) budget: Budget,
    pub(super) key_state: SharedKeyState,
    time_allowed: Duration,
    pub(super) ledger: Ledger,
    /// Unlike the ledger these include refused requests: a budget bounds all that leaves.
    pub(super) sent: usize,
    pub(super) planned_sent: usize,
    /// Reserved on the meter and not yet spent.
    pub(super) credit: usize,
    pub(super) denial: Option<Denial>,
    pub(super) rejections: Vec<Rejection>,
    pub(super) unsent: Option<Unsent>,
    pub(super) failures_in_a_row: usize,
    pub(super) has_rows: bool,
    /// While an unproven key's first request is out, the rest wait until this time.
    pub(super) hold_until: Option<Instant>,
    pub(super) latencies: Vec<(&'static str, Duration)>,
    /// Searches that the per-minute window turned away.
    pub(super) paced_out: usize,
}

/// How a run ended.
#[derive(Clone)]
pub struct Report {
    pub listing: Listing,
    pub budget: Budget,
    pub ledger: Ledger,
    /// All that left, refused or not.
    pub sent: usize,
    pub denial: Option<Denial>,
    /// The last thing that kept a planned search from being sent.
    pub unsent: Option<Unsent>,
    /// It ended in a run of failures.
    pub gave_up: bool,
    pub in_overage: bool,
    pub retry_after: Option<Duration>,
}

impl<'a> Run<'a> {
    pub fn new(call: &'a Call<'a>, listing: Listing, billing: Billing, budget: Budget) -> Self {
        let per_minute = call.limits().per_minute[listing as usize];
        Self {
            key_state: call.fanout.keys.key_state(billing.key.fingerprint(), listing, per_minute),
            call,
            listing,
            billing,
            budget,
            time_allowed: call.limits().deadline,
            ledger: Ledger::default(),
            sent: 0,
            planned_sent: 0,
            credit: 0,
            denial: None,
            rejections: Vec::new(),
            unsent: None,
            failures_in_a_row: 0,
            has_rows: false,
            hold_until: None,
            latencies: Vec::new(),
            paced_out: 0,
        }
    }

    /// The caller has other rows to be shown, so this run must not wait past the deadline for its own.
    pub fn with_rows_in_hand(self) -> Self {
        Self { has_rows: true, ..self }
    }

    /// Another run follows in this call, so this one has an earlier deadline.
    pub fn leaving_time_for_more(self) -> Self {
        Self { time_allowed: self.time_allowed * 7 / 10, ..self }
    }

    /// Reserves `requests` on the meter, all or none.
    pub async fn secure(&mut self, requests: usize) -> bool {
        self.top_up(requests, requests).await;
        self.billing.meter.is_none() || self.credit >= requests
    }

    /// How many more planned requests fit the budget, the quota and the pace.
    pub fn room(&self) -> usize {
        self.tightest_limit().0
    }

    /// Like [`Self::room`], and remembers the reason when it is less than `wanted`.
    pub fn room_for(&mut self, wanted: usize) -> usize {
        let (room, limit) = self.tightest_limit();
        if room < wanted {
            self.unsent = Some(limit);
            if limit == Unsent::Pace {
                self.paced_out = wanted - room;
            }
        }
        room.min(wanted)
    }

    fn tightest_limit(&self) -> (usize, Unsent) {
        if let Some(unsent) = self.halted(Instant::now()) {
            return (0, unsent);
        }
        let key_state = lock(&self.key_state);
        let in_budget = (self.budget.planned - self.planned_sent).min(self.budget.total() - self.sent);
        let mut tightest = (in_budget, Unsent::Budget);
        if self.budget.stops_at_quota()
            && let Some(in_quota) = key_state.room_in_quota()
            && in_quota < tightest.0
        {
            tightest = (in_quota, Unsent::Overage);
        }
        let in_time = key_state.room_by(self.latest_paced_start().max(Instant::now()));
        if in_time < tightest.0 {
            tightest = (in_time, Unsent::Pace);
        }
        tightest
    }

    /// So many requests failed in a row that retries and fallbacks would only add to the bill.
    pub fn is_failing(&self) -> bool {
        self.failures_in_a_row >= FAILURES_TO_GIVE_UP
    }

    pub async fn finish(self) -> Report {
        if let Some(meter) = &self.billing.meter
            && self.credit > 0
        {
            meter.give_back(self.credit, self.ledger.failed).await;
        }
        let key_state = lock(&self.key_state);
        let wait = || key_state.wait_for(self.paced_out, Instant::now()).max(Duration::from_secs(1));
        Report {
            listing: self.listing,
            budget: self.budget,
            sent: self.sent,
            denial: self.denial,
            unsent: self.unsent,
            gave_up: self.is_failing(),
            in_overage: key_state.in_overage() || self.ledger.quota.remaining.is_some_and(|left| left < 0),
            retry_after: (self.paced_out > 0).then(wait),
            ledger: self.ledger,
        }
    }

    pub(super) async fn top_up(&mut self, least: usize, wanted: usize) {
        if let Some(meter) = &self.billing.meter
            && wanted > self.credit
        {
            self.credit += meter.reserve(least.saturating_sub(self.credit).max(1), wanted - self.credit).await;
        }
    }

    /// Why nothing more may be sent, if that is so.
    pub(super) fn halted(&self, now: Instant) -> Option<Unsent> {
        if self.denial.is_some() || self.call.caller_left.is_cancelled() {
            Some(Unsent::Stopped)
        } else if now >= self.deadline() {
            Some(Unsent::Deadline)
        } else {
            (self.has_rows && self.call.fanout.upstream.is_crowded()).then_some(Unsent::Memory)
        }
    }

    pub(super) fn deadline(&self) -> Instant {
        self.call.started + self.time_allowed
    }

    /// A request that waits for the window must still have time to be answered.
    pub(super) fn latest_paced_start(&self) -> Instant {
        self.call.started + self.time_allowed * 3 / 4
    }
}
