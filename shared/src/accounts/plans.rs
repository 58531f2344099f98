//! What a stored key's plans had left when last seen, so that a new instance need not pay to find out.

use crate::{
    clock::after,
    db::{Database, DatabaseError, Row, column},
    fanout::KnownPlan,
    upstream::Listing,
};
use jiff::{SignedDuration, Timestamp};
use std::{sync::Arc, time::Duration};

#[derive(Clone)]
pub struct StoredPlans {
    db: Arc<Database>,
    account_id: String,
    /// Of the sealed key, so that a call which outlasts its key cannot write under the next one.
    key_digest: Vec<u8>,
    known: Vec<(Listing, KnownPlan)>,
}

impl StoredPlans {
    /// `rows` are the holder query's: one for each plan, or one with none.
    pub(super) fn in_rows(db: &Arc<Database>, rows: &[Row], now: Timestamp) -> Result<Option<Self>, DatabaseError> {
        let Some(first) = rows.first() else { return Ok(None) };
        let Some(key_digest) = column(first, "key_digest")? else { return Ok(None) };
        let mut known = Vec::new();
        for row in rows {
            let id: Option<&str> = column(row, "listing")?;
            let Some(listing) = Listing::ALL.into_iter().find(|listing| Some(listing.id()) == id) else { continue };
            let plan = KnownPlan {
                left: column(row, "remaining")?,
                is_spent: column(row, "is_spent")?,
                age: between(column(row, "seen_at")?, now),
                expires_in: between(now, column(row, "expires_at")?),
            };
            known.push((listing, plan));
        }
        Ok(Some(Self { db: Arc::clone(db), account_id: column(first, "id")?, key_digest, known }))
    }

    pub fn known(&self) -> &[(Listing, KnownPlan)] {
        &self.known
    }

    pub async fn save(&self, listing: Listing, plan: KnownPlan, now: Timestamp) -> Result<(), DatabaseError> {
        let seen_at = after(now, -signed(plan.age));
        let expires_at = after(now, signed(plan.expires_in));
        let sql = "
            INSERT INTO key_plans (account_id, key_digest, listing, remaining, is_spent, seen_at, expires_at)
            SELECT id, $2, $3, $4, $5, $6, $7 FROM accounts WHERE id = $1 AND sha256(sealed_key) = $2
            ON CONFLICT (account_id, listing) DO UPDATE
            SET key_digest = $2, remaining = $4, is_spent = $5, seen_at = $6, expires_at = $7
            WHERE key_plans.seen_at <= $6";
        let Self { db, account_id, key_digest, .. } = self;
        db.query(sql, &[account_id, key_digest, &listing.id(), &plan.left, &plan.is_spent, &seen_at, &expires_at])
            .await?;
        Ok(())
    }
}

/// Zero where instances' clocks put them the wrong way round.
fn between(earlier: Timestamp, later: Timestamp) -> Duration {
    later.duration_since(earlier).try_into().unwrap_or_default()
}

fn signed(duration: Duration) -> SignedDuration {
    duration.try_into().unwrap_or_default()
}
