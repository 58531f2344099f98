//! One recorded exchange: `{captured_at, request: {body}, status, headers, body}`, with null for what went unrecorded.

use crate::support::TestApp;
use serde_json::Value;
use simulator::{Fault, Rule};
use std::path::Path;

pub struct Capture(Value);

impl Capture {
    pub fn load(name: &str) -> Self {
        let folder = std::env::var("CAPTURES_DIR").expect("CAPTURES_DIR must name the folder of recorded answers");
        let path = Path::new(&folder).join(name).with_extension("json");
        let bytes = std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        Self(serde_json::from_slice(&bytes).unwrap())
    }

    pub fn request(&self) -> &Value {
        &self.0["request"]["body"]
    }

    pub fn body(&self) -> &Value {
        &self.0["body"]
    }

    pub fn answer(&self) -> Fault {
        let headers = self.0["headers"].as_object().into_iter().flatten();
        let headers: Vec<_> = headers.map(|(name, value)| (name.as_str(), value.as_str().unwrap())).collect();
        Fault::json(self.0["status"].as_u64().unwrap_or(200) as u16, &headers, self.body())
    }

    /// A server on the day of the recording, whose upstream gives this answer to everything.
    pub async fn serve(&self) -> TestApp {
        let today = self.0["captured_at"].as_str().unwrap()[..10].parse().unwrap();
        let app = TestApp::builder().today(today).start().await;
        app.upstream.add_rule(Rule::new(self.answer()));
        app
    }
}
