//! What follows when a request ends, or when we stop waiting for it.

use super::state::{Attempt, Completion, Ending, Pending, Wave};
use crate::{
    fanout::{Outcome, Purpose, Unsent, rejection::Rejection},
    upstream::{Denial, Failure, Search},
};
use std::time::Duration;
use tokio::time::Instant;

const RETRY_PAUSE: Duration = Duration::from_millis(250);

impl<S: Search> Wave<'_, '_, S> {
    pub(super) fn settle(&mut self, completion: Completion<'_, S::Answer>) {
        let Completion { request, ending } = completion;
        let attempt = request.attempt;
        let now = Instant::now();
        let slot = &mut self.slots[attempt.job];
        slot.pending.retain(|other| other.attempt.purpose != attempt.purpose);
        slot.hedgeable_since = None;
        match ending {
            Ending::Own { exchange, _socket, _on_key } => {
                self.run.enter(attempt.purpose, &exchange, now);
                match exchange.answer {
                    Ok(answer) => self.accept(request, answer, now),
                    Err(failure) => self.retry_or_abandon(attempt, failure, now),
                }
            }
            Ending::Shared { answer, quota } => {
                self.run.ledger.note_quota(quota);
                self.accept(request, answer, now);
            }
            Ending::NotShared => {
                if slot.outcome.is_none() && slot.pending.is_empty() {
                    self.queue.push_front(attempt);
                }
            }
        }
    }

    fn accept(&mut self, request: Pending, answer: S::Answer, now: Instant) {
        self.note_latency(request, now);
        self.run.failures_in_a_row = 0;
        self.run.has_answers = true;
        self.run.has_rows |= S::has_rows(&answer);
        self.close(request.attempt.job, Outcome::Answered(answer));
    }

    fn retry_or_abandon(&mut self, attempt: Attempt, failure: Failure, now: Instant) {
        let job = attempt.job;
        let slot = &mut self.slots[job];
        if !matches!(failure, Failure::Denied(_)) {
            slot.failure = Some(failure.clone());
        }
        let is_rate_limited = matches!(failure, Failure::Denied(Denial::RateLimited { .. }));
        let may_do_better =
            is_rate_limited || matches!(failure, Failure::Failed { retry: true, .. } | Failure::Unreachable);
        if may_do_better && attempt.purpose.is_planned() && !slot.repeated && slot.outcome.is_none() {
            slot.repeated = true;
            self.queue.push_back(Attempt { job, purpose: Purpose::Retry, not_before: now + RETRY_PAUSE });
        } else if slot.pending.is_empty() {
            self.abandon(attempt, if is_rate_limited { Unsent::Pace } else { Unsent::Stopped });
        }
        if let Failure::Rejected { field, .. } = failure {
            self.run.rejections.push(Rejection::of(&self.jobs[job].search, field));
        }
    }

    /// Ends the wave, dropping whatever is still queued or under way.
    pub(super) fn into_outcomes(mut self, now: Instant) -> Vec<Outcome<S::Answer>> {
        while let Some(attempt) = self.queue.pop_front() {
            self.abandon(attempt, Unsent::Deadline);
        }
        let unanswered: Vec<Pending> = self.unanswered().copied().collect();
        for request in unanswered {
            self.note_latency(request, now);
            if !request.is_merged {
                self.run.enter_abandoned();
            }
        }
        let late = || Outcome::Failed(Failure::retryable("no answer before the deadline"));
        self.slots.into_iter().map(|slot| slot.outcome.unwrap_or_else(late)).collect()
    }

    fn note_latency(&mut self, request: Pending, now: Instant) {
        let purpose = self.jobs[request.attempt.job].purpose;
        self.run.latencies.note(request.path, purpose, now - request.sent_at);
    }
}
