//! One account's watches in Postgres. Every statement names the account, so nobody can reach another's.

use super::{State, Watch};
use crate::{
    clock::utc_date,
    db::{Database, DatabaseError, Param, Row, column, is_storable},
};
use jiff::{Timestamp, civil::Date};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio_postgres::types::Json;

pub const MOST_WATCHES: usize = 10;

pub struct NewWatch {
    pub question: Value,
    /// The same for two ways of asking one question.
    pub question_digest: Vec<u8>,
    pub title: String,
    pub origin: String,
    pub currency: String,
    pub target_price: Option<f64>,
    pub requests_a_check: usize,
    pub last_date: Date,
}

pub struct Watches<'a> {
    pub db: &'a Database,
    pub account_id: &'a str,
}

impl Watches<'_> {
    /// With their histories. Those that have not ended come first, oldest first.
    pub async fn all(&self) -> Result<Vec<Watch>, DatabaseError> {
        let sql = "
            SELECT *,
                (SELECT coalesce(jsonb_agg(jsonb_build_object('at', at, 'found', found) ORDER BY at), '[]')
                    FROM watch_checks WHERE watch_id = watches.id) AS checks,
                (SELECT coalesce(jsonb_agg(
                    jsonb_build_object('at', at, 'news', news, 'was_mailed', mailed_at IS NOT NULL) ORDER BY alert.id
                ), '[]') FROM watch_alerts AS alert WHERE watch_id = watches.id) AS alerts
            FROM watches WHERE account_id = $1 ORDER BY slot IS NULL, created_at, slot LIMIT 20";
        let mut watches = Vec::new();
        for row in self.db.query(sql, &[&self.account_id]).await? {
            watches.push(Watch { checks: json(&row, "checks")?, alerts: json(&row, "alerts")?, ..watch_in(&row)? });
        }
        Ok(watches)
    }

    /// Those that have waited longest come first.
    pub async fn due_by(&self, today: Date) -> Result<Vec<Watch>, DatabaseError> {
        let sql = "SELECT * FROM watches WHERE account_id = $1 AND due_on <= $2 ORDER BY due_on, created_at";
        self.db.query(sql, &[&self.account_id, &today]).await?.iter().map(watch_in).collect()
    }

    /// `None` if there is no free slot, or another call has just taken it or started the same watch.
    pub async fn insert(&self, new: &NewWatch, now: Timestamp, due_on: Date) -> Result<Option<Watch>, DatabaseError> {
        let sql = "
            INSERT INTO watches (
                id, account_id, slot, question_digest, question, title, origin, currency, target_price,
                requests_a_check, last_date, created_at, due_on
            )
            SELECT $1, $2, free, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12 FROM generate_series(1, $13) AS free
            WHERE NOT EXISTS (SELECT FROM watches WHERE account_id = $2 AND slot = free) ORDER BY free LIMIT 1
            ON CONFLICT DO NOTHING RETURNING *";
        let id = format!("w_{:012x}", rand::random::<u64>() >> 16);
        let params: [&dyn Param; 13] = [
            &id,
            &self.account_id,
            &new.question_digest,
            &new.question,
            &new.title,
            &new.origin,
            &new.currency,
            &new.target_price,
            &(new.requests_a_check as i64),
            &new.last_date,
            &now,
            &due_on,
            &(MOST_WATCHES as i64),
        ];
        self.db.first(sql, &params).await?.as_ref().map(watch_in).transpose()
    }

    /// A new target is a new wish, so earlier alerts do not count against it.
    pub async fn set_target(&self, id: &str, target_price: f64) -> Result<(), DatabaseError> {
        let sql = "UPDATE watches SET target_price = $3, alerted_price = NULL WHERE account_id = $1 AND id = $2";
        self.db.query(sql, &[&self.account_id, &id, &Some(target_price)]).await.map(drop)
    }

    /// Deletes it with its history. False if the account has no such watch.
    pub async fn stop(&self, id: &str) -> Result<bool, DatabaseError> {
        let sql = "DELETE FROM watches WHERE account_id = $1 AND id = $2 RETURNING 1";
        Ok(is_storable(id) && self.db.first(sql, &[&self.account_id, &id]).await?.is_some())
    }

    pub async fn set_wants_mail(&self, wants_mail: bool) -> Result<(), DatabaseError> {
        let sql = "UPDATE watchers SET wants_mail = $2 WHERE account_id = $1";
        self.db.query(sql, &[&self.account_id, &wants_mail]).await.map(drop)
    }

    /// For the link in a mail. False if no account has this token.
    pub async fn unsubscribe(db: &Database, token: &str) -> Result<bool, DatabaseError> {
        let sql = "UPDATE watchers SET wants_mail = false WHERE unsubscribe_token = $1 RETURNING 1";
        Ok(is_storable(token) && db.first(sql, &[&token]).await?.is_some())
    }
}

fn watch_in(row: &Row) -> Result<Watch, DatabaseError> {
    let state = Value::from(column::<&str>(row, "state")?);
    Ok(Watch {
        id: column(row, "id")?,
        question: column(row, "question")?,
        question_digest: column(row, "question_digest")?,
        title: column(row, "title")?,
        currency: column(row, "currency")?,
        target_price: column(row, "target_price")?,
        first_price: column(row, "first_price")?,
        alerted_price: column(row, "alerted_price")?,
        requests_a_check: column::<i64>(row, "requests_a_check")?.try_into().unwrap_or(1),
        tried: json(row, "tried")?,
        started_on: utc_date(column(row, "created_at")?),
        last_date: column(row, "last_date")?,
        state: serde_json::from_value(state).unwrap_or(State::PausedUnreadable),
        due_on: column(row, "due_on")?,
        checks: Vec::new(),
        alerts: Vec::new(),
    })
}

pub(super) fn json<T: DeserializeOwned>(row: &Row, name: &str) -> Result<T, DatabaseError> {
    Ok(column::<Json<T>>(row, name)?.0)
}
