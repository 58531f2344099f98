//! The Postgres pool. Every statement stands alone and is never prepared, so a transaction pooler suits it.

mod address;
mod migrate;
mod param;

pub use address::DatabaseUrl;
pub use migrate::LATEST_VERSION;
pub use param::Param;
pub use tokio_postgres::Row;

use deadpool_postgres::{Manager, Object, Pool, Runtime};
use std::{error::Error, time::Duration};
use tokio::{sync::OnceCell, time::timeout};
use tokio_postgres::types::{FromSql, ToSql};

const MOST_CONNECTIONS: usize = 10;
/// Long enough for Neon to wake.
const PATIENCE: Duration = Duration::from_secs(6);
/// A suspended instance can wake holding a socket whose peer has gone.
const MOST_IDLE: Duration = Duration::from_secs(30);

/// The cause is logged where it happens, and goes no further.
#[derive(Debug, thiserror::Error)]
#[error("the database is unavailable")]
pub struct Unavailable;

impl Unavailable {
    fn because(error: impl Error) -> Self {
        // A server's DETAIL line can quote a row, so only the first line is kept.
        let cause = error.source().map(ToString::to_string).unwrap_or_default();
        tracing::error!(error = ?error.to_string().lines().next(), cause = ?cause.lines().next(), "database");
        Self
    }
}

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
    pub async fn query(&self, sql: &str, params: &[&dyn Param]) -> Result<Vec<Row>, Unavailable> {
        let pool =
            timeout(2 * PATIENCE, self.pool.get_or_try_init(|| self.open())).await.map_err(Unavailable::because)??;
        pool.retain(|_, metrics| metrics.last_used() < MOST_IDLE);
        let client = pool.get().await.map_err(Unavailable::because)?;
        let typed: Vec<_> = params.iter().map(|param| (*param as &(dyn ToSql + Sync), param.sql_type())).collect();
        let Ok(rows) = timeout(PATIENCE, client.query_typed(sql, &typed)).await.map_err(Unavailable::because) else {
            // The pool would hand the silent connection out again, and its idle ones are as likely to be dead.
            drop(Object::take(client));
            pool.retain(|_, _| false);
            return Err(Unavailable);
        };
        rows.map_err(Unavailable::because)
    }

    pub async fn first(&self, sql: &str, params: &[&dyn Param]) -> Result<Option<Row>, Unavailable> {
        Ok(self.query(sql, params).await?.into_iter().next())
    }

    /// The newest migration that has been applied.
    pub async fn schema_version(&self) -> Result<i32, Unavailable> {
        column(&self.first(migrate::VERSION, &[]).await?.ok_or(Unavailable)?, "version")
    }

    async fn open(&self) -> Result<Pool, Unavailable> {
        let tls = crate::net::tls(&self.url.extra_roots).ok_or(Unavailable)?;
        let pool =
            Pool::builder(Manager::new(self.url.config.clone(), tokio_postgres_rustls::MakeRustlsConnect::new(tls)))
                .max_size(MOST_CONNECTIONS)
                .runtime(Runtime::Tokio1)
                .create_timeout(Some(PATIENCE))
                .wait_timeout(Some(PATIENCE))
                .build()
                .map_err(Unavailable::because)?;
        let mut client = pool.get().await.map_err(Unavailable::because)?;
        migrate::apply(&mut client).await.map_err(Unavailable::because)?;
        Ok(pool)
    }
}

pub fn column<'a, T: FromSql<'a>>(row: &'a Row, name: &str) -> Result<T, Unavailable> {
    row.try_get(name).map_err(Unavailable::because)
}
