//! Farescout's logic. `docs/architecture.md` has the order of these modules, and follows one call.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

pub mod accounts;
mod app;
pub mod clock;
pub mod credentials;
pub mod db;
pub mod fanout;
mod lock;
pub mod mcp;
mod metrics;
pub mod model;
pub mod net;
pub mod oauth;
pub mod places;
mod rate_limits;
pub mod replies;
pub mod routes;
pub mod runtime;
pub mod schedule;
pub mod search;
pub mod settings;
pub mod text;
pub mod tools;
pub mod upstream;
pub mod watches;

pub use app::App;
