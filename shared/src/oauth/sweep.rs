//! Deletes what has expired. The privacy page states these periods.

use crate::db::{Database, DatabaseError};
use jiff::Timestamp;

const STATEMENTS: [&str; 8] = [
    "DELETE FROM browser_sessions WHERE expires_at <= $1",
    "DELETE FROM oauth_codes WHERE expires_at <= $1",
    "DELETE FROM connect_tokens WHERE expires_at <= $1",
    "DELETE FROM oauth_grants WHERE NOT EXISTS (SELECT FROM oauth_tokens WHERE grant_id = id AND expires_at > $1)",
    "DELETE FROM oauth_tokens WHERE expires_at <= $1",
    // A client that has tokens or a code has been shown consent, and so is never swept.
    "DELETE FROM oauth_clients WHERE consent_shown_at IS NULL AND created_at < $1 - interval '7 days'",
    "UPDATE oauth_clients SET address_hash = NULL WHERE address_hash IS NOT NULL AND created_at < $1 - interval '24 hours'",
    "DELETE FROM allowance_usage WHERE day < ($1 AT TIME ZONE 'UTC')::date - 35",
];

pub async fn sweep(db: &Database, now: Timestamp) -> Result<(), DatabaseError> {
    for sql in STATEMENTS {
        db.query(sql, &[&now]).await?;
    }
    Ok(())
}
