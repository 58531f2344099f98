//! The ways to run: every route in one process, a Vercel function for each, or one client on standard input.

mod process;
mod startup;
mod stdio;
mod vercel;

pub use process::{listen, serve, shutdown_signal};
pub use startup::{log_to_stderr, start};
pub use stdio::stdio;
pub use vercel::function;
pub use vercel_runtime::Error;
