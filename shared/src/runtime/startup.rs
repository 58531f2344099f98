//! What every way of running does first.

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
