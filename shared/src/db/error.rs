//! What can go wrong with the database.

use deadpool_postgres::{BuildError, PoolError};
use std::error::Error;
use tokio::time::error::Elapsed;

/// Every kind reads alike, since a cause can quote a row. Never log one with `{:?}`, which prints the cause whole.
#[derive(Debug, thiserror::Error)]
#[error("the database is unavailable")]
pub enum DatabaseError {
    Tls,
    Pool(#[source] BuildError),
    Connection(#[source] PoolError),
    Migration(#[source] tokio_postgres::Error),
    Timeout(#[source] Elapsed),
    Statement(#[source] tokio_postgres::Error),
    /// A statement that always returns a row did not.
    NoRow,
    Column(#[source] tokio_postgres::Error),
    /// A key could not be encrypted for storage.
    Seal,
}

impl DatabaseError {
    /// Called where the error is made, so that no caller need log it.
    pub(super) fn logged(self) -> Self {
        let Some(error) = self.source() else { return self };
        // A server's DETAIL line can quote a row, so only the first line is kept.
        let cause = error.source().map(ToString::to_string).unwrap_or_default();
        tracing::error!(error = ?error.to_string().lines().next(), cause = ?cause.lines().next(), "database");
        self
    }
}
