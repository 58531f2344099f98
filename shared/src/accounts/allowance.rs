//! The free daily allowance: requests on the operator's key, counted in Postgres.

use crate::{
    db::{Database, Unavailable, column},
    fanout::{Meter, lock},
    settings::Trial,
};
use async_trait::async_trait;
use jiff::civil::Date;
use std::sync::{Arc, Mutex};

/// Requests used on one day, as last seen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Used {
    pub by_account: usize,
    pub by_everyone: usize,
    /// The counter could not be reached, so nothing more was free.
    pub unreadable: bool,
}

/// One account's allowance on one day. A call that runs past midnight settles with the day that it began on.
pub struct Allowance {
    db: Arc<Database>,
    pub trial: Trial,
    account_id: String,
    day: Date,
    used: Mutex<Used>,
}

impl Allowance {
    pub fn new(db: Arc<Database>, trial: Trial, account_id: String, day: Date, used: Used) -> Self {
        Self { db, trial, account_id, day, used: Mutex::new(used) }
    }

    pub fn used(&self) -> Used {
        *lock(&self.used)
    }

    pub fn left(&self) -> usize {
        let used = self.used();
        let left = self
            .trial
            .day_cap
            .saturating_sub(used.by_account)
            .min(self.trial.total_day_cap.saturating_sub(used.by_everyone));
        if used.unreadable { 0 } else { left }
    }

    async fn draw(&self, least: i64, most: i64) -> Result<usize, Unavailable> {
        let caps = [self.trial.day_cap as i64, self.trial.total_day_cap as i64];
        let sql = "SELECT * FROM draw_allowance($1, $2, $3, $4, $5, $6)";
        let row = self
            .db
            .first(sql, &[&self.account_id, &self.day, &least, &most, &caps[0], &caps[1]])
            .await?
            .ok_or(Unavailable)?;
        let count = |name| column::<i64>(&row, name).map(|count| count.max(0) as usize);
        *lock(&self.used) =
            Used { by_account: count("account_used")?, by_everyone: count("total_used")?, unreadable: false };
        count("granted")
    }
}

#[async_trait]
impl Meter for Allowance {
    async fn reserve(&self, least: usize, most: usize) -> usize {
        self.draw(least as i64, most as i64).await.unwrap_or_else(|Unavailable| {
            lock(&self.used).unreadable = true;
            0
        })
    }

    async fn give_back(&self, count: usize) {
        // A failure has been logged. Trying again could give them back twice, and so break the cap.
        let _ = self.draw(0, -(count as i64)).await;
    }
}
