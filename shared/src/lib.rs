//! Farescout's logic. `docs/architecture.md` follows one call through it.
//!
//! Dependencies point one way: `runtime`, `routes`, `tools`, `app`, `trips`, `flights`, `stays`, `credentials`, `settings`, `fanout`,
//! `upstream`, and then the leaves.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod app;
pub mod clock;
pub mod credentials;
pub mod fanout;
pub mod flights;
pub mod mcp;
pub mod money;
pub mod net;
pub mod places;
pub mod routes;
pub mod runtime;
pub mod schedule;
pub mod settings;
pub mod stays;
mod text;
pub mod tools;
pub mod trips;
pub mod upstream;

pub use app::App;
