//! The tools. Each reads its arguments into a question, has it searched, and hands the answer to `replies`.

mod arguments;
mod call_log;
mod connection;
mod context;
mod definition;
mod flights;
mod prompts;
mod stays;
mod trips;
mod view;
mod watches;

pub use call_log::COUNTERS;
pub use connection::{Connection, Spending};
pub use watches::{RunSummary, run_watches};
