//! One turn of one watch: it reserves its requests, searches, and records what came of that.

use super::found::found_in;
use crate::{
    App,
    clock::{after, utc_date},
    db::{Database, DatabaseError},
    fanout::Budget,
    model::Amount,
    schedule::add_days,
    search::{
        Spent, Wallet,
        flights::{self, CalendarMemory, Check, MOST_LIVE, Question, least_requests_a_check, requests_a_check},
    },
    upstream::Denial,
    watches::{self, Found, News, Outcome, PlanSeen, State, Watch, Watcher, price_to_alert_at},
};
use jiff::{SignedDuration, Timestamp, civil::Date};

/// Where the gateway does not say when a plan resets, it is asked again after this long.
const UNKNOWN_RESET: SignedDuration = SignedDuration::from_hours(20);

pub struct Turn<'a> {
    pub app: &'a App,
    pub db: &'a Database,
    pub watcher: &'a mut Watcher,
    pub watch: &'a Watch,
    /// The owner is reading the reply, and needs no alert.
    pub is_first: bool,
}

impl Turn<'_> {
    /// Returns the watch's new state.
    pub async fn check(
        &mut self,
        mut question: Question,
        wallet: &Wallet<'_>,
        memory: &CalendarMemory,
    ) -> Result<State, DatabaseError> {
        let now = self.app.clock.now();
        let least = least_requests_a_check(&question);
        let requests_a_check = requests_a_check(&question);
        // A check needs room for a live search beyond its least, or it could not confirm a drop.
        if self.watcher.plan_left(now).is_some_and(|left| left <= least as i64) {
            return self.skip(State::PausedPlanSpent).await;
        }
        let share = self.watcher.share(&self.app.settings);
        let room = share.requests.saturating_sub(self.watcher.spent + Budget::LEAST_SPARE);
        let most = room.min(least + MOST_LIVE);
        let reserved = most + Budget::LEAST_SPARE;
        if most <= least || !watches::reserve(self.db, self.watcher, self.watch, reserved, share, utc_date(now)).await?
        {
            return self.skip(State::ShareUsed).await;
        }

        let mark = if self.is_first { None } else { price_to_alert_at(self.watch) };
        // A fare may equal the mark, and a search must beat it.
        question.earlier.marks.price = mark.and_then(|mark| Amount::new(mark + 0.001));
        let check = flights::check(question, self.watch.tried.clone(), most, wallet, memory).await;
        let Ok(Check { flights, spent, tried }) = check else {
            return self.record(Outcome { unspent: reserved, ..self.outcome(State::PausedNoKey, now) }).await;
        };
        let found = found_in(&flights, price_to_alert_at(self.watch));
        let alert = self.alert_for(&found);
        let state = match pause_after(&spent, &found) {
            Some(paused) if alert.is_none() => paused,
            _ => State::Active,
        };
        let used = spent.report.ledger.used();
        self.watcher.spent += used;
        let plan = plan_seen(&spent, now);
        self.watcher.quota = spent.report.ledger.quota.limit.or(self.watcher.quota);
        self.watcher.plan = plan.or(self.watcher.plan);

        let mut outcome = Outcome {
            requests_a_check,
            tried,
            unspent: reserved.saturating_sub(used),
            plan,
            ..self.outcome(state, now)
        };
        if state == State::Active {
            outcome.due_on = Some(self.next_check(&found, utc_date(now)));
            outcome.alerted_price = alert.as_ref().map(|fare| fare.price);
            if !self.is_first {
                outcome.news = alert.map(|fare| News::Drop { fare });
            }
            outcome.found = Some(found);
        }
        self.record(outcome).await
    }

    /// Nothing is sent, and the watch is looked at again tomorrow.
    pub async fn skip(&mut self, state: State) -> Result<State, DatabaseError> {
        self.record(self.outcome(state, self.app.clock.now())).await
    }

    /// A failed check is made again tomorrow, and the last check falls on the last date.
    fn next_check(&self, found: &Found, today: Date) -> Date {
        let tomorrow = add_days(today, 1);
        if matches!(found, Found::Failed { .. }) {
            return tomorrow;
        }
        let pace = self.watcher.share(&self.app.settings).pace(self.watcher.requests_a_round);
        add_days(today, pace.days_apart as i64).min(self.watch.last_date).max(tomorrow)
    }

    fn alert_for(&self, found: &Found) -> Option<watches::WatchedFare> {
        let Found::Live(fare) = found else { return None };
        let mark = price_to_alert_at(self.watch)?;
        if fare.price <= mark { Some(fare.clone()) } else { None }
    }

    /// A pause is news only on the day that it begins.
    fn outcome(&self, state: State, at: Timestamp) -> Outcome {
        let has_just_paused = state.is_paused() && state != self.watch.state && !self.is_first;
        Outcome {
            state,
            due_on: (state != State::Ended).then(|| add_days(utc_date(at), 1)),
            found: None,
            news: has_just_paused.then_some(News::Paused { state }),
            is_to_be_mailed: self.watcher.wants_mail && self.app.settings.watching.mail.is_some(),
            alerted_price: None,
            requests_a_check: self.watch.requests_a_check,
            tried: self.watch.tried.clone(),
            unspent: 0,
            plan: None,
            at,
        }
    }

    async fn record(&self, outcome: Outcome) -> Result<State, DatabaseError> {
        watches::record(self.db, self.watcher, self.watch, &outcome).await?;
        Ok(outcome.state)
    }
}

fn pause_after(spent: &Spent, found: &Found) -> Option<State> {
    let report = &spent.report;
    match report.denial {
        Some(Denial::WrongKey | Denial::NotSubscribed) => Some(State::PausedKeyRefused),
        Some(Denial::QuotaSpent) => Some(State::PausedPlanSpent),
        _ if spent.stopped_at_quota() && !matches!(found, Found::Live(_)) => Some(State::PausedPlanSpent),
        _ => None,
    }
}

fn plan_seen(spent: &Spent, now: Timestamp) -> Option<PlanSeen> {
    // The gateway enforces a plan that it refuses at no cost, and knows of an upgrade before we do.
    if spent.report.denial.is_some() {
        return None;
    }
    let quota = spent.report.ledger.quota;
    let until_reset = quota.seconds_until_reset.map_or(UNKNOWN_RESET, SignedDuration::from_secs);
    Some(PlanSeen { left: quota.remaining?, resets_at: after(now, until_reset) })
}
