//! The Postgres pool. Every statement stands alone and is never prepared, so a transaction pooler suits it.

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
use std::time::Duration;
use tokio::{sync::OnceCell, time::timeout};
use tokio_postgres::types::{FromSql, ToSql};

const MOST_CONNECTIONS: usize = 10;
/// Long enough for Neon to wake.
const PATIENCE: Duration = Duration::from_secs(6);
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

    /// One round trip.
    pub async fn query(&self, sql: &str, params: &[&dyn Param]) -> Result<Vec<Row>, DatabaseError> {
        let opened = timeout(2 * PATIENCE, self.pool.get_or_try_init(|| self.open())).await;
        let pool = opened.map_err(|elapsed| DatabaseError::Timeout(elapsed).logged())??;
        pool.retain(|_, metrics| metrics.last_used() < MOST_IDLE);
        let client = pool.get().await.map_err(|error| DatabaseError::Connection(error).logged())?;
        let typed: Vec<_> = params.iter().map(|param| (*param as &(dyn ToSql + Sync), param.sql_type())).collect();
        match timeout(PATIENCE, client.query_typed(sql, &typed)).await {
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

pub fn column<'a, T: FromSql<'a>>(row: &'a Row, name: &str) -> Result<T, DatabaseError> {
    row.try_get(name).map_err(|error| DatabaseError::Column(error).logged())
}
