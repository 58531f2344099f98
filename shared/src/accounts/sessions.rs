//! Browser sessions. The cookie says who is signed in, and the row here says that they still are.

use super::{Accounts, Person, Token};
use crate::{clock::after, db::DatabaseError};
use jiff::{SignedDuration, Timestamp};
use sha2::{Digest, Sha256};

pub const SESSION_LIFE: SignedDuration = SignedDuration::from_hours(1);

impl Accounts {
    /// Starts the session, or gives it its full life again.
    pub async fn start_session(&self, session: &Token, person: &Person, now: Timestamp) -> Result<(), DatabaseError> {
        let sql = "
            INSERT INTO browser_sessions (hash, account_id, expires_at) VALUES ($1, $2, $3)
            ON CONFLICT (hash) DO UPDATE SET expires_at = $3";
        self.db.query(sql, &[&session.hash(), &person.id, &after(now, SESSION_LIFE)]).await.map(drop)
    }

    pub async fn has_session(&self, session: &Token, now: Timestamp) -> Result<bool, DatabaseError> {
        let sql = "SELECT 1 FROM browser_sessions WHERE hash = $1 AND expires_at > $2";
        Ok(self.db.first(sql, &[&session.hash(), &now]).await?.is_some())
    }

    pub async fn end_session(&self, session: &Token) -> Result<(), DatabaseError> {
        self.db.query("DELETE FROM browser_sessions WHERE hash = $1", &[&session.hash()]).await.map(drop)
    }

    /// `request` is an authorization request's query.
    pub async fn note_approval(&self, session: &Token, request: &str) -> Result<(), DatabaseError> {
        let sql = "UPDATE browser_sessions SET approved_requests = ($2 || approved_requests)[1:20] WHERE hash = $1";
        self.db.query(sql, &[&session.hash(), &Sha256::digest(request).to_vec()]).await.map(drop)
    }

    pub async fn has_approved(&self, session: &Token, request: &str) -> Result<bool, DatabaseError> {
        let sql = "SELECT 1 FROM browser_sessions WHERE hash = $1 AND $2 = ANY (approved_requests)";
        Ok(self.db.first(sql, &[&session.hash(), &Sha256::digest(request).to_vec()]).await?.is_some())
    }
}
