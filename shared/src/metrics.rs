//! Hourly call counts: in Postgres where there is one, and otherwise in this instance's memory.

use crate::{
    db::{Database, DatabaseError, column},
    lock::lock,
};
use itertools::Itertools;
use jiff::Timestamp;
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

/// 35 days.
pub const MOST_HOURS: i64 = 840;

pub type Counts = BTreeMap<Bucket, i64>;

/// One counter in one hour. Buckets sort by hour.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bucket {
    /// Since 1970. Hour 0 holds the sum of all that is older than [`MOST_HOURS`].
    pub hour: i64,
    pub counter: String,
}

pub fn hour_of(at: Timestamp) -> i64 {
    at.as_second() / 3600
}

pub struct Metrics {
    db: Option<Arc<Database>>,
    /// With a database, only what has not been written yet.
    in_memory: Mutex<Counts>,
    writing: tokio::sync::Mutex<()>,
}

impl Metrics {
    pub fn new(db: Option<Arc<Database>>) -> Self {
        Self { db, in_memory: Mutex::default(), writing: tokio::sync::Mutex::new(()) }
    }

    pub fn is_durable(&self) -> bool {
        self.db.is_some()
    }

    pub fn add(&self, now: Timestamp, counters: &[(&str, usize)]) {
        let hour = hour_of(now);
        let mut counts = lock(&self.in_memory);
        let start_of = |hour| Bucket { hour, counter: String::new() };
        let oldest_kept = (hour - MOST_HOURS + 1).max(1);
        let old = counts.extract_if(start_of(1)..start_of(oldest_kept), |_, _| true).collect_vec();
        for (bucket, count) in old {
            add_to(&mut counts, Bucket { hour: 0, ..bucket }, count);
        }
        for (counter, count) in counters {
            add_to(&mut counts, Bucket { hour, counter: counter.to_string() }, *count as i64);
        }
    }

    /// One writer at a time takes everything that has gathered, so a burst of calls is a few statements.
    pub async fn write(&self) {
        let (Some(db), Ok(_only_writer)) = (&self.db, self.writing.try_lock()) else { return };
        let sql = "
            INSERT INTO call_counts (hour, counter, count) SELECT * FROM unnest($1, $2, $3)
            ON CONFLICT (hour, counter) DO UPDATE SET count = call_counts.count + excluded.count";
        loop {
            let batch = std::mem::take(&mut *lock(&self.in_memory));
            if batch.is_empty() {
                return;
            }
            let hours = batch.keys().map(|bucket| bucket.hour).collect_vec();
            let counters = batch.keys().map(|bucket| bucket.counter.clone()).collect_vec();
            let counts = batch.values().copied().collect_vec();
            if db.query(sql, &[&hours, &counters, &counts]).await.is_err() {
                let mut unwritten = lock(&self.in_memory);
                for (bucket, count) in batch {
                    add_to(&mut unwritten, bucket, count);
                }
                return;
            }
        }
    }

    pub async fn read(&self, now: Timestamp) -> Result<Counts, DatabaseError> {
        let _no_writer = self.writing.lock().await;
        let mut counts = lock(&self.in_memory).clone();
        let Some(db) = &self.db else { return Ok(counts) };
        let sql = "SELECT CASE WHEN hour > $1 THEN hour ELSE 0 END AS at, counter, sum(count)::bigint AS count FROM call_counts GROUP BY 1, 2";
        for row in db.query(sql, &[&(hour_of(now) - MOST_HOURS)]).await? {
            let bucket = Bucket { hour: column(&row, "at")?, counter: column(&row, "counter")? };
            add_to(&mut counts, bucket, column(&row, "count")?);
        }
        Ok(counts)
    }
}

fn add_to(counts: &mut Counts, bucket: Bucket, count: i64) {
    if count != 0 {
        *counts.entry(bucket).or_default() += count;
    }
}
