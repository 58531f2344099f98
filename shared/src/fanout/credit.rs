//! What a run has reserved on its meter. Without a meter there is no limit.

use super::Meter;
use std::sync::Arc;

pub(super) struct Credit {
    meter: Option<Arc<dyn Meter>>,
    /// Reserved and not yet spent.
    unspent: usize,
    /// Spent on requests that brought nothing. They may be billed, so they cannot be spent again.
    failed: usize,
}

impl Credit {
    pub fn new(meter: Option<Arc<dyn Meter>>) -> Self {
        Self { meter, unspent: 0, failed: 0 }
    }

    pub fn covers(&self, requests: usize) -> bool {
        self.meter.is_none() || self.unspent >= requests
    }

    pub fn spend_one(&mut self) {
        self.unspent = self.unspent.saturating_sub(1);
    }

    pub fn restore_one(&mut self) {
        self.unspent += 1;
    }

    pub fn note_failed(&mut self) {
        self.failed += 1;
    }

    /// Reserves enough for `wanted` requests, or as many as there are if that makes `least`.
    pub async fn top_up(&mut self, least: usize, wanted: usize) {
        let Some(meter) = &self.meter else { return };
        if wanted <= self.unspent {
            return;
        }
        // The person gets failures back first, so that only the cap on everybody can refuse their replacement.
        let failed = std::mem::take(&mut self.failed);
        if failed > 0 {
            meter.give_back(failed, failed).await;
        }
        self.unspent += meter.reserve(least.saturating_sub(self.unspent).max(1), wanted - self.unspent).await;
    }

    /// Reserves anew for requests that failed, as far as the `queued` ones need it.
    pub async fn replace_failed(&mut self, queued: usize) {
        self.top_up(1, queued.min(self.unspent + self.failed)).await;
    }

    pub async fn give_back(&self) {
        if let Some(meter) = &self.meter
            && self.unspent + self.failed > 0
        {
            meter.give_back(self.unspent + self.failed, self.failed).await;
        }
    }
}
