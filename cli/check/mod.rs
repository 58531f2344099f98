//! `farescout check URL`: a deployment as seen from outside, with the fix for each thing that is wrong.

mod deployment;
mod upstream;

pub use upstream::COST;

use serde_json::{Value, json};
use shared::{net, runtime::Error};
use std::{process::ExitCode, time::Duration};
use url::Url;

pub async fn check(url: &str, spend: bool) -> Result<ExitCode, Error> {
    let url = Url::parse(&if url.contains("://") { url.into() } else { format!("https://{url}") })?;
    let secret = |name| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
    let key = spend.then(|| secret("RAPIDAPI_KEY").ok_or("--spend needs a key in RAPIDAPI_KEY.")).transpose()?;
    if url.scheme() != "https" && !net::is_loopback(&url) {
        return Err("the URL must be https, since secrets would be sent to it.".into());
    }
    let client = net::client().ok_or("TLS could not be set up.")?;
    let mut checker = Checker { client, origin: url.origin().ascii_serialization(), failures: 0 };
    if checker.deployment(secret("METRICS_TOKEN").as_deref()).await {
        match key {
            Some(key) => checker.upstream(key.trim()).await,
            None => note(&format!("The live upstream was not tried. --spend does that, with {COST}.")),
        }
    }
    println!(
        "\n{}",
        if checker.failures == 0 { "Nothing failed.".into() } else { format!("{} failed.", checker.failures) }
    );
    Ok(if checker.failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

struct Checker {
    client: &'static reqwest::Client,
    origin: String,
    failures: usize,
}

/// Status 0 is no answer, and `text` is then the cause.
struct Fetched {
    status: u16,
    text: String,
    json: Value,
}

fn note(text: &str) {
    println!("note  {}", printable(text));
}

/// A server's text must not drive the terminal.
fn printable(text: &str) -> String {
    text.chars().take(600).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

impl Checker {
    fn expect(&mut self, holds: bool, what: &str, fix: &str) -> bool {
        if holds {
            println!("ok    {}", printable(what));
        } else {
            println!("FAIL  {}\n      {}", printable(what), printable(fix));
            self.failures += 1;
        }
        holds
    }

    fn get(&self, path: &str) -> reqwest::RequestBuilder {
        self.client.get(format!("{}{path}", self.origin)).timeout(Duration::from_secs(30))
    }

    fn rpc(&self, path: &str, method: &str, params: Value) -> reqwest::RequestBuilder {
        let message = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        self.client.post(format!("{}{path}", self.origin)).json(&message).timeout(Duration::from_secs(90))
    }

    async fn call(&self, key: &str, tool: &str, arguments: Value) -> Value {
        let request = self.rpc("/mcp", "tools/call", json!({ "name": tool, "arguments": arguments }));
        fetch(request.header("x-rapidapi-key", key)).await.json["result"]["structuredContent"].clone()
    }

    async fn tools(&self) -> Vec<String> {
        let listed = fetch(self.rpc("/mcp", "tools/list", json!({}))).await.json;
        let tools = listed["result"]["tools"].as_array().into_iter().flatten();
        tools.filter_map(|tool| tool["name"].as_str().map(String::from)).collect()
    }
}

async fn fetch(request: reqwest::RequestBuilder) -> Fetched {
    let answer = async {
        let response = request.send().await?;
        Ok::<_, reqwest::Error>((response.status().as_u16(), response.text().await?))
    };
    let (status, text) = answer.await.unwrap_or_else(|error| (0, error.to_string()));
    Fetched { status, json: serde_json::from_str(&text).unwrap_or_default(), text }
}
