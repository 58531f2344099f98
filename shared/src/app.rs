//! What an instance keeps between requests. Building it does no I/O, so a cold start is quick.

use crate::{
    clock::Clock,
    fanout::Fanout,
    settings::Settings,
    upstream::{Upstream, Wire},
};
use std::sync::Arc;
use tokio_util::task::TaskTracker;

pub struct App {
    pub settings: Settings,
    pub clock: Clock,
    pub(crate) fanout: Fanout,
    /// Work that must finish though its caller has left or been answered.
    pub tasks: TaskTracker,
}

impl App {
    pub fn new(settings: Settings, clock: Clock, wire: Arc<dyn Wire>) -> Arc<Self> {
        let fanout = Fanout::new(Upstream::new(wire, settings.endpoints.clone()), settings.limits.clone());
        Arc::new(Self { settings, clock, fanout, tasks: TaskTracker::new() })
    }
}
