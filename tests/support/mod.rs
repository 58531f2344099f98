//! The test harness: the real server on the simulated upstream, with a fixed clock.
#![allow(dead_code, unused_imports, reason = "each binary that includes this uses a part of it")]

mod app;
mod audit;
mod browser;
mod client;
mod cluster;
mod database;
mod eventually;
pub mod flights;
pub mod journeys;
mod mailbox;
pub mod oauth;
mod process;
pub mod question;
mod relay;
mod reply;
mod upstream_vars;
mod web;

pub use app::{Builder, MASTER_KEY, ORIGIN, TODAY, TestApp};
pub use browser::Browser;
pub use client::{Client, Response, encoded, request, tool_call};
pub use cluster::Cluster;
pub use database::TestDatabase;
pub use eventually::eventually;
pub use mailbox::Mailbox;
pub use process::farescout;
pub use relay::Relay;
pub use reply::{Reply, assert_has, items, merged, requests_used};
pub use upstream_vars::upstream_vars;
