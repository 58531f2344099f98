//! The embedded migrations. A released one is never edited, and each must leave the previous release working.

use tokio_postgres::{Client, Error, error::SqlState};

const MIGRATIONS: [&str; 8] = [
    include_str!("../../migrations/001_mcp_user_keys.sql"),
    include_str!("../../migrations/002_mcp_oauth.sql"),
    include_str!("../../migrations/003_allowance.sql"),
    include_str!("../../migrations/004_call_counts.sql"),
    include_str!("../../migrations/005_key_plans.sql"),
    include_str!("../../migrations/006_watches.sql"),
    include_str!("../../migrations/007_account_page.sql"),
    include_str!("../../migrations/008_watch_rounds.sql"),
];

pub const LATEST_VERSION: i32 = MIGRATIONS.len() as i32;

/// The last version up to which none is missing: someone with psql may have skipped one.
pub(super) const VERSION: &str = "SELECT count(*)::integer AS version FROM (
    SELECT version, row_number() OVER (ORDER BY version) AS place FROM farescout_migrations
) AS applied WHERE version = place";

pub(super) async fn apply(client: &mut Client) -> Result<(), Error> {
    let version: i32 = match client.query_typed_one(VERSION, &[]).await {
        Ok(row) => row.try_get(0)?,
        Err(error) if error.code() == Some(&SqlState::UNDEFINED_TABLE) => 0,
        Err(error) => return Err(error),
    };
    if version >= LATEST_VERSION {
        return Ok(());
    }
    // A session's lock would not survive a transaction pooler. Whoever waited for this one must look again.
    let transaction = client.transaction().await?;
    transaction
        .batch_execute(
            "SET LOCAL client_min_messages = warning; SELECT pg_advisory_xact_lock(hashtext('farescout migrate'))",
        )
        .await?;
    let done = transaction.query_typed_one("SELECT to_regclass('farescout_migrations') IS NOT NULL", &[]).await?;
    let version: i32 = if done.try_get(0)? { transaction.query_typed_one(VERSION, &[]).await?.try_get(0)? } else { 0 };
    for migration in MIGRATIONS.iter().skip(version as usize) {
        transaction.batch_execute(migration).await?;
    }
    transaction.commit().await
}
