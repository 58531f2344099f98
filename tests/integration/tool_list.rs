//! `tools/list`, as strict clients and directory reviewers read it.

use crate::support::{TestApp, assert_has, items, request};
use serde_json::{Value, json};

async fn listed(product: &str) -> Value {
    let app = TestApp::builder().var("MCP_PRODUCTS", product).start().await;
    app.anonymous().rpc("tools/list", json!({})).await["result"]["tools"].take()
}

fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

/// Clients keep old lists after a deployment, so a name or type that leaves this snapshot breaks them.
#[tokio::test]
async fn flight_tools_and_their_arguments() {
    let mut lines = Vec::new();
    for tool in items(&listed("flights").await) {
        lines.push(format!("{}, requires {}", tool["name"], tool["inputSchema"]["required"]));
        for (name, schema) in properties(&tool["inputSchema"]) {
            let parts = [&schema["type"], &schema["items"]["type"], &schema["enum"]];
            let parts: Vec<_> = parts.iter().filter(|part| !part.is_null()).map(ToString::to_string).collect();
            lines.push(format!("  {name}: {}", parts.join(" of ")));
        }
    }
    insta::assert_snapshot!(lines.join("\n").replace('"', ""));
}

/// Output schemas are for programs. These three are what a model reads.
#[tokio::test]
async fn names_descriptions_and_input_schemas_fit_27_kb() {
    let tools = listed("both").await;
    let parts = items(&tools).iter().flat_map(|tool| [&tool["name"], &tool["description"], &tool["inputSchema"]]);
    let bytes: usize = parts.map(|part| part.to_string().len()).sum();
    assert!(bytes <= 27_000, "{bytes} bytes");
}

#[tokio::test]
async fn every_tool_is_titled_annotated_and_described() {
    for tool in items(&listed("both").await) {
        let hints = json!({ "readOnlyHint": true, "destructiveHint": false, "openWorldHint": true });
        assert_has(&tool["annotations"], hints);
        assert!(tool["title"].is_string() && tool["annotations"]["idempotentHint"].is_boolean(), "{}", tool["name"]);
        assert!(tool["description"].as_str().unwrap().len() > 100, "{}", tool["name"]);
        for (name, schema) in properties(&tool["inputSchema"]) {
            assert!(schema["description"].as_str().is_some_and(|text| !text.is_empty()), "{name}");
        }
    }
}

/// Gemini refuses a whole chat over a union or a reference, and Ajv warns of every unknown format.
#[tokio::test]
async fn schemas_are_flat() {
    fn assert_flat(schema: &Value) {
        assert!(schema["type"].is_string(), "{schema}");
        for keyword in ["$ref", "$defs", "anyOf", "oneOf", "allOf", "format"] {
            assert!(schema.get(keyword).is_none(), "{keyword} in {schema}");
        }
        assert_ne!(schema["additionalProperties"], false, "n8n adds arguments of its own");
        if schema["type"] == "array" {
            assert_flat(&schema["items"]);
        }
        properties(schema).for_each(|(_, property)| assert_flat(property));
    }
    for tool in items(&listed("both").await) {
        for schema in [&tool["inputSchema"], &tool["outputSchema"]] {
            assert!(jsonschema::meta::is_valid(schema), "{schema}");
            assert_flat(schema);
        }
    }
}

#[tokio::test]
async fn text_states_facts_and_gives_no_orders() {
    const BANNED: [&str; 10] = ["you", "your", "always", "never", "should", "must", "say", "tell", "user", "please"];
    const IMPERATIVES: [&str; 12] =
        ["use", "call", "pass", "set", "give", "ask", "prefer", "send", "omit", "try", "do", "don"];

    let app = TestApp::start().await;
    let greeting = app.anonymous().post(&request("initialize", json!({}))).await.json();
    let tools = listed("both").await;
    let descriptions = items(&tools).iter().flat_map(|tool| {
        properties(&tool["inputSchema"]).map(|(_, schema)| schema).chain([tool]).map(|item| &item["description"])
    });
    for text in descriptions.chain([&greeting["result"]["instructions"]]) {
        let text = text.as_str().unwrap().to_lowercase();
        assert!(["$", "http", "ad-free", "do not"].iter().all(|phrase| !text.contains(phrase)), "{text}");
        for sentence in text.split(". ") {
            let words: Vec<_> = sentence.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
            assert!(!IMPERATIVES.contains(&words[0]) && !words.iter().any(|word| BANNED.contains(word)), "{sentence}");
        }
    }
}
