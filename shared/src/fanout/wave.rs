//! Runs one ordered list of requests to its end: starts, retries, hedges, and the deadline.

use super::{Job, Outcome, Patience, Purpose, Run, Unsent, keys::UnderWay, rejection::Rejection, sockets::Socket};
use crate::{
    lock::lock,
    upstream::{Denial, Failure, Quota, Search},
};
use futures_util::{StreamExt, future::BoxFuture, stream::FuturesUnordered};
use std::{collections::VecDeque, time::Duration};
use tokio::time::{Instant, sleep_until};

/// Long enough for the gateway to refuse a key, and short beside a search.
const UNPROVEN_KEY_HOLD: Duration = Duration::from_millis(400);
const RETRY_PAUSE: Duration = Duration::from_millis(250);
const SOCKET_POLL: Duration = Duration::from_millis(50);
const EARLIEST_HEDGE: Duration = Duration::from_secs(8);
const HEDGE_AFTER_MEDIANS: u32 = 3;

impl Run<'_> {
    /// Sends the jobs in order, and gives an outcome for each.
    pub async fn send<S: Search>(&mut self, jobs: &[Job<S>], patience: Patience) -> Vec<Outcome<S::Answer>> {
        if self.halted(Instant::now()).is_none() {
            self.top_up(1, jobs.len()).await;
        }
        self.call.planned(jobs.len());
        Wave::new(self, jobs, patience).finish().await
    }
}

#[derive(Clone, Copy)]
struct Attempt {
    job: usize,
    purpose: Purpose,
    not_before: Instant,
}

struct Completion<'a, A> {
    attempt: Attempt,
    started: Instant,
    answer: Result<A, Failure>,
    quota: Quota,
    _held: (Socket<'a>, UnderWay),
}

struct Slot<A> {
    outcome: Option<Outcome<A>>,
    /// What stands if no further attempt does better.
    failure: Option<Failure>,
    under_way: usize,
    /// Set while the first attempt is out and may still be hedged.
    hedgeable_since: Option<Instant>,
    repeated: bool,
}

enum Hold {
    Until(Instant),
    UntilOneEnds,
    Never(Unsent),
}

struct Wave<'w, 'a, S: Search> {
    run: &'w mut Run<'a>,
    jobs: &'w [Job<S>],
    patience: Patience,
    slots: Vec<Slot<S::Answer>>,
    open: usize,
    queue: VecDeque<Attempt>,
    under_way: FuturesUnordered<BoxFuture<'w, Completion<'w, S::Answer>>>,
}

impl<'w, 'a, S: Search> Wave<'w, 'a, S> {
    pub fn new(run: &'w mut Run<'a>, jobs: &'w [Job<S>], patience: Patience) -> Self {
        let not_before = Instant::now();
        let slot = |_| Slot { outcome: None, failure: None, under_way: 0, hedgeable_since: None, repeated: false };
        let queue =
            jobs.iter().enumerate().map(|(job, Job { purpose, .. })| Attempt { job, purpose: *purpose, not_before });
        Self {
            run,
            jobs,
            patience,
            slots: jobs.iter().map(slot).collect(),
            open: jobs.len(),
            queue: queue.collect(),
            under_way: FuturesUnordered::new(),
        }
    }

    pub async fn finish(mut self) -> Vec<Outcome<S::Answer>> {
        loop {
            let now = Instant::now();
            let next_start = self.start_queued(now);
            let next_hedge = self.hedge_stragglers(now);
            let give_up = self.give_up_at();
            if self.open == 0 || now >= give_up {
                break;
            }
            let wake = [next_start, next_hedge].into_iter().flatten().fold(give_up, Instant::min);
            tokio::select! {
                biased;
                Some(completion) = self.under_way.next() => self.complete(completion),
                () = sleep_until(wake) => {}
            }
        }
        while let Some(attempt) = self.queue.pop_front() {
            self.abandon(attempt, Unsent::Deadline);
        }
        // What we stop waiting for has failed, though it may yet be billed.
        let unanswered: usize =
            self.slots.iter().filter(|slot| slot.outcome.is_none()).map(|slot| slot.under_way).sum();
        self.run.ledger.failed += unanswered;
        self.run.credit += unanswered * usize::from(self.run.billing.meter.is_some());
        let late = || Outcome::Failed(Failure::retryable("no answer before the deadline"));
        self.slots.into_iter().map(|slot| slot.outcome.unwrap_or_else(late)).collect()
    }

    /// At the deadline we reply with the rows in hand. Only with none is a late answer worth waiting for.
    fn give_up_at(&self) -> Instant {
        let (started, limits) = (self.run.call.started, self.run.call.limits());
        match self.patience {
            Patience::Preliminary => started + limits.deadline / 2,
            _ if self.run.has_rows => self.run.deadline(),
            _ => self.run.deadline().max(started + limits.request_timeout),
        }
    }

    /// Starts what may start, and says when to look again.
    fn start_queued(&mut self, now: Instant) -> Option<Instant> {
        while let Some(attempt) = self.queue.pop_front() {
            match self.start(attempt, now) {
                Ok(()) => {}
                Err(Hold::Never(unsent)) => self.abandon(attempt, unsent),
                Err(hold) => {
                    self.queue.push_front(attempt);
                    return if let Hold::Until(at) = hold { Some(at) } else { None };
                }
            }
        }
        None
    }

    fn start(&mut self, attempt: Attempt, now: Instant) -> Result<(), Hold> {
        self.check_budget(attempt.purpose, now)?;
        let run = &mut *self.run;
        if run.rejections.iter().any(|rejection| rejection.would_meet(&self.jobs[attempt.job].search)) {
            return Err(Hold::Never(Unsent::Stopped));
        }
        let mut key_state = lock(&run.key_state);
        let earliest = match run.hold_until {
            Some(until) if !key_state.accepted => until.max(attempt.not_before),
            _ => attempt.not_before,
        };
        if earliest > now {
            return Err(Hold::Until(earliest));
        }
        if self.under_way.len() >= run.call.limits().concurrency {
            return Err(Hold::UntilOneEnds);
        }
        if run.budget.stops_at_quota() && key_state.room_in_quota() == Some(0) {
            // While requests are out the figure is a worst case, which their answers may correct.
            return Err(if self.under_way.is_empty() { Hold::Never(Unsent::Overage) } else { Hold::UntilOneEnds });
        }
        match key_state.next_start(now) {
            Some(at) if at > run.latest_paced_start() => return Err(Hold::Never(Unsent::Pace)),
            Some(at) => return Err(Hold::Until(at)),
            None => {}
        }
        let call = run.call;
        let socket = call.permit.socket().ok_or(Hold::Until(now + SOCKET_POLL))?;
        let held = (socket, UnderWay::start(&run.key_state, &mut key_state, now));
        drop(key_state);

        if run.sent == 0 {
            run.hold_until = Some(now + UNPROVEN_KEY_HOLD);
        }
        run.sent += 1;
        run.planned_sent += usize::from(attempt.purpose.is_planned());
        run.credit = run.credit.saturating_sub(1);
        run.ledger.by_purpose[attempt.purpose as usize] += 1;
        let slot = &mut self.slots[attempt.job];
        slot.under_way += 1;
        slot.hedgeable_since = (!slot.repeated).then_some(now);

        let (listing, key, search) = (run.listing, run.billing.key.clone(), &self.jobs[attempt.job].search);
        self.under_way.push(Box::pin(async move {
            let timeout = call.limits().request_timeout;
            let (answer, quota) = call.fanout.upstream.exchange(listing, &key, search, timeout).await;
            Completion { attempt, started: now, answer, quota, _held: held }
        }));
        Ok(())
    }

    fn check_budget(&self, purpose: Purpose, now: Instant) -> Result<(), Hold> {
        let run = &*self.run;
        // An extra request may only use what the planned ones still queued will leave.
        let (owed, plan_spent) = match purpose.is_planned() {
            true => (0, run.planned_sent >= run.budget.planned),
            false => (self.queue.iter().filter(|queued| queued.purpose.is_planned()).count(), false),
        };
        let unsent = if let Some(unsent) = run.halted(now) {
            unsent
        } else if plan_spent || run.sent + owed >= run.budget.total() {
            Unsent::Budget
        } else if run.billing.meter.is_some() && run.credit <= owed {
            Unsent::Allowance
        } else if !purpose.is_planned() && run.is_failing() {
            Unsent::Stopped
        } else {
            return Ok(());
        };
        Err(Hold::Never(unsent))
    }

    /// Sends a second copy of each request that is far slower than its siblings, and says when to look again.
    fn hedge_stragglers(&mut self, now: Instant) -> Option<Instant> {
        let mut next = None::<Instant>;
        for job in 0..self.slots.len() {
            let Some(since) = self.slots[job].hedgeable_since else { continue };
            let due = if now < since + EARLIEST_HEDGE { Some(EARLIEST_HEDGE) } else { self.hedge_after(job) };
            let Some(due) = due.map(|wait| since + wait) else { continue };
            let look_again = if due > now {
                due
            } else {
                match self.start(Attempt { job, purpose: Purpose::Hedge, not_before: now }, now) {
                    Err(Hold::Until(at)) => at,
                    Err(Hold::UntilOneEnds) => continue,
                    started => {
                        self.slots[job].hedgeable_since = None;
                        self.slots[job].repeated = started.is_ok();
                        continue;
                    }
                }
            };
            next = Some(next.map_or(look_again, |at| at.min(look_again)));
        }
        next
    }

    fn hedge_after(&self, job: usize) -> Option<Duration> {
        let path = self.jobs[job].search.path();
        let siblings = self.run.latencies.iter().filter(|(other, _)| *other == path);
        let mut finished: Vec<Duration> = siblings.map(|(_, latency)| *latency).collect();
        finished.sort_unstable();
        match (self.patience, finished.get(finished.len() / 2)) {
            (Patience::Wait, _) | (Patience::Hedge, None) => None,
            (_, Some(median)) => Some((*median * HEDGE_AFTER_MEDIANS).max(EARLIEST_HEDGE)),
            (Patience::Preliminary, None) => Some(EARLIEST_HEDGE),
        }
    }

    fn complete(&mut self, completion: Completion<'w, S::Answer>) {
        let Completion { attempt, started, answer, quota, _held } = completion;
        let (job, now) = (attempt.job, Instant::now());
        self.account(attempt.purpose, answer.as_ref().err(), quota, now);
        let slot = &mut self.slots[job];
        slot.under_way -= 1;
        slot.hedgeable_since = None;
        let failure = match answer {
            Ok(answer) => {
                self.run.latencies.push((self.jobs[job].search.path(), now - started));
                self.run.has_rows |= S::has_rows(&answer);
                return self.close(job, Outcome::Answered(answer));
            }
            Err(failure) => failure,
        };
        if !matches!(failure, Failure::Denied(_)) {
            slot.failure = Some(failure.clone());
        }
        let retry = matches!(
            failure,
            Failure::Failed { retry: true, .. } | Failure::Unreachable | Failure::Denied(Denial::RateLimited { .. })
        );
        if retry && attempt.purpose.is_planned() && !slot.repeated && slot.outcome.is_none() {
            slot.repeated = true;
            self.queue.push_back(Attempt { job, purpose: Purpose::Retry, not_before: now + RETRY_PAUSE });
        } else if slot.under_way == 0 {
            let rate_limited = matches!(failure, Failure::Denied(Denial::RateLimited { .. }));
            self.abandon(attempt, if rate_limited { Unsent::Pace } else { Unsent::Stopped });
        }
        if let Failure::Rejected { field, .. } = failure {
            self.run.rejections.push(Rejection::of(&self.jobs[job].search, field));
        }
    }

    /// Enters a finished request in the ledger, on the meter and in what is known of the key.
    fn account(&mut self, purpose: Purpose, failure: Option<&Failure>, quota: Quota, now: Instant) {
        let run = &mut *self.run;
        let mut key_state = lock(&run.key_state);
        run.ledger.note_quota(quota);
        if let Some(remaining) = quota.remaining {
            key_state.note_remaining(remaining);
        }
        let Some(failure) = failure else {
            (key_state.accepted, run.failures_in_a_row) = (true, 0);
            return;
        };
        // A rejection is billed, and a caller could bring one about at will. Any other failure is given back.
        run.credit += usize::from(run.billing.meter.is_some() && !matches!(failure, Failure::Rejected { .. }));
        match failure {
            Failure::Denied(_) | Failure::Unreachable => run.ledger.by_purpose[purpose as usize] -= 1,
            Failure::Failed { .. } => run.ledger.failed += 1,
            Failure::Rejected { .. } => key_state.accepted = true,
        }
        match *failure {
            Failure::Denied(Denial::RateLimited { retry_after }) => key_state.block_until(now + retry_after),
            Failure::Denied(denial) => {
                key_state.accepted = false;
                key_state.forget_quota();
                run.denial = Some(denial);
                run.call.fanout.keys.forget(run.billing.key.fingerprint(), run.listing);
            }
            _ => run.failures_in_a_row += 1,
        }
    }

    /// No further attempt will be made for this job.
    fn abandon(&mut self, attempt: Attempt, unsent: Unsent) {
        if self.slots[attempt.job].outcome.is_some() {
            return;
        }
        let outcome = match self.slots[attempt.job].failure.take() {
            Some(failure) => Outcome::Failed(failure),
            None => {
                if self.jobs[attempt.job].purpose.is_planned() {
                    self.run.unsent = Some(unsent);
                    self.run.paced_out += usize::from(unsent == Unsent::Pace);
                }
                // A search that the gateway turned away had been planned, and is lost.
                let turned_away = unsent == Unsent::Pace && attempt.purpose == Purpose::Retry;
                Outcome::NotSent(if turned_away { Unsent::Stopped } else { unsent })
            }
        };
        self.close(attempt.job, outcome);
    }

    /// The first outcome wins.
    fn close(&mut self, job: usize, outcome: Outcome<S::Answer>) {
        let slot = &mut self.slots[job];
        if slot.outcome.is_none() {
            if !matches!(outcome, Outcome::NotSent(_)) {
                self.run.call.finished_one();
            }
            slot.outcome = Some(outcome);
            self.open -= 1;
        }
    }
}
