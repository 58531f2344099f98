//! One simulator and one Farescout on loopback, and one question put to them.

use crate::{
    questions::{Kind, Question},
    support::{TODAY, tool_call, upstream_vars},
};
use axum::serve::ListenerExt;
use jiff::tz::TimeZone;
use serde_json::Value;
use shared::{
    App,
    clock::Clock,
    runtime,
    settings::{Runtime, Settings},
    upstream::HttpWire,
};
use simulator::{KEY, Listing, Plan, Simulator};
use std::{collections::HashMap, net::Ipv4Addr, sync::Arc, time::Duration};
use tokio::{
    net::TcpListener,
    sync::watch,
    time::{Instant, sleep},
};

/// Long enough for a request to leave the per-minute limit, as both the server and the upstream count it.
const OVER_A_MINUTE: Duration = Duration::from_secs(62);

pub struct Measured {
    /// By the simulator's own count, with those that it refused.
    pub requests: usize,
    pub refused: usize,
    pub seconds: f64,
    /// Null for the baseline, which only sends the requests.
    pub reply: Value,
    pub found: Option<f64>,
    pub true_lowest: Option<f64>,
}

impl Measured {
    /// How far the price found is above the true lowest. Finding nothing where something is sold counts as 100.
    pub fn excess_percent(&self) -> f64 {
        self.true_lowest.map_or(0.0, |lowest| self.found.map_or(100.0, |found| (found / lowest - 1.0) * 100.0))
    }

    pub fn reply_bytes(&self) -> usize {
        self.reply.to_string().len()
    }
}

/// Its servers stop when it is dropped.
pub struct Rig {
    pub market: Simulator,
    pub upstream_url: String,
    /// What Farescout answers first, unmeasured, so that it knows the key and its plan.
    pub warm_up: Option<Question>,
    running: watch::Sender<()>,
}

impl Rig {
    /// The key has the per-minute limits of the lowest paid plans.
    pub async fn start(seed: u64) -> Self {
        let market = Simulator::new(seed, TODAY);
        market.subscribe(KEY, Listing::Flights, Plan::roomy().per_minute(150));
        market.subscribe(KEY, Listing::Booking, Plan::roomy().per_minute(25));
        let (listener, upstream_url) = listen().await;
        let rig = Self { market, upstream_url, warm_up: None, running: watch::Sender::new(()) };
        let listener = listener.tap_io(|socket| drop(socket.set_nodelay(true)));
        tokio::spawn(axum::serve(listener, rig.market.router()).with_graceful_shutdown(rig.dropped()).into_future());
        rig
    }

    /// The server is new and has default settings. Without a warm-up, it has not seen the key before.
    pub async fn ask_farescout(&self, question: &Question, sort_by: Option<&str>) -> Measured {
        let vars = HashMap::from(upstream_vars(&self.upstream_url));
        let settings = Settings::from_vars(|name| vars.get(name).cloned(), Runtime::Process).expect("valid settings");
        let now = TimeZone::UTC.to_timestamp(TODAY.at(12, 0, 0, 0)).expect("a valid time");
        let app = App::new(settings, Clock::from_fn(move || now), Arc::new(HttpWire));
        let (listener, url) = listen().await;
        tokio::spawn(runtime::serve(listener, app, self.dropped()));

        if let Some(warm_up) = &self.warm_up {
            self.call(&url, warm_up, None).await;
            sleep(OVER_A_MINUTE).await;
            self.market.clear_record();
        }
        self.call(&url, question, sort_by).await
    }

    async fn call(&self, url: &str, question: &Question, sort_by: Option<&str>) -> Measured {
        let call = tool_call(question.tool(), question.arguments(sort_by));
        let started = Instant::now();
        let response = post(format!("{url}/mcp"), &call).send().await.expect("an answer from Farescout");
        let mut answer: Value = response.json().await.expect("a JSON answer");
        assert!(answer["result"].is_object() && answer["result"]["isError"] != true, "{call} got {answer}");
        let reply = answer["result"]["structuredContent"].take();
        let found = match question.kind {
            Kind::Flights => price(&reply["highlights"]["cheapest"]),
            Kind::Hotels | Kind::Trips => price(&reply["results"][0]),
        };
        self.measure(question, started, reply, found)
    }

    pub fn measure(&self, question: &Question, started: Instant, reply: Value, found: Option<f64>) -> Measured {
        let (seconds, counts) = (started.elapsed().as_secs_f64(), self.market.counts());
        let true_lowest = question.true_lowest(&self.market);
        Measured { requests: counts.received, refused: counts.refused, seconds, reply, found, true_lowest }
    }

    fn dropped(&self) -> impl Future<Output = ()> + use<> {
        let mut running = self.running.subscribe();
        async move { running.changed().await.unwrap_or_default() }
    }
}

pub fn post(url: String, body: &Value) -> reqwest::RequestBuilder {
    shared::net::client().expect("an HTTP client").post(url).header("x-rapidapi-key", KEY).json(body)
}

/// Of a round trip or a whole trip, a one-way, or a stay.
pub fn price(row: &Value) -> Option<f64> {
    ["total_price_as_number", "price_as_number", "price"].into_iter().find_map(|key| row[key].as_f64())
}

async fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.expect("a free loopback port");
    let url = format!("http://{}", listener.local_addr().expect("a bound address"));
    (listener, url)
}
