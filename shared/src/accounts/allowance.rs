//! The free daily allowance: requests on the operator's key, counted in Postgres.

use crate::{
    db::{Database, DatabaseError, Param, Row, column},
    fanout::Meter,
    lock::lock,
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

impl Used {
    pub(super) fn in_row(row: &Row) -> Result<Self, DatabaseError> {
        Ok(Self { by_account: count(row, "account_used")?, by_everyone: count(row, "total_used")?, unreadable: false })
    }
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
        if used.unreadable {
            return 0;
        }
        let left_to_account = self.trial.day_cap.saturating_sub(used.by_account);
        let left_to_everyone = self.trial.total_day_cap.saturating_sub(used.by_everyone);
        left_to_account.min(left_to_everyone)
    }

    /// Runs one of the two SQL functions, and notes the counts that it leaves.
    async fn settle(&self, sql: &str, figures: &[usize]) -> Result<Row, DatabaseError> {
        let figures: Vec<i64> = figures.iter().map(|figure| *figure as i64).collect();
        let mut params: Vec<&dyn Param> = vec![&self.account_id, &self.day];
        params.extend(figures.iter().map(|figure| figure as &dyn Param));
        let row = self.db.one(sql, &params).await?;
        *lock(&self.used) = Used::in_row(&row)?;
        Ok(row)
    }
}

#[async_trait]
impl Meter for Allowance {
    async fn reserve(&self, least: usize, most: usize) -> usize {
        let figures = [least, most, self.trial.day_cap, self.trial.total_day_cap];
        let row = self.settle("SELECT * FROM draw_allowance($1, $2, $3, $4, $5, $6)", &figures).await;
        row.and_then(|row| count(&row, "granted")).unwrap_or_else(|_| {
            lock(&self.used).unreadable = true;
            0
        })
    }

    /// The person does not pay for a failure, but the operator may, so failures stay in everybody's total.
    async fn give_back(&self, unspent: usize, failed: usize) {
        // An error has been logged. Trying again could give them back twice, and so break the cap.
        let _ = self
            .settle("SELECT * FROM return_allowance($1, $2, $3, $4)", &[unspent, unspent.saturating_sub(failed)])
            .await;
    }
}

fn count(row: &Row, name: &str) -> Result<usize, DatabaseError> {
    Ok(column::<Option<i64>>(row, name)?.unwrap_or(0) as usize)
}
