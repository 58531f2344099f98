//! One call's requests to one listing: what it may still send, and what it has spent.

use super::{
    Billing, Budget, Call, Ledger, Purpose, Unsent, credit::Credit, keys::SharedKeyState, latencies::Latencies,
    plan::Plan, rejection::Rejection, share::Share,
};
use crate::{
    lock::lock,
    upstream::{Denial, Listing},
};
use std::time::Duration;
use tokio::time::Instant;

const FAILURES_TO_GIVE_UP: usize = 5;
/// While every request so far has failed, more would probably only add to the bill.
const UNDER_WAY_WHILE_ALL_FAIL: usize = 5;

pub struct Run<'a> {
    pub(super) call: &'a Call<'a>,
    pub(super) listing: Listing,
    pub(super) billing: Billing,
    /// Before it is cut to a share of the plan.
    full_budget: Budget,
    pub(super) share: Share,
    pub(super) key_state: SharedKeyState,
    time_allowed: Duration,
    /// False where nobody is there to agree to a charge.
    may_use_overage: bool,
    pub(super) ledger: Ledger,
    /// Unlike the ledger these include refused requests: a budget bounds all that leaves.
    pub(super) sent: usize,
    pub(super) planned_sent: usize,
    pub(super) credit: Credit,
    pub(super) denial: Option<Denial>,
    pub(super) rejections: Vec<Rejection>,
    pub(super) unsent: Option<Unsent>,
    pub(super) failures_in_a_row: usize,
    pub(super) has_answers: bool,
    pub(super) has_rows: bool,
    /// While an unproven key's first request is out, the rest wait until this time.
    pub(super) hold_until: Option<Instant>,
    pub(super) latencies: Latencies,
    /// Searches that the per-minute window turned away.
    pub(super) paced_out: usize,
}

/// How a run ended.
#[derive(Clone)]
pub struct Report {
    pub listing: Listing,
    pub budget: Budget,
    /// The budget was cut to a share of what the plan had left.
    pub is_plan_share: bool,
    pub ledger: Ledger,
    /// All that left, refused or not.
    pub sent: usize,
    pub denial: Option<Denial>,
    /// The last thing that kept a planned search from being sent.
    pub unsent: Option<Unsent>,
    /// It ended with too many failures in a row.
    pub gave_up: bool,
    pub in_overage: bool,
    pub retry_after: Option<Duration>,
}

impl<'a> Run<'a> {
    pub fn new(call: &'a Call<'a>, listing: Listing, billing: Billing, budget: Budget) -> Self {
        let key_state = call.fanout.key_state(&billing.key, listing);
        let share = Share::new(call.limits().least_share[listing as usize], lock(&key_state).plan.left());
        Self {
            key_state,
            share,
            credit: Credit::new(billing.meter.clone()),
            call,
            listing,
            billing,
            full_budget: budget,
            time_allowed: call.limits().deadline,
            may_use_overage: true,
            ledger: Ledger::default(),
            sent: 0,
            planned_sent: 0,
            denial: None,
            rejections: Vec::new(),
            unsent: None,
            failures_in_a_row: 0,
            has_answers: false,
            has_rows: false,
            hold_until: None,
            latencies: Latencies::default(),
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

    /// An earlier run was slow and has used the usual time, so this one may go on until the request timeout.
    pub fn taking_longer(self) -> Self {
        Self { time_allowed: self.call.limits().request_timeout, ..self }
    }

    /// It sends one request until the plan is known, and no more once that shows it to be past its quota.
    pub fn never_in_overage(self) -> Self {
        Self { may_use_overage: false, ..self }
    }

    /// Reserves `requests` on the meter, all or none.
    pub async fn secure(&mut self, requests: usize) -> bool {
        self.credit.top_up(requests, requests).await;
        self.credit.covers(requests)
    }

    /// Whether the gateway has lately answered this key. Until then [`Self::room`] may yet shrink.
    pub fn knows_quota(&self) -> bool {
        lock(&self.key_state).plan.is_known()
    }

    /// How many more planned requests fit the budget, the quota, the pace and the time.
    pub fn room(&self) -> usize {
        self.tightest_limit().0
    }

    /// Like [`Self::room`], and remembers the reason when it is less than `wanted`.
    pub fn room_for(&mut self, wanted: usize) -> usize {
        self.note_why_short_of(wanted);
        self.room().min(wanted)
    }

    /// If there is no room for so many, the report will say what was in the way.
    pub fn note_why_short_of(&mut self, wanted: usize) {
        let (room, limit) = self.tightest_limit();
        if room < wanted {
            self.unsent = Some(limit);
            if limit == Unsent::Pace {
                self.paced_out = wanted - room;
            }
        }
    }

    fn tightest_limit(&self) -> (usize, Unsent) {
        let now = Instant::now();
        if let Some(unsent) = self.halted(now) {
            return (0, unsent);
        }
        let budget = self.budget();
        let in_budget = budget.planned.saturating_sub(self.planned_sent).min(budget.total().saturating_sub(self.sent));
        if in_budget > 0 && now + self.latencies.expected_of_live() > self.deadline() {
            return (0, Unsent::Deadline);
        }
        let mut tightest = (in_budget, self.end_of_budget());
        let key_state = lock(&self.key_state);
        if let Some(in_quota) = self.room_in_quota(&key_state.plan)
            && in_quota < tightest.0
        {
            tightest = (in_quota, Unsent::Overage);
        }
        let in_time = key_state.room_by(self.latest_paced_start().max(now));
        if in_time < tightest.0 {
            tightest = (in_time, Unsent::Pace);
        }
        tightest
    }

    /// So many requests failed in a row that more would only add to the bill. Each later wave may try one.
    pub fn is_failing(&self) -> bool {
        self.failures_in_a_row >= FAILURES_TO_GIVE_UP
    }

    pub async fn finish(self) -> Report {
        self.credit.give_back().await;
        let key_state = lock(&self.key_state);
        let wait = || key_state.wait_for(self.paced_out, Instant::now()).max(Duration::from_secs(1));
        Report {
            listing: self.listing,
            budget: self.budget(),
            is_plan_share: self.is_cut_to_share(),
            sent: self.sent,
            denial: self.denial,
            unsent: self.unsent,
            gave_up: self.is_failing(),
            in_overage: key_state.plan.in_overage() || self.ledger.quota.remaining.is_some_and(|left| left < 0),
            retry_after: (self.paced_out > 0).then(wait),
            ledger: self.ledger,
        }
    }

    /// It can change during a wave, as answers tell of the plan.
    pub(super) fn budget(&self) -> Budget {
        match self.share.requests() {
            Some(share) if self.full_budget.stops_at_quota() => self.full_budget.within(share),
            _ => self.full_budget,
        }
    }

    fn is_cut_to_share(&self) -> bool {
        self.budget().total() < self.full_budget.total()
    }

    /// Why a request past the budget is not sent.
    pub(super) fn end_of_budget(&self) -> Unsent {
        if self.is_cut_to_share() && self.share.is_all_that_was_left() { Unsent::Overage } else { Unsent::Budget }
    }

    /// Requests before paid overage, where this run must stop there. Other calls on the key use them up too.
    pub(super) fn room_in_quota(&self, plan: &Plan) -> Option<usize> {
        if !self.full_budget.stops_at_quota() || (self.share.began_in_overage() && self.may_use_overage) {
            return None;
        }
        Some(usize::try_from(plan.left()?).unwrap_or(0))
    }

    pub(super) fn most_under_way(&self, plan: &Plan, purpose: Purpose) -> usize {
        if plan.is_spent() || (!self.may_use_overage && !self.has_answers) {
            return 1;
        }
        let limits = self.call.limits();
        let mut most = limits.concurrency;
        if !plan.is_known() {
            most = most.min(limits.under_way_unknown[self.listing as usize]);
        }
        if self.failures_in_a_row > 0 && !self.has_answers && purpose != Purpose::Hedge {
            most = most.min(UNDER_WAY_WHILE_ALL_FAIL);
        }
        most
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
