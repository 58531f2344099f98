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

/// By hour since 1970, and by counter. Hour 0 holds the sum of all that is older than [`MOST_HOURS`].
pub type Counts = BTreeMap<(i64, String), i64>;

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
        let (hour, mut counts) = (hour_of(now), lock(&self.in_memory));
        let old = counts
            .extract_if((1, String::new())..((hour - MOST_HOURS + 1).max(1), String::new()), |_, _| true)
            .collect_vec();
        merge(&mut counts, old.into_iter().map(|((_, counter), count)| ((0, counter), count)));
        merge(&mut counts, counters.iter().map(|(counter, count)| ((hour, counter.to_string()), *count as i64)));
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
            let (hours, counters, counts): (Vec<_>, Vec<_>, Vec<_>) =
                batch.iter().map(|((hour, counter), count)| (*hour, counter.clone(), *count)).multiunzip();
            if db.query(sql, &[&hours, &counters, &counts]).await.is_err() {
                return merge(&mut lock(&self.in_memory), batch);
            }
        }
    }

    pub async fn read(&self, now: Timestamp) -> Result<Counts, DatabaseError> {
        let _no_writer = self.writing.lock().await;
        let mut counts = lock(&self.in_memory).clone();
        let Some(db) = &self.db else { return Ok(counts) };
        let sql = "SELECT CASE WHEN hour > $1 THEN hour ELSE 0 END AS at, counter, sum(count)::bigint AS count FROM call_counts GROUP BY 1, 2";
        for row in db.query(sql, &[&(hour_of(now) - MOST_HOURS)]).await? {
            merge(&mut counts, [((column(&row, "at")?, column(&row, "counter")?), column(&row, "count")?)]);
        }
        Ok(counts)
    }
}

fn merge(counts: &mut Counts, more: impl IntoIterator<Item = ((i64, String), i64)>) {
    for (key, count) in more.into_iter().filter(|(_, count)| *count != 0) {
        *counts.entry(key).or_default() += count;
    }
}
