//! Every route, timed while people sign in, authorize a client, search and leave.

use crate::{
    questions::flights,
    server::{Cost, Program, Server, Vars, unpaced},
    support::{Client, MASTER_KEY, ORIGIN, TestApp, flights::ONE_WAY},
};
use axum::{
    Router,
    body::{Body, to_bytes},
    extract::{Request, State},
    response::Response,
};
use serde_json::{Value, json};
use shared::{
    routes::FUNCTIONS,
    upstream::{HttpWire, Wire},
};
use simulator::{KEY, google};
use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Mutex, Weak},
};
use tokio::net::TcpListener;

const PEOPLE: usize = 5;
const METRICS_TOKEN: &str = "the metrics token of the benchmark";
const CRON_SECRET: &str = "the-cron-secret-of-the-benchmark";

type Costs = BTreeMap<String, Vec<Cost>>;

/// Sends each path to its server, as Vercel does, and notes what the request cost there.
struct Front {
    servers: HashMap<&'static str, Arc<Server>>,
    costs: Mutex<Costs>,
}

pub async fn report() {
    let [serve, functions] = [measure(false).await, measure(true).await];
    println!("\nEvery route, with Postgres on loopback: its first request, and the median of all. Times are in ms.");
    println!("{:<56}serve: first  wall   CPU   function: first  wall   CPU", "");
    let figures = |costs: &[Cost]| {
        let usual = Cost::median(costs);
        format!("{:>12.2}{:>6.2}{:>6.2}", costs[0].wall_ms, usual.wall_ms, usual.cpu_ms)
    };
    for (route, costs) in &serve {
        println!("{route:<56}{}      {}", figures(costs), figures(&functions[route]));
    }
}

async fn measure(as_functions: bool) -> Costs {
    let mut app = TestApp::builder().sign_in().spawn().await;
    let vars = with_sign_in(&app, &app.db().url).await;
    let mut servers = HashMap::new();
    let whole = (!as_functions).then(|| Arc::new(Server::start(&Program::Serve, &vars)));
    for function in FUNCTIONS {
        let server = whole.clone().unwrap_or_else(|| Arc::new(Server::start(&Program::Function(function.name), &vars)));
        servers.extend(function.paths().into_iter().map(|path| (path, Arc::clone(&server))));
    }
    let front = Arc::new(Front { servers, costs: Mutex::default() });
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    app.url = format!("http://{}", listener.local_addr().unwrap());
    // Held weakly, so that the servers end with this function.
    let router = Router::new().fallback(forward).with_state(Arc::downgrade(&front));
    tokio::spawn(axum::serve(listener, router).into_future());

    for person in 0..PEOPLE {
        visit(&app, &format!("traveller{person}@example.com")).await;
    }
    let costs = front.costs.lock().unwrap().clone();
    for path in front.servers.keys() {
        assert!(costs.keys().any(|route| route.split(' ').next() == Some(path)), "{path} was not timed");
    }
    costs
}

/// The settings of a server that stands in for `app`'s own.
pub async fn with_sign_in(app: &TestApp, database_url: &str) -> Vars {
    let own = [
        ("DATABASE_URL", database_url),
        ("MCP_PUBLIC_URL", ORIGIN),
        ("MCP_KEY_MASTER", MASTER_KEY),
        ("GOOGLE_OAUTH_CLIENT_ID", google::CLIENT_ID),
        ("GOOGLE_OAUTH_CLIENT_SECRET", google::CLIENT_SECRET),
        ("METRICS_TOKEN", METRICS_TOKEN),
        ("CRON_SECRET", CRON_SECRET),
        ("PAID_TRIAL_DAY_CAP", "100"),
        ("PAID_TRIAL_RAPIDAPI_KEY", KEY),
    ];
    unpaced(&app.upstream).await.into_iter().chain(own.map(|(name, value)| (name, value.into()))).collect()
}

async fn visit(app: &TestApp, email: &str) {
    let reader = app.anonymous().header("x-metrics-token", METRICS_TOKEN);
    let read_only =
        FUNCTIONS.iter().filter(|function| ["health", "discovery", "metrics", "pages"].contains(&function.name));
    for path in read_only.flat_map(|function| function.paths()) {
        assert_eq!(reader.get(path).await.status, 200, "{path}");
    }
    for method in ["initialize", "tools/list", "prompts/list", "resources/list"] {
        assert!(app.anonymous().rpc(method, json!({})).await["result"].is_object(), "{method}");
    }
    let question = flights(1, json!({}));
    assert_eq!(app.client().at("/mcp/").call(ONE_WAY, question.clone()).await.status(), "ok");

    let mut browser = app.signed_in(email).await;
    browser.connect(KEY).await;
    let client = app.oauth_client().await;
    let tokens = client.refresh(&client.tokens(&mut browser).await).await.json();
    let caller = app.anonymous().bearer(&tokens["access_token"]).at("/mcp/oauth");
    assert_eq!(caller.call(ONE_WAY, question).await.status(), "ok");
    watch(&caller, &app.anonymous().bearer(&tokens["access_token"])).await;
    for path in ["/cron/watches", "/api/cron/watches"] {
        assert_eq!(app.anonymous().bearer(&json!(CRON_SECRET)).get(path).await.status, 200, "{path}");
    }
    assert_eq!(client.revoke(&tokens["refresh_token"]).await.status, 200);
    assert_eq!(reader.get("/connect/unsubscribe").await.status, 200);
    for path in [
        "/connect/stop-watch",
        "/connect/mail",
        "/connect/end-url",
        "/connect/end-app",
        "/connect/remove-key",
        "/connect/signout",
    ] {
        assert_eq!(browser.post(path, json!({})).await.status, 303, "{path}");
    }
    assert_eq!(app.signed_in(email).await.disconnect().await.status, 200);
}

/// One small watch through `small`, and then the most that an account may have through `large`, which has another path.
async fn watch(small: &Client<'_>, large: &Client<'_>) {
    let mut questions = vec![(small, flights(10, json!({})))];
    for nights in 1..10 {
        questions.push((large, flights(240, json!({ "to_airport": ["FCO", "ATH", "LIS"], "nights": nights }))));
    }
    for (caller, question) in questions {
        let started = caller.call("watch_fare", question).await;
        assert_eq!(started.status(), "ok", "{}", started.text);
        assert_eq!(caller.call("list_watches", json!({})).await.status(), "ok");
    }
    for watch in large.call("list_watches", json!({})).await.rows() {
        assert_eq!(large.call("stop_watch", json!({ "watch_id": watch["watch_id"] })).await.status(), "ok");
    }
}

async fn forward(State(front): State<Weak<Front>>, request: Request) -> Response {
    let front = front.upgrade().expect("a measurement under way");
    let (mut head, body) = request.into_parts();
    let body = to_bytes(body, usize::MAX).await.unwrap();
    let message: Value = serde_json::from_slice(&body).unwrap_or_default();
    let what = message["params"]["name"].as_str().or(message["method"].as_str());
    let route = format!("{} {}", head.uri.path(), what.unwrap_or(head.method.as_str()));
    let server = &front.servers[head.uri.path()];
    head.uri = format!("{}{}", server.url, head.uri).parse().unwrap();
    let exchange = async {
        let (head, body) = HttpWire.send(Request::from_parts(head, body)).await.unwrap().into_parts();
        Response::from_parts(head, Body::from(to_bytes(body, usize::MAX).await.unwrap()))
    };
    let (mut response, cost) = server.cost_of(exchange).await;
    response.headers_mut().remove("transfer-encoding");
    front.costs.lock().unwrap().entry(route).or_default().push(cost);
    response
}
