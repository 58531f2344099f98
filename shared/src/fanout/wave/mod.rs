//! Runs one ordered list of requests to its end.
//!
//! The loop is here. `start` decides whether a request may leave, `hedge` repeats stragglers, `settle` deals with
//! what comes back, and `state` is what they share.

mod hedge;
mod settle;
mod start;
mod state;

use super::{Job, Outcome, Patience, Run};
use crate::upstream::Search;
use futures_util::StreamExt;
use state::Wave;
use std::time::Duration;
use tokio::time::{Instant, sleep_until};

/// The backend ends a search at 60 s, and answers have been seen just short of that.
const SLOW_REQUEST_WAIT: Duration = Duration::from_secs(57);
/// Clients commonly give a call a minute.
const SLOW_CALL_WAIT: Duration = Duration::from_millis(59_500);

impl Run<'_> {
    /// Sends the jobs in order, and gives an outcome for each.
    pub async fn send<S: Search>(&mut self, jobs: &[Job<S>], patience: Patience) -> Vec<Outcome<S::Answer>> {
        if self.halted(Instant::now()).is_none() {
            self.credit.top_up(1, jobs.len()).await;
        }
        self.call.planned(jobs.len());
        Wave::new(self, jobs, patience).finish().await
    }
}

impl<S: Search> Wave<'_, '_, S> {
    async fn finish(mut self) -> Vec<Outcome<S::Answer>> {
        loop {
            self.run.credit.replace_failed(self.queue.len()).await;
            let now = Instant::now();
            let next_start = self.start_queued(now);
            let next_hedge = self.hedge_stragglers(now);
            let give_up = self.give_up_at();
            if self.open == 0 || now >= give_up {
                return self.into_outcomes(now);
            }
            let wake = [next_start, next_hedge].into_iter().flatten().fold(give_up, Instant::min);
            tokio::select! {
                biased;
                Some(completion) = self.under_way.next() => self.settle(completion),
                () = sleep_until(wake) => {}
            }
        }
    }

    /// At the deadline we reply with the rows in hand, unless there are none or a slow answer is still to be expected.
    fn give_up_at(&self) -> Instant {
        let mut give_up = self.due;
        if self.patience == Patience::Preliminary {
            return give_up;
        }
        let call = self.run.call;
        if !self.run.has_rows {
            give_up = give_up.max(call.started + call.limits().request_timeout);
        }
        if let Some(sent_at) = self.last_slow_start() {
            let waited_out = (sent_at + SLOW_REQUEST_WAIT).min(call.started + SLOW_CALL_WAIT);
            give_up = give_up.max(waited_out);
        }
        give_up
    }

    /// When the newest unanswered request left, if it is of a kind known to be slow.
    fn last_slow_start(&self) -> Option<Instant> {
        let newest = self.unanswered().max_by_key(|request| request.sent_at)?;
        let is_slow = self.patience == Patience::Wait || self.run.latencies.is_slow(newest.path);
        is_slow.then_some(newest.sent_at)
    }
}
