//! Connect URLs: making one, listing them, and ending one.

use super::{Accounts, Person, Token};
use crate::{
    clock::after,
    db::{DatabaseError, column},
    text::base64_loosely,
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use jiff::{SignedDuration, Timestamp};

const LIFE: SignedDuration = SignedDuration::from_hours(90 * 24);

pub struct ConnectUrl {
    /// Names it in a form. It is the token's hash, which opens nothing.
    pub id: String,
    /// Its last four characters. `None` if it was made before they were kept.
    pub ending: Option<String>,
    pub created_at: Timestamp,
    pub expires_at: Timestamp,
    pub may_watch: bool,
}

impl ConnectUrl {
    pub fn holds(&self, token: &Token) -> bool {
        self.id == BASE64_URL_SAFE_NO_PAD.encode(token.hash())
    }
}

impl Accounts {
    /// The token comes from a random seed, so that the cookie which leads to its one showing need not hold it.
    pub fn connect_token(&self, seed: &str) -> Token {
        Token::from_bytes(Token::CONNECT, self.vault.derive("connect token", seed.as_bytes()))
    }

    /// False if no key is stored for the token to stand for.
    pub async fn add_connect_url(
        &self,
        person: &Person,
        token: &Token,
        may_watch: bool,
        now: Timestamp,
    ) -> Result<bool, DatabaseError> {
        let text = token.expose();
        let ending = text.get(text.len().saturating_sub(4)..);
        let sql = "
            INSERT INTO connect_tokens (hash, account_id, expires_at, may_watch, ending)
            SELECT $1, id, $3, $4, $5 FROM accounts WHERE id = $2 AND sealed_key IS NOT NULL RETURNING 1";
        let added = self.db.first(sql, &[&token.hash(), &person.id, &after(now, LIFE), &may_watch, &ending]).await?;
        Ok(added.is_some())
    }

    /// Newest first.
    pub async fn connect_urls(&self, person: &Person, now: Timestamp) -> Result<Vec<ConnectUrl>, DatabaseError> {
        let sql = "
            SELECT hash, ending, expires_at, may_watch FROM connect_tokens
            WHERE account_id = $1 AND expires_at > $2 ORDER BY expires_at DESC, hash";
        let mut urls = Vec::new();
        for row in self.db.query(sql, &[&person.id, &now]).await? {
            let expires_at = column(&row, "expires_at")?;
            urls.push(ConnectUrl {
                id: BASE64_URL_SAFE_NO_PAD.encode(column::<&[u8]>(&row, "hash")?),
                ending: column(&row, "ending")?,
                created_at: after(expires_at, -LIFE),
                expires_at,
                may_watch: column(&row, "may_watch")?,
            });
        }
        Ok(urls)
    }

    /// Says whether this person had such a URL.
    pub async fn end_connect_url(&self, person: &Person, id: &str) -> Result<bool, DatabaseError> {
        let Some(hash) = base64_loosely(id) else { return Ok(false) };
        let sql = "DELETE FROM connect_tokens WHERE account_id = $1 AND hash = $2 RETURNING 1";
        Ok(self.db.first(sql, &[&person.id, &hash]).await?.is_some())
    }
}
