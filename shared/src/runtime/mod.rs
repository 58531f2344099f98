//! The two ways to run the routers: one process, or a Vercel function each.

mod process;
mod vercel;

pub use process::{listen, serve, shutdown_signal};
pub use vercel::function;
pub use vercel_runtime::Error;

use crate::{App, clock::Clock, settings::Settings, upstream::HttpWire};
use std::sync::Arc;

/// The app on the real clock and network, logging to stderr.
pub fn start(settings: Settings) -> Arc<App> {
    log_to_stderr();
    for warning in &settings.warnings {
        tracing::warn!("{warning}");
    }
    App::new(settings, Clock::system(), Arc::new(HttpWire))
}

pub fn log_to_stderr() {
    // It fails only if a logger is already set.
    let _ = tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).try_init();
}
