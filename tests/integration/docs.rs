//! What the docs and the deployment files state, held to the code.

use crate::support::{TestApp, assert_has, items};
use itertools::Itertools;
use serde_json::Value;
use shared::{
    routes::FUNCTIONS,
    settings::{Runtime, Settings},
};
use std::{cell::RefCell, collections::BTreeSet, path::Path};

fn file(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap_or_else(|_| panic!("{path}"))
}

/// Its JSON blocks come in pairs: a call, and a part of its reply.
#[tokio::test(start_paused = true)]
async fn the_manuals_examples_are_true() {
    let page = file("docs/tools.md") + &file("docs/journeys.md");
    let blocks = page
        .split("```json")
        .skip(1)
        .map(|block| serde_json::from_str::<Value>(block.split("```").next().unwrap()).unwrap());
    let examples = blocks.tuples().collect_vec();
    assert_eq!(examples.len(), 7);
    for (call, shown) in examples {
        let app = TestApp::builder().var("MCP_HOTEL_COMPARE", "on").in_process();
        let reply = app.client().call(call["name"].as_str().unwrap(), call["arguments"].clone()).await;
        assert_has(&reply, shown);
    }
}

#[test]
fn example_env_lists_every_variable_and_its_values_are_valid() {
    let example = file("example.env");
    let listed = example
        .lines()
        .filter_map(|line| line.strip_prefix('#')?.split_once('='))
        .filter(|(name, _)| !name.starts_with(' '))
        .collect_vec();
    let read = RefCell::new(BTreeSet::new());
    let lookup = |name: &str| {
        read.borrow_mut().insert(name.to_owned());
        match name {
            "DATABASE_URL" => Some("postgres://127.0.0.1/none".into()),
            "MCP_KEY_MASTER" => Some("A".repeat(43)),
            _ if name.starts_with("GOOGLE_OAUTH") => Some("set".into()),
            _ => listed.iter().find(|(listed, _)| *listed == name).map(|(_, value)| value.to_string()),
        }
    };
    assert!(Settings::from_vars(lookup, Runtime::Process).unwrap().sign_in.is_some());
    let listed: BTreeSet<_> = listed.iter().map(|(name, _)| name.to_string()).collect();
    let unmatched = read.borrow().symmetric_difference(&listed).cloned().collect_vec();
    // The first two are read only for a product that has a host, and the last is Vercel's to set.
    assert_eq!(unmatched, ["SIGNUP_URL_FLIGHTS", "SIGNUP_URL_HOTELS", "VERCEL_PROJECT_PRODUCTION_URL"]);
}

#[test]
fn vercel_json_sends_each_path_to_the_function_that_serves_it() {
    let config: Value = serde_json::from_str(&file("vercel.json")).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let rewrites =
        items(&config["rewrites"]).iter().map(|rewrite| (text(&rewrite["source"]), text(&rewrite["destination"])));
    let served = FUNCTIONS.iter().flat_map(|function| {
        function.paths().into_iter().map(|path| (path.to_owned(), format!("/api/{}", function.name)))
    });
    let served = served.filter(|(path, function)| path != function);
    assert_eq!(config["crons"][0]["path"], "/api/cron/watches");
    assert_eq!(rewrites.sorted().collect_vec(), served.sorted().collect_vec());

    let (manifest, routes_page) = (file("Cargo.toml"), file("docs/configuration.md"));
    for function in &FUNCTIONS {
        let (source, constant) =
            (format!("api/{}.rs", function.name), function.name.rsplit('/').next().unwrap().to_uppercase());
        assert!(
            manifest.contains(&format!("path = \"{source}\""))
                && file(&source).contains(&format!("routes::{constant})")),
            "{source}"
        );
        assert!(routes_page.contains(&format!("`{}`", function.paths()[0])), "{source}");
    }
}

#[test]
fn server_json_has_this_version() {
    let entry: Value = serde_json::from_str(&file("server.json")).unwrap();
    assert_eq!(entry["version"], env!("CARGO_PKG_VERSION"));
    assert!(entry["description"].as_str().unwrap().len() <= 100, "the Registry's limit");
}
