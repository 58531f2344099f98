//! The server as its clients see it: every test goes through HTTP, with the simulator as the upstream.

#[path = "../support/mod.rs"]
mod support;

mod arguments;
mod bad_arguments;
mod budget;
mod coverage;
mod failures;
mod keys;
mod ledger;
mod properties;
mod protocol;
mod ranking;
mod replies;
mod tool_list;
mod transport;
mod waiting;
