//! Whether a request may leave now, and its leaving.

use super::state::{Attempt, Completion, Ending, Hold, Pending, Wave};
use crate::{
    fanout::{
        Purpose, Unsent,
        keys::UnderWay,
        merges::{Role, Sender, Waiter},
        sockets::Socket,
    },
    lock::lock,
    upstream::{Quota, Search},
};
use futures_util::FutureExt;
use std::{future::ready, time::Duration};
use tokio::time::Instant;

/// Long enough for the gateway to refuse a key, and short beside a search.
const UNPROVEN_KEY_HOLD: Duration = Duration::from_millis(400);
const SOCKET_POLL: Duration = Duration::from_millis(50);

/// What a request holds while it is under way.
struct Place<'a> {
    socket: Socket<'a>,
    on_key: UnderWay,
}

impl<'w, S: Search> Wave<'w, '_, S> {
    /// Starts what may start, and says when to look again.
    pub(super) fn start_queued(&mut self, now: Instant) -> Option<Instant> {
        while let Some(attempt) = self.queue.pop_front() {
            match self.start(attempt, now) {
                Ok(()) => {}
                Err(Hold::Never(unsent)) => self.abandon(attempt, unsent),
                Err(Hold::Until(at)) => {
                    self.queue.push_front(attempt);
                    return Some(at);
                }
                Err(Hold::UntilOneEnds) => {
                    self.queue.push_front(attempt);
                    return None;
                }
            }
        }
        None
    }

    pub(super) fn start(&mut self, attempt: Attempt, now: Instant) -> Result<(), Hold> {
        self.check_not_stopped(attempt, now)?;
        let call = self.run.call;
        // A hedge is there to race the request under way, so it must not wait for it.
        let mut sender = None;
        if attempt.purpose != Purpose::Hedge {
            match call.fanout.merges.enter(self.slots[attempt.job].request_id, now) {
                Role::Sender(role) => sender = Some(role),
                Role::Waiter(waiter) => {
                    self.wait_for_another(attempt, waiter);
                    return Ok(());
                }
            }
        }
        self.check_budget(attempt.purpose)?;
        self.check_failures(attempt.purpose)?;
        self.check_time(attempt, now)?;
        let place = self.take_place(attempt, now)?;
        self.send(attempt, place, sender, now);
        Ok(())
    }

    fn check_not_stopped(&self, attempt: Attempt, now: Instant) -> Result<(), Hold> {
        if let Some(unsent) = self.run.halted(now) {
            return Err(Hold::Never(unsent));
        }
        if now >= self.due {
            return Err(Hold::Never(Unsent::Deadline));
        }
        let search = &self.jobs[attempt.job].search;
        if self.run.rejections.iter().any(|rejection| rejection.would_meet(search)) {
            return Err(Hold::Never(Unsent::Stopped));
        }
        Ok(())
    }

    fn check_budget(&self, purpose: Purpose) -> Result<(), Hold> {
        let run = &*self.run;
        let budget = run.budget();
        let mut owed = 0;
        if !purpose.is_planned() {
            // An extra request may only use what the planned ones still queued will leave.
            owed = self.queue.iter().filter(|queued| queued.purpose.is_planned()).count();
        }
        let is_plan_spent = purpose.is_planned() && run.planned_sent >= budget.planned;
        if is_plan_spent || run.sent + owed >= budget.total() {
            return Err(Hold::Never(run.end_of_budget()));
        }
        if !run.credit.covers(owed + 1) {
            return Err(Hold::Never(Unsent::Allowance));
        }
        Ok(())
    }

    fn check_failures(&self, purpose: Purpose) -> Result<(), Hold> {
        if !self.run.is_failing() || (self.may_probe && purpose.is_planned()) {
            return Ok(());
        }
        // Failures often come back sooner than answers, so one that is still out may yet end the run of them.
        if purpose.is_planned() && !self.under_way.is_empty() {
            return Err(Hold::UntilOneEnds);
        }
        Err(Hold::Never(Unsent::Failing))
    }

    fn check_time(&self, attempt: Attempt, now: Instant) -> Result<(), Hold> {
        let time_left = self.due - now;
        // Nothing can have taken longer than the call has lasted.
        if now - self.run.call.started <= time_left {
            return Ok(());
        }
        let path = self.jobs[attempt.job].search.path();
        let siblings = self.unanswered().filter(|request| request.path == path);
        let ages = siblings.map(|request| now - request.sent_at).collect();
        if self.run.latencies.expected(path, ages) > time_left {
            return Err(Hold::Never(Unsent::Deadline));
        }
        Ok(())
    }

    /// The key is locked throughout, so that two calls cannot both take its last place.
    fn take_place(&self, attempt: Attempt, now: Instant) -> Result<Place<'w>, Hold> {
        let run = &*self.run;
        let mut key_state = lock(&run.key_state);
        let earliest = match run.hold_until {
            Some(until) if !key_state.accepted => until.max(attempt.not_before),
            _ => attempt.not_before,
        };
        if earliest > now {
            return Err(Hold::Until(earliest));
        }
        if self.under_way.len() >= run.most_under_way(&key_state.plan, attempt.purpose) {
            return Err(Hold::UntilOneEnds);
        }
        if run.room_in_quota(&key_state.plan) == Some(0) {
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
        Ok(Place { socket, on_key: UnderWay::start(&run.key_state, &mut key_state, now) })
    }

    fn send(&mut self, attempt: Attempt, place: Place<'w>, sender: Option<Sender<'w>>, now: Instant) {
        let request = self.note_pending(attempt, now, false);
        let run = &mut *self.run;
        if run.sent == 0 {
            run.hold_until = Some(now + UNPROVEN_KEY_HOLD);
        }
        run.sent += 1;
        run.planned_sent += usize::from(attempt.purpose.is_planned());
        run.credit.spend_one();
        run.ledger.by_purpose[attempt.purpose as usize] += 1;

        let call = run.call;
        let listing = run.listing;
        let key = run.billing.key.clone();
        let search = &self.jobs[attempt.job].search;
        let mut sending = Box::pin(async move {
            let mut exchange =
                call.fanout.upstream.exchange(listing, &key, search, call.limits().request_timeout).await;
            if let (Some(sender), Some(response)) = (sender, exchange.good_response.take()) {
                sender.share(response);
            }
            Completion { request, ending: Ending::Own { exchange, _socket: place.socket, _on_key: place.on_key } }
        });
        // It is in the ledger, so it must leave even if the wave ends before its turn to be polled.
        match sending.as_mut().now_or_never() {
            Some(completion) => self.under_way.push(Box::pin(ready(completion))),
            None => self.under_way.push(sending),
        }
    }

    fn wait_for_another(&mut self, attempt: Attempt, waiter: Waiter) {
        let request = self.note_pending(attempt, waiter.sent_at, true);
        let search = &self.jobs[attempt.job].search;
        self.under_way.push(Box::pin(async move {
            if let Some(response) = waiter.response().await
                && let Ok(answer) = search.read(&response)
            {
                let quota = Quota::from_headers(&response.headers);
                return Completion { request, ending: Ending::Shared { answer, quota } };
            }
            Completion { request, ending: Ending::NotShared }
        }));
    }

    fn note_pending(&mut self, attempt: Attempt, sent_at: Instant, is_merged: bool) -> Pending {
        self.may_probe = false;
        let request = Pending { attempt, path: self.jobs[attempt.job].search.path(), sent_at, is_merged };
        let slot = &mut self.slots[attempt.job];
        slot.pending.push(request);
        slot.hedgeable_since = if slot.repeated { None } else { Some(sent_at) };
        request
    }
}
