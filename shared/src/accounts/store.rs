//! Accounts in Postgres, with their sealed keys and connect tokens.

use super::{Person, StoredPlans, Token, Used, Vault};
use crate::{
    clock::{after, utc_date},
    db::{Database, DatabaseError, column},
    settings::SignIn,
    upstream::ApiKey,
};
use jiff::{SignedDuration, Timestamp};
use secrecy::ExposeSecret;
use std::sync::Arc;

const CONNECT_TOKEN_LIFE: SignedDuration = SignedDuration::from_hours(90 * 24);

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

    /// The stored key, and how many MCP clients are signed in.
    pub async fn overview(&self, person: &Person, now: Timestamp) -> Result<(StoredKey, i64), DatabaseError> {
        let sql = "
            SELECT (SELECT sealed_key FROM accounts WHERE id = $1), count(DISTINCT client_id) AS clients
            FROM oauth_grants JOIN oauth_tokens ON grant_id = id WHERE account_id = $1 AND expires_at > $2";
        let row = self.db.one(sql, &[&person.id, &now]).await?;
        Ok((self.unseal(column(&row, "sealed_key")?, &person.id), column(&row, "clients")?))
    }

    /// Makes the account if it is new. Without a key, any stored one stays.
    pub async fn save(&self, person: &Person, key: Option<&ApiKey>, now: Timestamp) -> Result<(), DatabaseError> {
        let sealed = match key {
            Some(key) => Some(self.vault.seal(key, &person.id).ok_or(DatabaseError::Seal)?),
            None => None,
        };
        let sql = "
            WITH old_plans AS (DELETE FROM key_plans WHERE account_id = $1 AND $3 IS NOT NULL)
            INSERT INTO accounts (id, email, sealed_key, created_at) VALUES ($1, $2, $3, $4)
            ON CONFLICT (id) DO UPDATE SET email = $2, sealed_key = coalesce($3, accounts.sealed_key)";
        self.db.query(sql, &[&person.id, &person.email, &sealed, &now]).await.map(drop)
    }

    /// Tokens from before a change of master key must not come back to life with the new key.
    pub async fn replace_key(&self, person: &Person, key: &ApiKey, now: Timestamp) -> Result<(), DatabaseError> {
        if let (StoredKey::Unreadable, _) = self.overview(person, now).await? {
            self.disconnect(person).await?;
        }
        self.save(person, Some(key), now).await
    }

    /// `None` if no key is stored for the token to stand for.
    pub async fn issue_connect_token(&self, person: &Person, now: Timestamp) -> Result<Option<Token>, DatabaseError> {
        let token = Token::random(Token::CONNECT);
        let sql = "
            INSERT INTO connect_tokens (hash, account_id, expires_at, may_watch)
            SELECT $1, id, $3, true FROM accounts WHERE id = $2 AND sealed_key IS NOT NULL RETURNING 1";
        Ok(self.db.first(sql, &[&token.hash(), &person.id, &after(now, CONNECT_TOKEN_LIFE)]).await?.map(|_| token))
    }

    /// Deletes the account, and with it the key and every token and code.
    pub async fn disconnect(&self, person: &Person) -> Result<(), DatabaseError> {
        self.db.query("DELETE FROM accounts WHERE id = $1", &[&person.id]).await.map(drop)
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
            counts AS (DELETE FROM allowance_usage WHERE account_id IN (SELECT id FROM gone))
        SELECT id FROM gone";
    Ok(db.query(sql, &[&email.trim()]).await?.len())
}
