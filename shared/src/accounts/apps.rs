//! The OAuth clients that an account has approved, as its owner sees and ends them.

use super::{Accounts, Person};
use crate::db::{DatabaseError, column, is_storable};
use jiff::Timestamp;

/// One client, with all of its approvals by one account.
pub struct ApprovedApp {
    pub client_id: String,
    pub name: String,
    /// `None` if its code is still to be exchanged, or if it was approved before dates were kept.
    pub approved_at: Option<Timestamp>,
    /// Each refresh moves it on.
    pub expires_at: Timestamp,
    pub may_watch: bool,
}

impl Accounts {
    /// A code that is yet to be exchanged counts, since it can still become a token.
    pub async fn approved_apps(&self, person: &Person, now: Timestamp) -> Result<Vec<ApprovedApp>, DatabaseError> {
        let sql = "
            SELECT client_id, coalesce(min(name), client_id) AS name, max(approved_at) AS approved_at,
                max(expires_at) AS expires_at, bool_or(may_watch) AS may_watch
            FROM (
                SELECT client_id, created_at AS approved_at, expires_at, may_watch
                FROM oauth_grants JOIN oauth_tokens ON grant_id = id WHERE account_id = $1
                UNION ALL
                SELECT client_id, NULL, expires_at, may_watch FROM oauth_codes WHERE account_id = $1
            ) AS access LEFT JOIN oauth_clients ON id = client_id
            WHERE expires_at > $2 GROUP BY client_id ORDER BY 2, 3";
        let mut apps = Vec::new();
        for row in self.db.query(sql, &[&person.id, &now]).await? {
            apps.push(ApprovedApp {
                client_id: column(&row, "client_id")?,
                name: column(&row, "name")?,
                approved_at: column(&row, "approved_at")?,
                expires_at: column(&row, "expires_at")?,
                may_watch: column(&row, "may_watch")?,
            });
        }
        Ok(apps)
    }

    /// Says whether the client had any access to end.
    pub async fn end_app(&self, person: &Person, client_id: &str) -> Result<bool, DatabaseError> {
        if !is_storable(client_id) {
            return Ok(false);
        }
        // Codes go first, in a statement of their own, so that the second sees a grant that one has just become.
        let codes = "DELETE FROM oauth_codes WHERE account_id = $1 AND client_id = $2 RETURNING 1";
        let grants = "DELETE FROM oauth_grants WHERE account_id = $1 AND client_id = $2 RETURNING 1";
        let mut ended = 0;
        for sql in [codes, grants] {
            ended += self.db.query(sql, &[&person.id, &client_id]).await?.len();
        }
        Ok(ended > 0)
    }
}
