//! What an instance keeps between requests. Building it does no I/O, so a cold start is quick.

use crate::{
    accounts::Accounts,
    clock::Clock,
    db::Database,
    fanout::Fanout,
    mcp::RunningCalls,
    metrics::Metrics,
    oauth::{PublicWeb, Web},
    rate_limits::RateLimits,
    search::flights::CalendarMemory,
    settings::Settings,
    upstream::{Upstream, Wire},
    watches::Post,
};
use std::sync::{Arc, OnceLock};
use tokio::time::Instant;
use tokio_util::task::TaskTracker;

pub struct App {
    pub settings: Settings,
    pub clock: Clock,
    /// Work that must finish though its caller has left or been answered.
    pub tasks: TaskTracker,
    /// Takes the place of the mail server, if it is set.
    pub post: OnceLock<Arc<dyn Post>>,
    pub(crate) fanout: Fanout,
    pub(crate) calendars: CalendarMemory,
    pub(crate) db: Option<Arc<Database>>,
    /// `None` while sign-in is off.
    pub(crate) accounts: Option<Accounts>,
    pub(crate) metrics: Metrics,
    pub(crate) started: Instant,
    pub(crate) rate_limits: RateLimits,
    pub(crate) running_calls: RunningCalls,
    pub(crate) web: Arc<dyn Web>,
}

impl App {
    pub fn new(settings: Settings, clock: Clock, wire: Arc<dyn Wire>) -> Arc<Self> {
        Self::with_web(settings, clock, wire, Arc::new(PublicWeb))
    }

    /// `web` is where client metadata documents come from.
    pub fn with_web(settings: Settings, clock: Clock, wire: Arc<dyn Wire>, web: Arc<dyn Web>) -> Arc<Self> {
        let db = settings.database.clone().map(|url| Arc::new(Database::new(url)));
        Arc::new(Self {
            fanout: Fanout::new(Upstream::new(wire, settings.endpoints.clone()), settings.limits.clone()),
            accounts: db.clone().zip(settings.sign_in.clone()).map(|(db, sign_in)| Accounts::new(db, sign_in)),
            calendars: CalendarMemory::default(),
            metrics: Metrics::new(db.clone()),
            started: Instant::now(),
            tasks: TaskTracker::new(),
            post: OnceLock::new(),
            rate_limits: RateLimits::default(),
            running_calls: RunningCalls::default(),
            settings,
            clock,
            db,
            web,
        })
    }
}
