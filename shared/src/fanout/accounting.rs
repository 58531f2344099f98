//! Enters a run's finished requests in its ledger, on its meter and in what is known of its key.

use super::{Purpose, Run};
use crate::{
    lock::lock,
    upstream::{Denial, Exchange, Failure, Quota},
};
use tokio::time::Instant;

impl Run<'_> {
    pub(super) fn enter<A>(&mut self, purpose: Purpose, exchange: &Exchange<A>, now: Instant) {
        match &exchange.answer {
            Ok(_) => self.enter_billed(),
            Err(Failure::Rejected { .. }) => {
                // A caller could bring one about at will, so it is not given back to an allowance.
                self.enter_billed();
                self.failures_in_a_row += 1;
            }
            Err(Failure::Failed { .. }) if exchange.timed_out => {
                self.enter_abandoned();
                self.failures_in_a_row += 1;
            }
            Err(Failure::Failed { .. }) => {
                self.ledger.failed += 1;
                self.credit.note_failed();
                self.failures_in_a_row += 1;
            }
            Err(Failure::Unreachable) => {
                self.strike_out(purpose);
                self.failures_in_a_row += 1;
            }
            Err(Failure::Denied(denial)) => {
                self.strike_out(purpose);
                self.enter_denial(*denial, exchange.quota.unwrap_or_default(), now);
            }
        }
        if let Some(quota) = exchange.quota {
            self.enter_quota(quota, now);
        }
    }

    /// The gateway bills a request whether or not we wait for its answer.
    pub(super) fn enter_abandoned(&mut self) {
        self.ledger.abandoned += 1;
        self.credit.note_failed();
    }

    fn enter_billed(&mut self) {
        self.share.note_billed();
        lock(&self.key_state).accepted = true;
    }

    /// It never reached the backend, and cost nothing.
    fn strike_out(&mut self, purpose: Purpose) {
        self.ledger.by_purpose[purpose as usize] -= 1;
        self.credit.restore_one();
    }

    fn enter_denial(&mut self, denial: Denial, quota: Quota, now: Instant) {
        if let Denial::RateLimited { retry_after } = denial {
            return lock(&self.key_state).block_until(now + retry_after);
        }
        self.denial = Some(denial);
        lock(&self.key_state).accepted = false;
        if denial == Denial::QuotaSpent {
            lock(&self.key_state).plan.note_spent(quota, now);
        } else {
            self.call.fanout.keys.forget(self.billing.key.fingerprint(), self.listing);
        }
    }

    fn enter_quota(&mut self, quota: Quota, now: Instant) {
        self.ledger.note_quota(quota);
        // Answers that trail in after a refusal tell of the time before it.
        if self.denial.is_some() {
            return;
        }
        lock(&self.key_state).note_answer(quota, now);
        if let Some(lowest) = self.ledger.quota.remaining {
            self.share.note_lowest_remaining(lowest);
        }
    }
}
