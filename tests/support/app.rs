//! One server and its upstream, for one test.

use super::{Client, audit::Audit};
use async_trait::async_trait;
use axum::{
    Router,
    body::{Body, Bytes},
    http::{Request, Response},
};
use jiff::{
    civil::{Date, date},
    tz::TimeZone,
};
use serde_json::Value;
use shared::{
    App,
    clock::Clock,
    settings::{Runtime, Settings},
    upstream::{HttpWire, Wire, WireError},
};
use simulator::Simulator;
use std::{
    collections::HashMap,
    fs,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};
use tokio::net::TcpListener;
use tower::ServiceExt;

/// A Monday. The clock stands at noon UTC.
pub const TODAY: Date = date(2027, 1, 4);

const UPSTREAM_URLS: [&str; 5] =
    ["RAPIDAPI_BASE_URL", "BOOKING_BASE_URL", "AIRBNB_BASE_URL", "GOOGLE_AUTH_URL", "GOOGLE_TOKEN_URL"];

pub struct TestApp {
    pub upstream: Simulator,
    /// With no final slash.
    pub url: String,
    /// `None` when the server is reached over a socket.
    router: Option<Router>,
    log_path: PathBuf,
    pub(super) audit: Audit,
}

pub struct Builder {
    vars: HashMap<String, String>,
    seed: u64,
    today: Date,
}

impl TestApp {
    pub fn builder() -> Builder {
        Builder { vars: HashMap::new(), seed: 7, today: TODAY }
    }

    pub async fn start() -> Self {
        Self::builder().start().await
    }

    pub fn in_process() -> Self {
        Self::builder().in_process()
    }

    /// A caller with no credentials.
    pub fn anonymous(&self) -> Client<'_> {
        Client::new(self)
    }

    pub fn with_key(&self, key: &str) -> Client<'_> {
        self.anonymous().header("x-rapidapi-key", key)
    }

    /// A caller whose key has room on every listing.
    pub fn client(&self) -> Client<'_> {
        self.with_key(simulator::KEY)
    }

    /// The `MCP_CALL` records so far.
    pub fn log(&self) -> Vec<Value> {
        let text = fs::read_to_string(&self.log_path).unwrap();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The bodies that reached the upstream since this was last asked.
    pub fn take_sent(&self) -> Vec<Value> {
        let requests = self.upstream.requests();
        self.upstream.clear_record();
        requests.into_iter().map(|request| request.body).collect()
    }

    pub(super) async fn send(&self, request: Request<Bytes>) -> Response<Body> {
        match &self.router {
            Some(router) => InProcess(router.clone()).send(request).await,
            None => HttpWire.send(request).await,
        }
        .expect("the server answers")
    }
}

impl Drop for TestApp {
    fn drop(&mut self) {
        fs::remove_file(&self.log_path).ok();
    }
}

impl Builder {
    /// The server sees these variables and none from the real environment.
    pub fn var(mut self, name: &str, value: impl ToString) -> Self {
        self.vars.insert(name.into(), value.to_string());
        self
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn today(self, today: Date) -> Self {
        Self { today, ..self }
    }

    /// The server and the upstream each on a loopback port, until the runtime ends.
    pub async fn start(self) -> TestApp {
        let upstream = Simulator::new(self.seed, self.today);
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (port, upstream_url) = (listener.local_addr().unwrap().port(), upstream.listen().await);
        let (test_app, app) = self.build(upstream, port, &upstream_url, Arc::new(HttpWire));
        tokio::spawn(shared::runtime::serve(listener, app, std::future::pending()));
        test_app
    }

    /// The same routers with no sockets, for paused time: it would skip ahead whenever a socket was awaited.
    pub fn in_process(self) -> TestApp {
        let upstream = Simulator::new(self.seed, self.today);
        let wire = Arc::new(InProcess(upstream.router()));
        let (mut test_app, app) = self.build(upstream, 8000, "http://127.0.0.1", wire);
        test_app.router = Some(shared::routes::all(&app));
        test_app
    }

    fn build(mut self, upstream: Simulator, port: u16, upstream_url: &str, wire: Arc<dyn Wire>) -> (TestApp, Arc<App>) {
        let log_path = new_log_file();
        let own = [("PORT", port.to_string()), ("LOG_PATH", log_path.display().to_string())];
        for (name, value) in UPSTREAM_URLS.map(|name| (name, upstream_url.to_owned())).into_iter().chain(own) {
            self.vars.entry(name.into()).or_insert(value);
        }
        let settings = Settings::from_vars(|name| self.vars.get(name).cloned(), Runtime::Process).unwrap();
        let now = TimeZone::UTC.to_timestamp(self.today.at(12, 0, 0, 0)).unwrap();
        let url = format!("http://127.0.0.1:{port}");
        let test_app = TestApp { upstream, url, router: None, log_path, audit: Audit::default() };
        (test_app, App::new(settings, Clock::from_fn(move || now), wire))
    }
}

fn new_log_file() -> PathBuf {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    let name = format!("calls-{}-{}.jsonl", std::process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, "").unwrap();
    path
}

struct InProcess(Router);

#[async_trait]
impl Wire for InProcess {
    async fn send(&self, request: Request<Bytes>) -> Result<Response<Body>, WireError> {
        let Ok(response) = self.0.clone().oneshot(request.map(Body::from)).await;
        Ok(response)
    }
}
