//! One call's requests to one listing: what it may still send, and what it has spent.

use super::{Budget, Call, Ledger, Purpose, Purse, keys, lock, rejection::Rejection, wave::Wave};
use crate::upstream::{Listing, Refusal, Search};
use std::time::Duration;
use tokio::time::Instant;

const FAILURES_TO_GIVE_UP: usize = 5;

pub struct Job<S> {
    pub search: S,
    pub purpose: Purpose,
}

pub enum Outcome<A> {
    Answered(A),
    Failed(String),
    NotSent(Cut),
}

/// Why a search was not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    Budget,
    /// The key's per-minute window could not start it in time.
    Pace,
    /// It would have taken the plan into paid overage.
    Overage,
    Allowance,
    Deadline,
    /// The instance was short of memory, and the call had rows to show.
    Memory,
    /// The gateway or the upstream refused it or one like it, or the caller left.
    Stopped,
}

impl Cut {
    /// Whether a planned search was lost, as against the plan being sampled down to fit.
    pub fn is_loss(self) -> bool {
        matches!(self, Self::Deadline | Self::Stopped)
    }
}

/// How a wave treats slow requests.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// They are slow by nature, so a second copy would only cost more.
    Wait,
    /// A straggler is sent once more.
    Hedge,
    /// Hedged even with no sibling to compare with, and given up early enough to do without.
    Preliminary,
}

pub struct Run<'a> {
    pub(super) call: &'a Call<'a>,
    pub(super) listing: Listing,
    pub(super) purse: Purse,
    pub(super) budget: Budget,
    pub(super) standing: keys::Shared,
    time_allowed: Duration,
    pub(super) ledger: Ledger,
    /// Unlike the ledger these include refused requests: a budget bounds all that leaves.
    pub(super) sent: usize,
    pub(super) planned_sent: usize,
    /// Reserved on the meter and not yet spent.
    pub(super) credit: usize,
    pub(super) refusal: Option<Refusal>,
    pub(super) rejections: Vec<Rejection>,
    pub(super) cut: Option<Cut>,
    pub(super) failures_in_a_row: usize,
    pub(super) has_rows: bool,
    /// While an unproven key's first request is out, the rest wait until this time.
    pub(super) hold_until: Option<Instant>,
    pub(super) latencies: Vec<(&'static str, Duration)>,
    /// Searches that the per-minute window turned away.
    pub(super) paced_out: usize,
}

/// How a run ended.
pub struct Report {
    pub listing: Listing,
    pub budget: Budget,
    pub ledger: Ledger,
    /// All that left, refused or not.
    pub sent: usize,
    pub refusal: Option<Refusal>,
    /// The last thing that kept a planned search from being sent.
    pub cut: Option<Cut>,
    /// It ended in a run of failures.
    pub gave_up: bool,
    pub in_overage: bool,
    pub retry_after: Option<Duration>,
}

impl<'a> Run<'a> {
    pub(super) fn new(call: &'a Call<'a>, listing: Listing, purse: Purse, budget: Budget) -> Self {
        let per_minute = call.limits().per_minute[listing as usize];
        Self {
            standing: call.fanout.keys.standing(purse.key.fingerprint(), listing, per_minute),
            call,
            listing,
            purse,
            budget,
            time_allowed: call.limits().deadline,
            ledger: Ledger::default(),
            sent: 0,
            planned_sent: 0,
            credit: 0,
            refusal: None,
            rejections: Vec::new(),
            cut: None,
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
        self.purse.meter.is_none() || self.credit >= requests
    }

    /// How many more planned requests fit the budget, the quota and the pace.
    pub fn room(&self) -> usize {
        self.tightest_limit().0
    }

    /// Like [`Self::room`], and remembers the reason when it is less than `wanted`.
    pub fn room_for(&mut self, wanted: usize) -> usize {
        let (room, limit) = self.tightest_limit();
        if room < wanted {
            self.cut = Some(limit);
            if limit == Cut::Pace {
                self.paced_out = wanted - room;
            }
        }
        room.min(wanted)
    }

    fn tightest_limit(&self) -> (usize, Cut) {
        if let Some(cut) = self.halted(Instant::now()) {
            return (0, cut);
        }
        let standing = lock(&self.standing);
        let in_budget = (self.budget.planned - self.planned_sent).min(self.budget.total() - self.sent);
        let in_quota = standing.room_in_quota().filter(|_| self.budget.stays_in_quota()).unwrap_or(usize::MAX);
        let in_time = standing.room_by(self.latest_paced_start().max(Instant::now()));
        let others = [(in_quota, Cut::Overage), (in_time, Cut::Pace)];
        others.into_iter().fold((in_budget, Cut::Budget), |least, limit| if limit.0 < least.0 { limit } else { least })
    }

    /// So many requests failed in a row that retries and fallbacks would only add to the bill.
    pub fn is_failing(&self) -> bool {
        self.failures_in_a_row >= FAILURES_TO_GIVE_UP
    }

    /// Sends the jobs in order, and gives an outcome for each.
    pub async fn send<S: Search>(&mut self, jobs: &[Job<S>], patience: Patience) -> Vec<Outcome<S::Answer>> {
        if self.halted(Instant::now()).is_none() {
            self.top_up(1, jobs.len()).await;
        }
        self.call.planned(jobs.len());
        Wave::new(self, jobs, patience).finish().await
    }

    pub async fn finish(self) -> Report {
        if let Some(meter) = self.purse.meter.as_ref().filter(|_| self.credit > 0) {
            meter.give_back(self.credit, self.ledger.failed).await;
        }
        let standing = lock(&self.standing);
        let wait = || standing.wait_for(self.paced_out, Instant::now()).max(Duration::from_secs(1));
        Report {
            listing: self.listing,
            budget: self.budget,
            sent: self.sent,
            refusal: self.refusal,
            cut: self.cut,
            gave_up: self.is_failing(),
            in_overage: standing.in_overage() || self.ledger.quota.remaining.is_some_and(|left| left < 0),
            retry_after: (self.paced_out > 0).then(wait),
            ledger: self.ledger,
        }
    }

    async fn top_up(&mut self, least: usize, wanted: usize) {
        if let Some(meter) = self.purse.meter.as_ref().filter(|_| wanted > self.credit) {
            self.credit += meter.reserve(least.saturating_sub(self.credit).max(1), wanted - self.credit).await;
        }
    }

    /// Why nothing more may be sent, if that is so.
    pub(super) fn halted(&self, now: Instant) -> Option<Cut> {
        if self.refusal.is_some() || self.call.caller_left.is_cancelled() {
            Some(Cut::Stopped)
        } else if now >= self.deadline() {
            Some(Cut::Deadline)
        } else {
            (self.has_rows && self.call.fanout.upstream.is_crowded()).then_some(Cut::Memory)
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
