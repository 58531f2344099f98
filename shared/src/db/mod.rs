//! The Postgres pool. Every statement is its own transaction and is never prepared, so a transaction pooler suits it.

mod address;
mod error;
mod migrate;
mod param;

pub use address::DatabaseUrl;
pub use error::DatabaseError;
pub use migrate::LATEST_VERSION;
pub use param::Param;
pub use tokio_postgres::Row;

use deadpool_postgres::{Manager, Object, Pool, Runtime};
use futures_util::future::join3;
use std::time::Duration;
use tokio::{sync::OnceCell, time::timeout};
use tokio_postgres::{
    Client,
    types::{FromSql, ToSql},
};

const MOST_CONNECTIONS: usize = 10;
/// Long enough for Neon to wake.
const PATIENCE: Duration = Duration::from_secs(6);
/// Hanging up does not stop a statement, so Postgres must give up first. The rest of [`PATIENCE`] is for the network
/// and a pooler's queue. `LOCAL` leaves nothing behind on a connection that a pooler shares.
const BEGIN: &str = "BEGIN; SET LOCAL statement_timeout = '4s'";
/// A suspended instance can wake holding a socket whose peer has gone.
const MOST_IDLE: Duration = Duration::from_secs(30);

pub struct Database {
    url: DatabaseUrl,
    /// Made, and the schema brought up to date, on first use.
    pool: OnceCell<Pool>,
}

impl Database {
    pub fn new(url: DatabaseUrl) -> Self {
        Self { url, pool: OnceCell::new() }
    }

    /// One round trip. A statement that runs too long is rolled back.
    pub async fn query(&self, sql: &str, params: &[&dyn Param]) -> Result<Vec<Row>, DatabaseError> {
        let opened = timeout(2 * PATIENCE, self.pool.get_or_try_init(|| self.open())).await;
        let pool = opened.map_err(|elapsed| DatabaseError::Timeout(elapsed).logged())??;
        pool.retain(|_, metrics| metrics.last_used() < MOST_IDLE);
        let client = pool.get().await.map_err(|error| DatabaseError::Connection(error).logged())?;
        match timeout(PATIENCE, run_with_time_limit(&client, sql, params)).await {
            Ok(rows) => rows.map_err(|error| DatabaseError::Statement(error).logged()),
            Err(elapsed) => {
                // The pool would hand the silent connection out again, and its idle ones are as likely to be dead.
                drop(Object::take(client));
                pool.retain(|_, _| false);
                Err(DatabaseError::Timeout(elapsed).logged())
            }
        }
    }

    pub async fn first(&self, sql: &str, params: &[&dyn Param]) -> Result<Option<Row>, DatabaseError> {
        Ok(self.query(sql, params).await?.into_iter().next())
    }

    /// For a statement that always returns a row.
    pub async fn one(&self, sql: &str, params: &[&dyn Param]) -> Result<Row, DatabaseError> {
        self.first(sql, params).await?.ok_or(DatabaseError::NoRow)
    }

    /// The newest migration that has been applied.
    pub async fn schema_version(&self) -> Result<i32, DatabaseError> {
        column(&self.one(migrate::VERSION, &[]).await?, "version")
    }

    async fn open(&self) -> Result<Pool, DatabaseError> {
        let tls = crate::net::tls(&self.url.extra_roots).ok_or(DatabaseError::Tls)?;
        let pool =
            Pool::builder(Manager::new(self.url.config.clone(), tokio_postgres_rustls::MakeRustlsConnect::new(tls)))
                .max_size(MOST_CONNECTIONS)
                .runtime(Runtime::Tokio1)
                .create_timeout(Some(PATIENCE))
                .wait_timeout(Some(PATIENCE))
                .build()
                .map_err(|error| DatabaseError::Pool(error).logged())?;
        let mut client = pool.get().await.map_err(|error| DatabaseError::Connection(error).logged())?;
        migrate::apply(&mut client).await.map_err(|error| DatabaseError::Migration(error).logged())?;
        Ok(pool)
    }
}

async fn run_with_time_limit(
    client: &Client,
    sql: &str,
    params: &[&dyn Param],
) -> Result<Vec<Row>, tokio_postgres::Error> {
    let typed: Vec<_> = params.iter().map(|param| (*param as &(dyn ToSql + Sync), param.sql_type())).collect();
    // The driver queues a request when it is first polled, and `join3` polls in order. So the three travel together,
    // and a caller that is dropped cannot leave the transaction open. After an error, COMMIT rolls back.
    let (begun, rows, committed) =
        join3(client.batch_execute(BEGIN), client.query_typed(sql, &typed), client.batch_execute("COMMIT")).await;
    begun?;
    let rows = rows?;
    committed?;
    Ok(rows)
}

/// Postgres refuses a zero byte in text, so a caller's text that has one can match nothing stored.
pub fn is_storable(text: &str) -> bool {
    !text.contains('\0')
}

pub fn column<'a, T: FromSql<'a>>(row: &'a Row, name: &str) -> Result<T, DatabaseError> {
    row.try_get(name).map_err(|error| DatabaseError::Column(error).logged())
}
