//! Accounts in Postgres, with their sealed keys.

use super::{Allowance, Person, StoredPlans, Token, Used, Vault};
use crate::{
    clock::utc_date,
    db::{Database, DatabaseError, column},
    settings::SignIn,
    upstream::ApiKey,
};
use jiff::Timestamp;
use secrecy::ExposeSecret;
use std::sync::Arc;

pub enum StoredKey {
    None,
    Key(ApiKey),
    /// Sealed under another master key.
    Unreadable,
}

/// Who a token belongs to, with all that a search needs to know of them.
pub struct Holder {
    pub person: Person,
    pub key: StoredKey,
    pub used_today: Used,
    /// The page on which the token was approved or revealed said that it can start watches.
    pub may_watch: bool,
    /// `None` with no stored key.
    pub plans: Option<StoredPlans>,
}

pub struct Accounts {
    pub db: Arc<Database>,
    pub vault: Vault,
    pub settings: SignIn,
}

impl Accounts {
    pub fn new(db: Arc<Database>, settings: SignIn) -> Self {
        Self { db, vault: Vault::new(settings.master_key.expose_secret()), settings }
    }

    /// The holder of a live connect token, or of a live access token for `resource`. It is one query, because a
    /// search waits for it.
    pub async fn holder(&self, token: &Token, resource: &str, now: Timestamp) -> Result<Option<Holder>, DatabaseError> {
        let sql = "
            SELECT id, email, sealed_key, sha256(sealed_key) AS key_digest, may_watch,
                listing, remaining, is_spent, seen_at, key_plans.expires_at,
                (SELECT used FROM allowance_usage WHERE day = $4 AND account_id = accounts.id) AS account_used,
                (SELECT used FROM allowance_usage WHERE day = $4 AND account_id = '*') AS total_used
            FROM (
                SELECT account_id AS holder, may_watch FROM connect_tokens WHERE hash = $1 AND expires_at > $3
                UNION ALL
                SELECT account_id, may_watch FROM oauth_tokens JOIN oauth_grants ON oauth_grants.id = grant_id
                WHERE hash = $1 AND kind = 'access' AND resource = $2 AND expires_at > $3
            ) AS token JOIN accounts ON id = holder
            LEFT JOIN key_plans
                ON key_plans.account_id = id AND key_digest = sha256(sealed_key) AND key_plans.expires_at > $3";
        let rows = self.db.query(sql, &[&token.hash(), &resource, &now, &utc_date(now)]).await?;
        let Some(row) = rows.first() else { return Ok(None) };
        let person = Person { id: column(row, "id")?, email: column(row, "email")? };
        Ok(Some(Holder {
            key: self.unseal(column(row, "sealed_key")?, &person.id),
            person,
            used_today: Used::in_row(row)?,
            may_watch: column(row, "may_watch")?,
            plans: StoredPlans::in_rows(&self.db, &rows, now)?,
        }))
    }

    pub async fn stored_key(&self, person: &Person) -> Result<StoredKey, DatabaseError> {
        let row = self.db.one("SELECT (SELECT sealed_key FROM accounts WHERE id = $1)", &[&person.id]).await?;
        Ok(self.unseal(column(&row, "sealed_key")?, &person.id))
    }

    /// The free requests that this person can still make today.
    pub async fn allowance_left(&self, person: &Person, now: Timestamp) -> Result<usize, DatabaseError> {
        if self.settings.trial.is_none() {
            return Ok(0);
        }
        let sql = "
            SELECT (SELECT used FROM allowance_usage WHERE day = $2 AND account_id = $1) AS account_used,
                (SELECT used FROM allowance_usage WHERE day = $2 AND account_id = '*') AS total_used";
        let used = Used::in_row(&self.db.one(sql, &[&person.id, &utc_date(now)]).await?)?;
        Ok(self.allowance(person, used, now).map_or(0, |allowance| allowance.left()))
    }

    /// Today's. `None` where the allowance is off.
    pub fn allowance(&self, person: &Person, used: Used, now: Timestamp) -> Option<Allowance> {
        let trial = self.settings.trial.clone()?;
        Some(Allowance::new(Arc::clone(&self.db), trial, person.id.clone(), utc_date(now), used))
    }

    /// Makes the account if it is new. Without a key, any stored one stays.
    pub async fn save(&self, person: &Person, key: Option<&ApiKey>, now: Timestamp) -> Result<(), DatabaseError> {
        let sealed = match key {
            Some(key) => Some(self.vault.seal(key, &person.id).ok_or(DatabaseError::Seal)?),
            None => None,
        };
        let sql = "
            WITH old_plans AS (DELETE FROM key_plans WHERE account_id = $1 AND $3 IS NOT NULL),
                old_checks AS (DELETE FROM key_checks WHERE account_id = $1 AND $3 IS NOT NULL)
            INSERT INTO accounts (id, email, sealed_key, created_at) VALUES ($1, $2, $3, $4)
            ON CONFLICT (id) DO UPDATE SET email = $2, sealed_key = coalesce($3, accounts.sealed_key)";
        self.db.query(sql, &[&person.id, &person.email, &sealed, &now]).await.map(drop)
    }

    pub async fn replace_key(&self, person: &Person, key: &ApiKey, now: Timestamp) -> Result<(), DatabaseError> {
        self.end_access_if_unreadable(person).await?;
        self.save(person, Some(key), now).await
    }

    /// The account and its apps stay. Connect URLs go, or they would come back to life with the next key.
    pub async fn remove_key(&self, person: &Person) -> Result<(), DatabaseError> {
        self.end_access_if_unreadable(person).await?;
        let sql = "
            WITH plans AS (DELETE FROM key_plans WHERE account_id = $1),
                checks AS (DELETE FROM key_checks WHERE account_id = $1),
                urls AS (DELETE FROM connect_tokens WHERE account_id = $1)
            UPDATE accounts SET sealed_key = NULL WHERE id = $1";
        self.db.query(sql, &[&person.id]).await.map(drop)
    }

    /// Tokens from before a change of master key must not come back to life with another payer.
    async fn end_access_if_unreadable(&self, person: &Person) -> Result<(), DatabaseError> {
        if let StoredKey::Unreadable = self.stored_key(person).await? {
            let sql = "
                WITH codes AS (DELETE FROM oauth_codes WHERE account_id = $1),
                    grants AS (DELETE FROM oauth_grants WHERE account_id = $1)
                DELETE FROM connect_tokens WHERE account_id = $1";
            self.db.query(sql, &[&person.id]).await?;
        }
        Ok(())
    }

    /// Deletes the account, and with it the key and every token, code and browser session.
    pub async fn disconnect(&self, person: &Person) -> Result<(), DatabaseError> {
        let sql = "
            WITH sessions AS (DELETE FROM browser_sessions WHERE account_id = $1)
            DELETE FROM accounts WHERE id = $1";
        self.db.query(sql, &[&person.id]).await.map(drop)
    }

    pub fn unseal(&self, sealed: Option<&[u8]>, account_id: &str) -> StoredKey {
        let Some(sealed) = sealed else { return StoredKey::None };
        match self.vault.open(sealed, account_id) {
            Some(key) => StoredKey::Key(key),
            None => StoredKey::Unreadable,
        }
    }
}

/// Deletes all that is stored about the accounts with this email address, and says how many there were.
pub async fn forget(db: &Database, email: &str) -> Result<usize, DatabaseError> {
    let sql = "
        WITH gone AS (DELETE FROM accounts WHERE lower(email) = lower($1) RETURNING id),
            sessions AS (DELETE FROM browser_sessions WHERE account_id IN (SELECT id FROM gone)),
            counts AS (DELETE FROM allowance_usage WHERE account_id IN (SELECT id FROM gone))
        SELECT id FROM gone";
    Ok(db.query(sql, &[&email.trim()]).await?.len())
}
