//! Sends requests to the deployment, and prints and counts what is found.

use serde_json::{Value, json};
use shared::text::excerpt;
use std::time::Duration;

/// Lines quote a server's text, which must neither flood nor drive the terminal.
const LONGEST_LINE: usize = 600;

pub struct Checker {
    pub client: &'static reqwest::Client,
    pub origin: String,
    pub failures: usize,
}

/// Status 0 is no answer, and `text` is then the cause.
pub struct Fetched {
    pub status: u16,
    pub text: String,
    pub json: Value,
}

pub fn note(text: &str) {
    println!("note  {}", excerpt(text, LONGEST_LINE));
}

impl Checker {
    pub fn expect(&mut self, holds: bool, what: &str, fix: &str) -> bool {
        if holds {
            println!("ok    {}", excerpt(what, LONGEST_LINE));
        } else {
            println!("FAIL  {}\n      {}", excerpt(what, LONGEST_LINE), excerpt(fix, LONGEST_LINE));
            self.failures += 1;
        }
        holds
    }

    pub fn get(&self, path: &str) -> reqwest::RequestBuilder {
        self.client.get(format!("{}{path}", self.origin)).timeout(Duration::from_secs(30))
    }

    pub fn rpc(&self, path: &str, method: &str, params: Value) -> reqwest::RequestBuilder {
        let message = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        self.client.post(format!("{}{path}", self.origin)).json(&message).timeout(Duration::from_secs(90))
    }

    pub async fn call(&self, key: &str, tool: &str, arguments: Value) -> Value {
        let request = self.rpc("/mcp", "tools/call", json!({ "name": tool, "arguments": arguments }));
        fetch(request.header("x-rapidapi-key", key)).await.json["result"]["structuredContent"].clone()
    }

    pub async fn tools(&self) -> Vec<String> {
        let listed = fetch(self.rpc("/mcp", "tools/list", json!({}))).await.json;
        let tools = listed["result"]["tools"].as_array().into_iter().flatten();
        tools.filter_map(|tool| tool["name"].as_str().map(String::from)).collect()
    }
}

pub async fn fetch(request: reqwest::RequestBuilder) -> Fetched {
    let answer = async {
        let response = request.send().await?;
        Ok::<_, reqwest::Error>((response.status().as_u16(), response.text().await?))
    };
    let (status, text) = answer.await.unwrap_or_else(|error| (0, error.to_string()));
    Fetched { status, json: serde_json::from_str(&text).unwrap_or_default(), text }
}
