//! An account that has watches: its key, what is known of its plan, and what its watches have spent.

use super::{Share, pace::DAYS};
use crate::{
    accounts::{Accounts, StoredKey, Token},
    clock::utc_date,
    db::{DatabaseError, Row, column},
    settings::Settings,
    upstream::Listing,
};
use jiff::Timestamp;

pub struct Watcher {
    pub account_id: String,
    pub key: StoredKey,
    /// Of the sealed key, so that a check which outlasts its key writes nothing under the next one.
    pub key_digest: Option<Vec<u8>>,
    /// The flights plan's size. It outlasts a change of key, since the next check corrects it.
    pub quota: Option<i64>,
    pub plan: Option<PlanSeen>,
    /// In the last 31 days.
    pub spent: usize,
    pub wants_mail: bool,
    /// What it takes to check each watch once.
    pub requests_a_round: usize,
}

/// The key's flights plan, when it was last seen.
#[derive(Clone, Copy)]
pub struct PlanSeen {
    pub left: i64,
    pub resets_at: Timestamp,
}

/// Whatever a search has seen of the plan since the last check is newer, and has the same reset. If more is left
/// than the whole quota, the plan has been upgraded.
const SELECT: &str = "
    SELECT watchers.account_id, sealed_key, sha256(sealed_key) AS key_digest, wants_mail, plan_resets_at,
        watchers.key_digest = sha256(sealed_key) AS knows_plan,
        CASE WHEN plan_quota IS NOT NULL THEN greatest(plan_quota, newer.remaining) END AS plan_quota,
        coalesce(newer.remaining, plan_left) AS plan_left,
        (SELECT coalesce(sum(requests), 0)::bigint FROM watch_spending AS spending
            WHERE spending.account_id = id AND day > $2 - $3::integer) AS spent,
        (SELECT coalesce(sum(requests_a_check), 0)::bigint FROM watches
            WHERE watches.account_id = accounts.id AND slot IS NOT NULL) AS requests_a_round
    FROM watchers JOIN accounts ON id = watchers.account_id
    LEFT JOIN key_plans AS newer ON newer.account_id = id AND listing = 'flights'
        AND newer.key_digest = sha256(sealed_key) AND seen_at > plan_seen_at
    WHERE id = $1";

impl Watcher {
    /// `None` if the account has never started a watch.
    pub async fn load(accounts: &Accounts, account_id: &str, now: Timestamp) -> Result<Option<Self>, DatabaseError> {
        let row = accounts.db.first(SELECT, &[&account_id, &utc_date(now), &(DAYS as i64)]).await?;
        row.map(|row| Self::in_row(accounts, &row)).transpose()
    }

    /// `None` if the account has just been deleted.
    pub async fn enrol(accounts: &Accounts, account_id: &str, now: Timestamp) -> Result<Option<Self>, DatabaseError> {
        let sql = "
            INSERT INTO watchers (account_id, unsubscribe_token) SELECT id, $2 FROM accounts WHERE id = $1
            ON CONFLICT (account_id) DO NOTHING";
        accounts.db.query(sql, &[&account_id, &Token::random_text()]).await?;
        Self::load(accounts, account_id, now).await
    }

    fn in_row(accounts: &Accounts, row: &Row) -> Result<Self, DatabaseError> {
        let account_id: String = column(row, "account_id")?;
        let plan = match column::<Option<bool>>(row, "knows_plan")? {
            Some(true) => Some(PlanSeen { left: column(row, "plan_left")?, resets_at: column(row, "plan_resets_at")? }),
            _ => None,
        };
        Ok(Self {
            key: accounts.unseal(column(row, "sealed_key")?, &account_id),
            key_digest: column(row, "key_digest")?,
            quota: column(row, "plan_quota")?,
            plan,
            spent: column::<i64>(row, "spent")?.try_into().unwrap_or(0),
            wants_mail: column(row, "wants_mail")?,
            requests_a_round: column::<i64>(row, "requests_a_round")?.try_into().unwrap_or(0),
            account_id,
        })
    }

    /// A plan that has not been seen is taken to be the free one.
    pub fn share(&self, settings: &Settings) -> Share {
        let free_quota = settings.limits.free_quota[Listing::Flights as usize];
        let quota = self.quota.and_then(|quota| usize::try_from(quota).ok());
        Share::of_quota(quota.unwrap_or(free_quota))
    }

    /// What the plan has left at most. `None` if that is not known, or it has been reset since.
    pub fn plan_left(&self, now: Timestamp) -> Option<i64> {
        self.plan.filter(|plan| plan.resets_at > now).map(|plan| plan.left)
    }
}
