//! A server process under a function's limits, and what must hold after any crowd has called it.

use crate::support::{
    Builder, Client, Response, TestApp, eventually,
    flights::{ONE_WAY, scan},
    merged, requests_used, tool_call,
};
use futures_util::future::join_all;
use itertools::Itertools;
use serde_json::{Value, json};
use shared::{
    clock::{Clock, utc_date},
    schedule::add_days,
};
use std::{
    collections::BTreeMap,
    fs,
    ops::Deref,
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

const DESCRIPTORS: u64 = 1024;
const MOST_SOCKETS: usize = 900;
const MOST_KB: usize = 512 * 1024;

/// Stands for its [`TestApp`], whose upstream takes any key.
pub struct Instance {
    pub app: TestApp,
    pid: u32,
    /// Counts descriptors, and so sockets, until `watching` is dropped.
    peak_descriptors: JoinHandle<usize>,
    watching: Arc<()>,
}

impl Deref for Instance {
    type Target = TestApp;

    fn deref(&self) -> &TestApp {
        &self.app
    }
}

impl Instance {
    pub async fn start(builder: Builder) -> Self {
        // This process holds the other end of every socket.
        rlimit::increase_nofile_limit(8 * DESCRIPTORS).unwrap();
        let mut app = builder.spawn().await;
        app.upstream.accept_any_key();
        let pid = app.child().id();
        rlimit::prlimit(pid as i32, rlimit::Resource::NOFILE, Some((DESCRIPTORS, DESCRIPTORS)), None).unwrap();
        let watching = Arc::new(());
        let watched = Arc::downgrade(&watching);
        let peak_descriptors = thread::spawn(move || {
            let mut peak = 0;
            while watched.strong_count() > 0 {
                peak = peak.max(fs::read_dir(format!("/proc/{pid}/fd")).map_or(0, Iterator::count));
                thread::sleep(Duration::from_millis(20));
            }
            peak
        });
        Self { app, pid, peak_descriptors, watching }
    }

    pub fn caller(&self, number: usize) -> Client<'_> {
        self.with_key(&key(number))
    }

    pub fn terminate(&self) {
        let kill = std::process::Command::new("sh").args(["-c", &format!("kill -TERM {}", self.pid)]).status();
        assert!(kill.unwrap().success());
    }

    /// `VmRSS` is the memory in use, and `VmHWM` its peak.
    pub fn kilobytes(&self, field: &str) -> usize {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid)).unwrap();
        let line = status.lines().find(|line| line.starts_with(field)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse().unwrap()
    }

    /// Each call is a caller's number and a message.
    pub async fn crowd(&self, calls: impl IntoIterator<Item = (usize, Value)>) -> Outcomes {
        let call = async |(caller, message)| self.caller(caller).post(&message).await;
        Outcomes::of(&join_all(calls.into_iter().map(call)).await)
    }

    /// The `upstream_calls` of the log, which has the calls of those who left too.
    pub fn logged_requests(&self) -> usize {
        self.log().iter().map(|call| call["upstream_calls"].as_u64().unwrap() as usize).sum()
    }

    pub fn assert_books_balance(&self, outcomes: &Outcomes) {
        let forwarded = self.upstream.counts().forwarded;
        assert_eq!((outcomes.used, self.logged_requests()), (forwarded, forwarded), "replies and log: {outcomes}");
    }

    /// Checks that the server is sound again and never passed its limits, and prints the figures.
    pub async fn finish(self, label: &str, summary: impl std::fmt::Display) {
        eventually(async || self.upstream.counts().in_flight == 0).await;
        self.upstream.clear_rules();
        assert_eq!(status(&self.caller(usize::MAX).post(&search(1, json!({}))).await), "ok");
        let (peak_kb, output) = (self.kilobytes("VmHWM"), self.output());
        drop(self.watching);
        let descriptors = self.peak_descriptors.join().unwrap();
        println!("{label}: {summary}; peak {descriptors} descriptors, {} MB", peak_kb / 1024);
        assert!(descriptors < MOST_SOCKETS && peak_kb < MOST_KB, "{label}");
        assert!(!output.contains("panicked"), "{output:.2000}");
    }
}

pub fn key(number: usize) -> String {
    format!("key0of0caller0{number:036}")
}

/// A one-way live search for each of `days`, a month from the real today.
pub fn search(days: i64, changes: Value) -> Value {
    let first = add_days(utc_date(Clock::system().now()), 30);
    let dates = json!({ "departure_date_from": first, "departure_date_to": add_days(first, days - 1) });
    tool_call(ONE_WAY, merged(scan(1, dates), changes))
}

/// Like [`search`], but no other number's call sends the same requests, so none is merged.
pub fn distinct_search(number: usize, days: i64, changes: Value) -> Value {
    let mut call = search(days, changes);
    call["params"]["arguments"]["exclude_airline_codes"] =
        json!([format!("Q{}", number % 10), format!("Z{}", number / 10 % 10), format!("Y{}", number / 100)]);
    call
}

/// `search_status`, or "503" for a refusal that says when to come back. Anything else fails the test.
pub fn status(response: &Response) -> String {
    Outcomes::of([response]).by_status.into_keys().exactly_one().unwrap()
}

#[derive(Default)]
pub struct Outcomes {
    by_status: BTreeMap<String, usize>,
    pub truncated: usize,
    /// The sum of the replies' ledgers.
    pub used: usize,
}

impl Outcomes {
    pub fn of<'a>(responses: impl IntoIterator<Item = &'a Response>) -> Self {
        let mut outcomes = Self::default();
        for response in responses {
            let json = response.json();
            let reply = &json["result"]["structuredContent"];
            let status = match (response.status, reply["search_status"].as_str()) {
                (200, Some(status)) => status,
                (503, _) if response.header("retry-after").parse::<u32>().is_ok() => "503",
                _ => panic!("neither an answer nor a 503 with Retry-After: {response:?}"),
            };
            *outcomes.by_status.entry(status.into()).or_default() += 1;
            outcomes.truncated += usize::from(reply["search_coverage"]["truncated"] == true);
            outcomes.used += requests_used(reply);
        }
        outcomes
    }

    pub fn count(&self, status: &str) -> usize {
        self.by_status.get(status).copied().unwrap_or(0)
    }

    /// Some have the first status, and none has any but these.
    #[track_caller]
    pub fn assert_only(&self, statuses: &[&str]) {
        let expected = self.by_status.keys().all(|status| statuses.contains(&status.as_str()));
        assert!(expected && self.count(statuses[0]) > 0, "not only {statuses:?}: {self}");
    }
}

impl std::fmt::Display for Outcomes {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:?}, {} truncated, {} requests", self.by_status, self.truncated, self.used)
    }
}
