//! Farescout's logic. `docs/architecture.md` has the order of these modules, and follows one call.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

pub mod accounts;
mod app;
pub mod clock;
pub mod credentials;
pub mod db;
pub mod fanout;
pub mod flights;
mod lock;
pub mod mcp;
mod metrics;
pub mod model;
pub mod money;
pub mod net;
pub mod oauth;
pub mod places;
mod rate_limits;
pub mod routes;
pub mod runtime;
pub mod schedule;
pub mod settings;
pub mod stays;
pub mod text;
pub mod tools;
pub mod trips;
pub mod upstream;

pub use app::App;
