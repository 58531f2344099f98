//! What must hold for every tool call, whatever a test is about.

use super::{Reply, TestApp, items};
use jsonschema::Validator;
use serde_json::{Value, json};
use std::{
    collections::HashMap,
    sync::{LazyLock, Mutex},
};
use tokio::sync::OnceCell;

#[derive(Default)]
pub struct Audit {
    output_schemas: OnceCell<HashMap<String, Validator>>,
    books: Mutex<Books>,
}

/// The upstream cannot tell overlapping calls apart, so they are checked as a sum when the last one ends.
#[derive(Default)]
struct Books {
    open_calls: usize,
    accounted_for: usize,
}

/// The view's types are generated from this schema.
pub fn assert_fits_its_types(reply: &Reply) {
    static SCHEMA: LazyLock<Validator> = LazyLock::new(|| {
        let schema = serde_json::from_str(include_str!("../../shared/schemas/reply.json")).unwrap();
        jsonschema::validator_for(&schema).unwrap()
    });
    assert!(SCHEMA.is_valid(reply), "the reply does not fit schemas/reply.json: {}", reply.text);
}

impl TestApp {
    /// Runs `call`, which gives the JSON-RPC response to a call of `tool`, and checks that response.
    pub async fn audited(&self, tool: &str, call: impl Future<Output = Value>) -> Reply {
        let schemas = self.audit.output_schemas.get_or_init(|| self.output_schemas()).await;
        self.open_books();
        let response = call.await;
        let result = &response["result"];
        let [block] = items(&result["content"]) else { panic!("not one text block: {response}") };
        let text = block["text"].as_str().unwrap();
        let reply = Reply::new(text, result["isError"] == true);

        assert_eq!(*reply, result["structuredContent"], "the text block differs from structuredContent");
        if let Err(error) = schemas[tool].validate(&reply) {
            panic!("the reply does not fit its outputSchema: {error}");
        }
        let keys = self.upstream.requests().into_iter().map(|request| request.key).chain([simulator::KEY.into()]);
        for key in keys.filter(|key| !key.is_empty()) {
            assert!(!text.contains(&key), "a key is in the reply: {text}");
        }
        self.close_books(&reply);
        reply
    }

    async fn output_schemas(&self) -> HashMap<String, Validator> {
        let listed = self.anonymous().rpc("tools/list", json!({})).await;
        let compiled = |tool: &Value| {
            (tool["name"].as_str().unwrap().to_owned(), jsonschema::validator_for(&tool["outputSchema"]).unwrap())
        };
        items(&listed["result"]["tools"]).iter().map(compiled).collect()
    }

    fn open_books(&self) {
        let mut books = self.audit.books.lock().unwrap();
        if books.open_calls == 0 {
            books.accounted_for = self.upstream.counts().forwarded;
        }
        books.open_calls += 1;
    }

    fn close_books(&self, reply: &Reply) {
        let mut books = self.audit.books.lock().unwrap();
        books.open_calls -= 1;
        books.accounted_for += reply.used();
        if books.open_calls == 0 {
            let (forwarded, usage) = (self.upstream.counts().forwarded, &reply["api_usage"]);
            assert_eq!(books.accounted_for, forwarded, "the ledger differs from the upstream's count: {usage}");
        }
    }
}
