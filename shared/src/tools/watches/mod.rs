//! The watch tools, and the run that checks watches while their owners are away.

mod check;
mod found;
mod question;
mod run;
mod start;
mod tools;

pub use run::{RunSummary, run_watches};
pub use start::watch_fare;
pub use tools::{LIST_WATCHES, STOP_WATCH, WATCH_FARE, list_watches, stop_watch};
