//! What a stored key is known to be subscribed to: from its check, and from searches since.

use super::{Accounts, Finding, Person, Subscription};
use crate::{
    db::{DatabaseError, column},
    upstream::Listing,
};
use jiff::Timestamp;

/// The latest that is known of one listing.
pub struct KnownSubscription {
    pub subscription: Subscription,
    /// Known only from a search. Negative in overage.
    pub requests_left: Option<i64>,
    pub seen_at: Timestamp,
}

impl Accounts {
    /// For the key that has just been saved.
    pub async fn note_findings(
        &self,
        person: &Person,
        findings: &[Finding],
        now: Timestamp,
    ) -> Result<(), DatabaseError> {
        let sql = "
            INSERT INTO key_checks (account_id, listing, key_digest, subscription, checked_at)
            SELECT id, $2, sha256(sealed_key), $3, $4 FROM accounts WHERE id = $1 AND sealed_key IS NOT NULL
            ON CONFLICT (account_id, listing) DO UPDATE
            SET key_digest = excluded.key_digest, subscription = $3, checked_at = $4";
        for finding in findings {
            self.db.query(sql, &[&person.id, &finding.listing.id(), &finding.subscription.id(), &now]).await?;
        }
        Ok(())
    }

    /// Saving a key clears its plans, so a plan that is here was seen after the check.
    pub async fn subscription(
        &self,
        person: &Person,
        listing: Listing,
    ) -> Result<Option<KnownSubscription>, DatabaseError> {
        let sql = "
            SELECT subscription, remaining, seen_at FROM (
                SELECT account_id, listing, key_digest, subscription, NULL::bigint AS remaining, checked_at AS seen_at
                FROM key_checks
                UNION ALL
                SELECT account_id, listing, key_digest, CASE WHEN is_spent THEN 'spent' ELSE 'active' END, remaining, seen_at
                FROM key_plans
            ) AS known JOIN accounts ON id = account_id AND key_digest = sha256(sealed_key)
            WHERE id = $1 AND listing = $2 ORDER BY remaining IS NULL LIMIT 1";
        let Some(row) = self.db.first(sql, &[&person.id, &listing.id()]).await? else { return Ok(None) };
        let id: &str = column(&row, "subscription")?;
        let Some(subscription) = Subscription::ALL.into_iter().find(|known| known.id() == id) else { return Ok(None) };
        Ok(Some(KnownSubscription {
            subscription,
            requests_left: column(&row, "remaining")?,
            seen_at: column(&row, "seen_at")?,
        }))
    }
}
