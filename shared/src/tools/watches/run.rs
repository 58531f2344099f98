//! Checks every watch that is due, and mails the alerts. Accounts go side by side, and each one's watches in turn.

use super::{check::Turn, question::read_stored};
use crate::{
    App,
    accounts::{Accounts, StoredKey},
    clock::utc_date,
    credentials::Credentials,
    db::DatabaseError,
    fanout::Call,
    search::{Wallet, flights::CalendarMemory},
    watches::{self, Delivery, Post, Smtp, State, Watch, Watcher, Watches},
};
use futures_util::{StreamExt, future::join, stream::FuturesUnordered};
use serde::Serialize;
use std::{sync::Arc, time::Duration};
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

/// Two thirds of the default connections, so that a process still has room for its callers.
const ACCOUNTS_AT_ONCE: usize = 200;
/// More are claimed once this many have finished, which saves a statement for each.
const CLAIMED_TOGETHER: usize = 15;
/// A check has a deadline of 50 s, so one that starts by now ends within four minutes of the run's start.
const LAST_CHECK: Duration = Duration::from_secs(185);
const LAST_MAIL: Duration = Duration::from_secs(240);
const BETWEEN_DELIVERIES: Duration = Duration::from_secs(5);
/// A mail server that has refused this many is left alone for the rest of the run.
const MOST_POSTPONED: usize = 15;

#[derive(Default, Serialize)]
pub struct RunSummary {
    pub checked: usize,
    pub paused: usize,
    /// Accounts whose turn the database cut short. Their leases run out, and a later run takes them.
    pub failed: usize,
    /// Time ran out, and those that are left go first in the next run.
    pub ran_out_of_time: bool,
    pub mailed: usize,
    pub mail_postponed: usize,
}

/// After `stop`, the checks under way are finished and no more are started.
pub async fn run_watches(app: &App, stop: &CancellationToken) -> Result<RunSummary, DatabaseError> {
    let Some(accounts) = &app.accounts else { return Ok(RunSummary::default()) };
    watches::sweep(&accounts.db, utc_date(app.clock.now())).await?;
    let (stop_checks, stop_mail, checks_are_done) = (stop.child_token(), stop.child_token(), CancellationToken::new());
    let checks = async {
        let _says_so_at_the_end = checks_are_done.drop_guard_ref();
        check_accounts(app, accounts, &stop_checks).await
    };
    let timer = async {
        sleep(LAST_CHECK).await;
        stop_checks.cancel();
        sleep(LAST_MAIL - LAST_CHECK).await;
        stop_mail.cancel();
        std::future::pending().await
    };
    let (summary, delivery) = tokio::select! {
        both = join(checks, mail_alerts(app, accounts, &checks_are_done, &stop_mail)) => both,
        never = timer => never,
    };
    Ok(RunSummary { mailed: delivery.mailed, mail_postponed: delivery.postponed, ..summary })
}

async fn check_accounts(app: &App, accounts: &Accounts, stop: &CancellationToken) -> RunSummary {
    let mut summary = RunSummary::default();
    let mut under_way = FuturesUnordered::new();
    let mut may_be_more = true;
    loop {
        let room = ACCOUNTS_AT_ONCE - under_way.len();
        if may_be_more && room >= CLAIMED_TOGETHER && !stop.is_cancelled() {
            let claimed = watches::claim(&accounts.db, room, app.clock.now());
            // Those under way go on meanwhile, since they may hold the connections that the claim waits for.
            let mut claimed = std::pin::pin!(claimed);
            let claimed = loop {
                tokio::select! {
                    claimed = &mut claimed => break claimed,
                    Some(states) = under_way.next() => summary.add(states),
                }
            };
            summary.failed += usize::from(claimed.is_err());
            let claimed = claimed.unwrap_or_default();
            may_be_more = claimed.len() == room;
            under_way.extend(claimed.into_iter().map(|account_id| check_account(app, accounts, account_id, stop)));
        }
        match under_way.next().await {
            Some(states) => summary.add(states),
            None => return RunSummary { ran_out_of_time: stop.is_cancelled(), ..summary },
        }
    }
}

impl RunSummary {
    fn add(&mut self, account: Result<Vec<State>, DatabaseError>) {
        let Ok(states) = account else {
            self.failed += 1;
            return;
        };
        self.checked += states.iter().filter(|state| **state == State::Active).count();
        self.paused += states.iter().filter(|state| state.is_paused()).count();
    }
}

/// Returns the new state of each watch that had its turn.
async fn check_account(
    app: &App,
    accounts: &Accounts,
    account_id: String,
    stop: &CancellationToken,
) -> Result<Vec<State>, DatabaseError> {
    let now = app.clock.now();
    let Some(mut watcher) = Watcher::load(accounts, &account_id, now).await? else { return Ok(Vec::new()) };
    // The account's watches share calendars, and never use those of an earlier call.
    let memory = CalendarMemory::default();
    let mut states = Vec::new();
    for watch in (Watches { db: &accounts.db, account_id: &account_id }).due_by(utc_date(now)).await? {
        if stop.is_cancelled() {
            break;
        }
        match check_watch(app, accounts, &mut watcher, &watch, &memory).await? {
            Some(state) => states.push(state),
            // Its lease is kept, so that this run does not claim it again at once.
            None => return Ok(states),
        }
    }
    watches::release(&accounts.db, &account_id).await?;
    Ok(states)
}

/// `None` if the instance is too busy.
async fn check_watch(
    app: &App,
    accounts: &Accounts,
    watcher: &mut Watcher,
    watch: &Watch,
    memory: &CalendarMemory,
) -> Result<Option<State>, DatabaseError> {
    let key = if let StoredKey::Key(key) = &watcher.key { Some(key.clone()) } else { None };
    let mut turn = Turn { app, db: &accounts.db, watcher, watch, is_first: false };
    let today = utc_date(app.clock.now());
    let Ok(question) = read_stored(&watch.question, today, &app.settings) else {
        let state = if today > watch.last_date { State::Ended } else { State::PausedUnreadable };
        return turn.skip(state).await.map(Some);
    };
    let Some(key) = key else { return turn.skip(State::PausedNoKey).await.map(Some) };
    let Some(permit) = app.fanout.admit(key.fingerprint()) else { return Ok(None) };
    let call = Call::new(&app.fanout, &permit, Instant::now(), CancellationToken::new(), |_, _| {});
    let credentials = Credentials::of_own_key(key, "store:watch");
    turn.check(question, &Wallet::new(&credentials, &call, false, None), memory).await.map(Some)
}

/// `None` where mail is off.
fn post(app: &App) -> Option<Arc<dyn Post>> {
    if let Some(stand_in) = app.post.get() {
        return Some(Arc::clone(stand_in));
    }
    let settings = app.settings.watching.mail.as_ref()?;
    Some(Arc::new(Smtp::new(settings)?))
}

/// Alerts leave while the checks go on, and once more after the last.
async fn mail_alerts(
    app: &App,
    accounts: &Accounts,
    checks_are_done: &CancellationToken,
    stop: &CancellationToken,
) -> Delivery {
    let mut all = Delivery::default();
    let Some(post) = post(app) else { return all };
    loop {
        let is_last = checks_are_done.is_cancelled();
        let delivery = watches::deliver(&accounts.db, &*post, &app.clock, stop).await;
        all += delivery;
        let is_down = delivery.postponed > 0 && delivery.mailed == 0;
        if is_last || (is_down && all.postponed > MOST_POSTPONED) {
            return all;
        }
        checks_are_done.run_until_cancelled(sleep(BETWEEN_DELIVERIES)).await;
    }
}
