//! The statements of a run. Runs may be doubled or killed, so each step is one statement that leaves a true state.

use super::{Found, News, PlanSeen, Share, State, Watch, Watcher, pace::DAYS};
use crate::{
    clock::{after, utc_date},
    db::{Database, DatabaseError, Param, column},
    search::flights::Tried,
};
use jiff::{SignedDuration, Timestamp, civil::Date};
use serde_json::{Value, json};

/// Twice the longest that a function can run, so a lease lapses only if its run has died.
pub(super) const LEASE: SignedDuration = SignedDuration::from_mins(10);
/// The privacy page states this period.
const DAYS_KEPT_AFTER_THE_END: i64 = 30;

/// Leases up to `most` accounts that have watches due, those that have waited longest first. Among equals those
/// with the most to do go first, so that none is left running alone at the end.
pub async fn claim(db: &Database, most: usize, now: Timestamp) -> Result<Vec<String>, DatabaseError> {
    let sql = "
        WITH due AS (
            SELECT account_id, min(due_on) AS since, count(*) AS watches FROM watches WHERE due_on <= $1
            GROUP BY account_id
        ), free AS (
            SELECT account_id FROM watchers JOIN due USING (account_id)
            WHERE leased_until IS NULL OR leased_until <= $2
            ORDER BY since, due.watches DESC LIMIT $4 FOR NO KEY UPDATE OF watchers SKIP LOCKED
        )
        UPDATE watchers SET leased_until = $3 FROM free WHERE watchers.account_id = free.account_id
        RETURNING watchers.account_id";
    let rows = db.query(sql, &[&utc_date(now), &now, &after(now, LEASE), &(most as i64)]).await?;
    rows.iter().map(|row| column(row, "account_id")).collect()
}

pub async fn release(db: &Database, account_id: &str) -> Result<(), DatabaseError> {
    db.query("UPDATE watchers SET leased_until = NULL WHERE account_id = $1", &[&account_id]).await.map(drop)
}

/// Counts the requests before they are sent, so a run that dies has used no more than is counted. False if they do
/// not fit the share, or the watch or its key has just gone.
pub async fn reserve(
    db: &Database,
    watcher: &Watcher,
    watch: &Watch,
    requests: usize,
    share: Share,
    today: Date,
) -> Result<bool, DatabaseError> {
    let sql = "
        WITH room AS (
            SELECT $5 - coalesce(sum(requests), 0) AS requests FROM watch_spending
            WHERE account_id = $1 AND day > $3 - $6::integer AND day <> $3
        )
        INSERT INTO watch_spending AS spending (account_id, day, requests)
        SELECT account_id, $3, $4 FROM watches JOIN accounts ON accounts.id = account_id, room
        WHERE watches.id = $2 AND account_id = $1 AND sha256(sealed_key) = $7 AND $4 <= room.requests
        ON CONFLICT (account_id, day) DO UPDATE SET requests = spending.requests + $4
        WHERE spending.requests + $4 <= (SELECT requests FROM room)
        RETURNING 1";
    let [requests, share, days] = [requests, share.requests, DAYS].map(|number| number as i64);
    let params: [&dyn Param; 7] =
        [&watcher.account_id, &watch.id, &today, &requests, &share, &days, &watcher.key_digest];
    Ok(db.first(sql, &params).await?.is_some())
}

/// All that one turn of a watch changes.
pub struct Outcome {
    pub state: State,
    /// `None` if it has ended.
    pub due_on: Option<Date>,
    /// `None` if nothing was checked.
    pub found: Option<Found>,
    pub news: Option<News>,
    pub is_to_be_mailed: bool,
    /// Set where the owner is told of this price, by an alert or in a reply.
    pub alerted_price: Option<f64>,
    pub requests_a_check: usize,
    pub tried: Tried,
    /// Reserved on the day of `at`, and not sent.
    pub unspent: usize,
    pub plan: Option<PlanSeen>,
    pub at: Timestamp,
}

/// The check, its alert and the next due date are stored together or not at all.
pub async fn record(db: &Database, watcher: &Watcher, watch: &Watch, outcome: &Outcome) -> Result<(), DatabaseError> {
    let sql = "
        WITH watch AS (
            UPDATE watches SET state = $3, due_on = $4, slot = CASE WHEN $4 IS NOT NULL THEN slot END,
                first_price = coalesce(first_price, $5), alerted_price = coalesce($6, alerted_price), requests_a_check = $7,
                tried = $18
            WHERE account_id = $1 AND id = $2 RETURNING id
        ), checked AS (
            INSERT INTO watch_checks (watch_id, at, found) SELECT id, $8, $9 FROM watch WHERE $9 IS NOT NULL
            ON CONFLICT DO NOTHING
        ), alert AS (
            INSERT INTO watch_alerts (watch_id, at, news, mail_after)
            SELECT id, $8, $10, CASE WHEN $11 THEN $8 END FROM watch WHERE $10 IS NOT NULL
        ), refund AS (
            UPDATE watch_spending SET requests = requests - $12 WHERE account_id = $1 AND day = $13 AND $12 > 0
        )
        UPDATE watchers SET key_digest = $14, plan_quota = $15, plan_left = $16, plan_resets_at = $17, plan_seen_at = $8
        WHERE account_id = $1 AND $16 IS NOT NULL";
    let live_price = if let Some(Found::Live(fare)) = &outcome.found { Some(fare.price) } else { None };
    let state = json!(outcome.state);
    let [found, news]: [Option<Value>; 2] =
        [outcome.found.as_ref().map(|found| json!(found)), outcome.news.as_ref().map(|news| json!(news))];
    let params: [&dyn Param; 18] = [
        &watcher.account_id,
        &watch.id,
        &state.as_str(),
        &outcome.due_on,
        &live_price,
        &outcome.alerted_price,
        &(outcome.requests_a_check as i64),
        &outcome.at,
        &found,
        &news,
        &outcome.is_to_be_mailed,
        &(outcome.unspent as i64),
        &utc_date(outcome.at),
        &watcher.key_digest,
        &watcher.quota,
        &outcome.plan.map(|plan| plan.left),
        &outcome.plan.map(|plan| plan.resets_at),
        &json!(outcome.tried),
    ];
    db.query(sql, &params).await.map(drop)
}

/// Ends the watches whose dates have passed, and deletes what is no longer kept.
pub async fn sweep(db: &Database, today: Date) -> Result<(), DatabaseError> {
    let end =
        "UPDATE watches SET state = 'ended', due_on = NULL, slot = NULL WHERE last_date < $1 AND slot IS NOT NULL";
    db.query(end, &[&today]).await?;
    db.query("DELETE FROM watches WHERE last_date < $1 - $2::integer", &[&today, &DAYS_KEPT_AFTER_THE_END]).await?;
    db.query("DELETE FROM watch_spending WHERE day <= $1 - $2::integer", &[&today, &(DAYS as i64)]).await.map(drop)
}
