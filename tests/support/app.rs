//! One server and its upstream, for one test.

use super::{Client, TestDatabase, audit::Audit, process::Server, upstream_vars, web::FakeWeb};
use async_trait::async_trait;
use axum::{
    Router,
    body::{Body, Bytes},
    http::{Request, Response},
};
use jiff::{
    SignedDuration, Timestamp,
    civil::{Date, date},
    tz::TimeZone,
};
use serde_json::Value;
use shared::{
    App,
    clock::{Clock, utc_date},
    settings::{Runtime, Settings},
    upstream::{HttpWire, Wire, WireError},
};
use simulator::{Simulator, google};
use std::{
    collections::HashMap,
    fs,
    path::PathBuf,
    process::Child,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
};
use tokio::net::TcpListener;
use tower::ServiceExt;

/// A Monday. The clock stands at noon UTC.
pub const TODAY: Date = date(2027, 1, 4);

/// The public URL of a server with sign-in. Only the `Host` header names it: every connection is to loopback.
pub const ORIGIN: &str = "https://travel.example";
pub const MASTER_KEY: &str = "bWFzdGVyIGtleSBvZiB0aGUgdGVzdCBoYXJuZXNzISE=";

pub struct TestApp {
    pub upstream: Simulator,
    /// Where client metadata documents come from.
    pub web: Arc<FakeWeb>,
    /// With no final slash.
    pub url: String,
    /// `None` when the server is reached over a socket.
    router: Option<Router>,
    /// `None` when the server runs inside the test.
    process: Option<Server>,
    log_path: PathBuf,
    now: Arc<Mutex<Timestamp>>,
    recipe: Builder,
    pub(super) audit: Audit,
}

#[derive(Clone)]
pub struct Builder {
    vars: HashMap<String, String>,
    seed: u64,
    today: Date,
    /// One that already listens, and its URL.
    upstream: Option<(Simulator, String)>,
    database: Option<Arc<TestDatabase>>,
}

impl TestApp {
    pub fn builder() -> Builder {
        Builder { vars: HashMap::new(), seed: 7, today: TODAY, upstream: None, database: None }
    }

    /// Another instance with the same settings, upstream and database.
    pub fn sibling(&self) -> Builder {
        self.recipe.clone()
    }

    pub fn db(&self) -> &TestDatabase {
        self.recipe.database.as_ref().expect("a database")
    }

    /// Moves the clock of a server that runs inside the test.
    pub fn advance(&self, seconds: i64) {
        *self.now.lock().unwrap() += SignedDuration::from_secs(seconds);
    }

    /// All that a spawned server has logged.
    pub fn output(&self) -> String {
        self.process.as_ref().expect("a spawned server").stderr() + &fs::read_to_string(&self.log_path).unwrap()
    }

    pub fn child(&mut self) -> &mut Child {
        &mut self.process.as_mut().expect("a spawned server").child
    }

    pub async fn start() -> Self {
        Self::builder().start().await
    }

    pub fn in_process() -> Self {
        Self::builder().in_process()
    }

    /// A caller with no credentials.
    pub fn anonymous(&self) -> Client<'_> {
        let client = Client::new(self);
        if self.recipe.database.is_some() { client.on(ORIGIN) } else { client }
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

    fn app(&self, vars: &HashMap<String, String>, wire: Arc<dyn Wire>) -> Arc<App> {
        let settings = Settings::from_vars(|name| vars.get(name).cloned(), Runtime::Process).unwrap();
        let now = Arc::clone(&self.now);
        App::with_web(settings, Clock::from_fn(move || *now.lock().unwrap()), wire, self.web.clone())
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

    /// Sign-in at [`ORIGIN`], on a new database.
    pub fn sign_in(self) -> Self {
        self.sign_in_on(TestDatabase::new())
    }

    pub fn sign_in_on(self, database: TestDatabase) -> Self {
        let builder = self
            .var("DATABASE_URL", &database.url)
            .var("MCP_PUBLIC_URL", ORIGIN)
            .var("MCP_KEY_MASTER", MASTER_KEY)
            .var("GOOGLE_OAUTH_CLIENT_ID", google::CLIENT_ID)
            .var("GOOGLE_OAUTH_CLIENT_SECRET", google::CLIENT_SECRET);
        Self { database: Some(Arc::new(database)), ..builder }
    }

    /// The server and the upstream each on a loopback port, until the runtime ends.
    pub async fn start(self) -> TestApp {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (test_app, vars) = self.with_listening_upstream().await.build(listener.local_addr().unwrap().port());
        let app = test_app.app(&vars, Arc::new(HttpWire));
        tokio::spawn(shared::runtime::serve(listener, app, std::future::pending()));
        test_app
    }

    /// The same routers with no sockets, for paused time: it would skip ahead whenever a socket was awaited.
    pub fn in_process(self) -> TestApp {
        let (mut test_app, vars) = self.build(8000);
        let app = test_app.app(&vars, Arc::new(InProcess(test_app.upstream.router())));
        test_app.router = Some(shared::routes::all(&app));
        test_app
    }

    /// A real `farescout serve`, and so the real clock.
    pub async fn spawn(self) -> TestApp {
        let (mut test_app, vars) = self.today(utc_date(Clock::system().now())).with_listening_upstream().await.build(0);
        let server = Server::start(&vars, test_app.log_path.with_extension("stderr"));
        test_app.url = server.url.clone();
        test_app.process = Some(server);
        test_app
    }

    async fn with_listening_upstream(mut self) -> Self {
        if self.upstream.is_none() {
            let upstream = Simulator::new(self.seed, self.today);
            self.upstream = Some((upstream.clone(), upstream.listen().await));
        }
        self
    }

    fn build(self, port: u16) -> (TestApp, HashMap<String, String>) {
        let unheard = || (Simulator::new(self.seed, self.today), "http://127.0.0.1".into());
        let (upstream, upstream_url) = self.upstream.clone().unwrap_or_else(unheard);
        let log_path = new_log_file();
        let own = [("PORT", port.to_string()), ("LOG_PATH", log_path.display().to_string())];
        let defaults = upstream_vars(&upstream_url).into_iter().chain(own).map(|(name, value)| (name.into(), value));
        let vars = defaults.chain(self.vars.clone()).collect();
        let test_app = TestApp {
            upstream,
            web: Arc::default(),
            url: format!("http://127.0.0.1:{port}"),
            router: None,
            process: None,
            log_path,
            now: Arc::new(Mutex::new(TimeZone::UTC.to_timestamp(self.today.at(12, 0, 0, 0)).unwrap())),
            recipe: self,
            audit: Audit::default(),
        };
        (test_app, vars)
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
