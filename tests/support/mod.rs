//! The test harness: the real server on the simulated upstream, with a fixed clock.
#![allow(dead_code, unused_imports, reason = "each binary that includes this uses a part of it")]

mod app;
mod audit;
mod client;
pub mod flights;
mod reply;

pub use app::{TODAY, TestApp};
pub use client::{Client, Response, request, tool_call};
pub use reply::{Reply, assert_has, items, merged};
