//! The two ways to run the routers: one process, or a Vercel function each.

mod process;
mod startup;
mod vercel;

pub use process::{listen, serve, shutdown_signal};
pub use startup::{log_to_stderr, start};
pub use vercel::function;
pub use vercel_runtime::Error;
