//! Where each of a wave's jobs stands.

use crate::{
    fanout::{Job, Outcome, Patience, Purpose, Run, Unsent, keys::UnderWay, merges::request_id, sockets::Socket},
    upstream::{Exchange, Failure, Fingerprint, Quota, Search},
};
use futures_util::{future::BoxFuture, stream::FuturesUnordered};
use std::collections::VecDeque;
use tokio::time::Instant;

pub(super) struct Wave<'w, 'a, S: Search> {
    pub run: &'w mut Run<'a>,
    pub jobs: &'w [Job<S>],
    pub patience: Patience,
    /// Nothing is started that would end later.
    pub due: Instant,
    /// One for each job.
    pub slots: Vec<Slot<S::Answer>>,
    /// How many slots have no outcome yet.
    pub open: usize,
    pub queue: VecDeque<Attempt>,
    pub under_way: FuturesUnordered<BoxFuture<'w, Completion<'w, S::Answer>>>,
    /// After a run of failures, a new wave may start one request to see whether it is over.
    pub may_probe: bool,
}

/// One try at a job: its first, a retry or a hedge.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub job: usize,
    pub purpose: Purpose,
    pub not_before: Instant,
}

pub(super) struct Slot<A> {
    /// The same for identical requests of one payer.
    pub request_id: Fingerprint,
    pub outcome: Option<Outcome<A>>,
    /// What stands if no further attempt does better.
    pub failure: Option<Failure>,
    pub pending: Vec<Pending>,
    /// Set while the first attempt is out and may still be hedged.
    pub hedgeable_since: Option<Instant>,
    pub repeated: bool,
}

/// An attempt that is under way.
#[derive(Clone, Copy)]
pub(super) struct Pending {
    pub attempt: Attempt,
    pub path: &'static str,
    pub sent_at: Instant,
    /// Another call sent it, and pays for it.
    pub is_merged: bool,
}

pub(super) struct Completion<'a, A> {
    pub request: Pending,
    pub ending: Ending<'a, A>,
}

pub(super) enum Ending<'a, A> {
    /// This run sent it. Its connection and its place on the key are held until it has been entered.
    Own { exchange: Exchange<A>, _socket: Socket<'a>, _on_key: UnderWay },
    /// The answer to another call's identical request.
    Shared { answer: A, quota: Quota },
    /// That other request failed, or was dropped.
    NotShared,
}

/// Why an attempt does not start now.
pub(super) enum Hold {
    Until(Instant),
    UntilOneEnds,
    Never(Unsent),
}

impl<'w, 'a, S: Search> Wave<'w, 'a, S> {
    pub fn new(run: &'w mut Run<'a>, jobs: &'w [Job<S>], patience: Patience) -> Self {
        let now = Instant::now();
        let due = match patience {
            Patience::Preliminary => run.deadline().min(now + run.call.limits().deadline / 2),
            Patience::Wait | Patience::Hedge => run.deadline(),
        };
        let mut slots = Vec::with_capacity(jobs.len());
        let mut queue = VecDeque::with_capacity(jobs.len());
        for (position, job) in jobs.iter().enumerate() {
            slots.push(Slot {
                request_id: request_id(run.billing.payer, run.listing, &job.search),
                outcome: None,
                failure: None,
                pending: Vec::new(),
                hedgeable_since: None,
                repeated: false,
            });
            queue.push_back(Attempt { job: position, purpose: job.purpose, not_before: now });
        }
        let may_probe = run.is_failing();
        Self { run, jobs, patience, due, slots, open: jobs.len(), queue, under_way: FuturesUnordered::new(), may_probe }
    }

    /// The requests under way whose jobs still need them.
    pub fn unanswered(&self) -> impl Iterator<Item = &Pending> {
        self.slots.iter().filter(|slot| slot.outcome.is_none()).flat_map(|slot| &slot.pending)
    }

    /// No further attempt will be made for this job.
    pub fn abandon(&mut self, attempt: Attempt, unsent: Unsent) {
        let slot = &mut self.slots[attempt.job];
        if slot.outcome.is_some() {
            return;
        }
        if let Some(failure) = slot.failure.take() {
            return self.close(attempt.job, Outcome::Failed(failure));
        }
        if self.jobs[attempt.job].purpose.is_planned() {
            self.run.unsent = Some(unsent);
            self.run.paced_out += usize::from(unsent == Unsent::Pace);
        }
        // A search that the gateway turned away had been planned, and is lost.
        let turned_away = unsent == Unsent::Pace && attempt.purpose == Purpose::Retry;
        self.close(attempt.job, Outcome::NotSent(if turned_away { Unsent::Stopped } else { unsent }));
    }

    /// The first outcome wins.
    pub fn close(&mut self, job: usize, outcome: Outcome<S::Answer>) {
        let slot = &mut self.slots[job];
        if slot.outcome.is_some() {
            return;
        }
        if !matches!(outcome, Outcome::NotSent(_)) {
            self.run.call.finished_one();
        }
        slot.outcome = Some(outcome);
        self.open -= 1;
    }
}
