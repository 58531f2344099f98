//! A server in a process of its own, and what Linux says that it has used.

use crate::{
    milliseconds,
    questions::today,
    support::{tool_call, upstream_vars},
};
use serde_json::Value;
use simulator::{KEY, Simulator};
use std::{
    env, fs,
    net::{TcpListener, TcpStream},
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

pub type Vars = Vec<(&'static str, String)>;

#[derive(Clone)]
pub enum Program {
    Serve,
    /// By its path under `api/`.
    Function(&'static str),
    /// By the command that starts it.
    Baseline(String),
}

/// The two ways in which `/mcp` is deployed.
pub const OURS: [Program; 2] = [Program::Serve, Program::Function("mcp")];

impl Program {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Serve => "serve",
            Self::Function(_) => "function",
            Self::Baseline(_) => "baseline",
        }
    }

    fn command(&self) -> Command {
        let farescout = Path::new(env!("CARGO_BIN_EXE_farescout"));
        let (program, arguments) = match self {
            Self::Serve => (farescout.into(), vec!["serve"]),
            Self::Function(name) => (farescout.with_file_name(name.replace(['/', '_'], "-")), vec![]),
            Self::Baseline(line) => {
                let mut words = line.split_whitespace();
                (words.next().expect("a command in BASELINE").into(), words.collect())
            }
        };
        let mut command = Command::new(program);
        command.args(arguments).env_clear().envs(env::var("PATH").map(|path| ("PATH", path)));
        command
    }
}

/// The settings for every tool on this upstream, with pacing off.
pub async fn unpaced(upstream: &Simulator) -> Vars {
    let own = [
        ("FLIGHTS_REQUESTS_PER_MINUTE", "0"),
        ("BOOKING_REQUESTS_PER_MINUTE", "0"),
        ("AIRBNB_REQUESTS_PER_MINUTE", "0"),
        ("MCP_HOTEL_COMPARE", "on"),
        ("MCP_AIRBNB", "on"),
    ];
    upstream_vars(&upstream.listen().await).into_iter().chain(own.map(|(name, value)| (name, value.into()))).collect()
}

pub fn new_upstream() -> Simulator {
    Simulator::new(11, today())
}

pub struct Server {
    pub url: String,
    pub started: Instant,
    child: Child,
}

impl Server {
    /// Returns as soon as it listens.
    pub fn start(program: &Program, vars: &Vars) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").and_then(|free| free.local_addr()).expect("a free port");
        let ports = ["PORT", "VERCEL_DEV_PORT"].map(|name| (name, address.port().to_string()));
        let mut command = program.command();
        command.envs(vars.iter().cloned().chain(ports)).stdout(Stdio::null());
        let started = Instant::now();
        let child = command.spawn().unwrap_or_else(|error| panic!("the {} did not start: {error}", program.name()));
        let mut server = Self { url: format!("http://{address}"), started, child };
        while TcpStream::connect(address).is_err() {
            let running = server.child.try_wait().is_ok_and(|exit| exit.is_none());
            assert!(running && started.elapsed().as_secs() < 60, "the {} did not listen", program.name());
            thread::sleep(Duration::from_micros(200));
        }
        server
    }

    /// The JSON-RPC result, whether it came as JSON or as an event.
    pub async fn ask(&self, message: &Value) -> Value {
        let request = shared::net::client().expect("a client").post(format!("{}/mcp", self.url)).json(message);
        let request = request.header("accept", "application/json, text/event-stream").header("x-rapidapi-key", KEY);
        let text = request.send().await.expect("a response").text().await.expect("a body");
        let json = text.lines().find_map(|line| line.strip_prefix("data:")).unwrap_or(&text);
        serde_json::from_str::<Value>(json).unwrap_or_else(|_| panic!("not JSON: {text}"))["result"].take()
    }

    /// A reply with rows: a refusal would be quick, and prove nothing.
    pub async fn search(&self, tool: &str, arguments: &Value) -> Value {
        let reply = self.ask(&tool_call(tool, arguments.clone())).await["structuredContent"].take();
        assert!(reply["result_count"].as_u64() > Some(0), "{tool} found nothing for {arguments}: {reply}");
        reply
    }

    pub async fn cost_of<T>(&self, work: impl Future<Output = T>) -> (T, Cost) {
        let (cpu_before, began) = (self.cpu(), Instant::now());
        let output = work.await;
        let wall_ms = milliseconds(began.elapsed());
        // A running thread's time is added up only when it next sleeps.
        tokio::time::sleep(Duration::from_millis(2)).await;
        (output, Cost { wall_ms, cpu_ms: milliseconds(self.cpu().saturating_sub(cpu_before)) })
    }

    /// Of every thread, in user and kernel mode.
    fn cpu(&self) -> Duration {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).expect("the server runs");
        let on_cpu = |thread: fs::DirEntry| {
            let statistics = fs::read_to_string(thread.path().join("schedstat")).ok()?;
            statistics.split(' ').next()?.parse().ok().map(Duration::from_nanos)
        };
        threads.flatten().filter_map(on_cpu).sum()
    }

    /// The most that was ever resident, with the program's own code.
    pub fn peak_megabytes(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).expect("the server runs");
        let peak = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1);
        peak.and_then(|kibibytes| kibibytes.parse::<f64>().ok()).expect("VmHWM") * 1024.0 / 1e6
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub wall_ms: f64,
    pub cpu_ms: f64,
}

impl Cost {
    pub fn median(costs: &[Self]) -> Self {
        let of = |figure: fn(&Self) -> f64| crate::median(costs.iter().map(figure));
        Self { wall_ms: of(|cost| cost.wall_ms), cpu_ms: of(|cost| cost.cpu_ms) }
    }
}
