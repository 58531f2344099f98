//! Pages, prompts, the view's resource, the server card and metrics.

use crate::support::{
    TestApp, assert_has,
    flights::{one_day, scan},
    items,
};
use serde_json::json;

const PAGES: [&str; 4] = ["/", "/privacy", "/terms", "/support"];

#[tokio::test]
async fn pages_are_worded_for_their_product() {
    for (product, own, other) in [("flights", "flight fares", "hotel"), ("hotels", "hotel prices", "flight")] {
        let app = TestApp::builder()
            .var("MCP_PRODUCTS", product)
            .var("CONTACT_EMAIL", "help@example.com\"><b>")
            .start()
            .await;
        for path in PAGES {
            let page = app.anonymous().get(path).await;
            assert_eq!((page.status, page.header("content-type")), (200, "text/html; charset=utf-8"));
            assert!(page.header("content-security-policy").contains("frame-ancestors 'none'"));
            assert!(page.text.contains("not affiliated") && !page.text.contains("<b>"), "{path}");
            assert!(!page.text.replace("FlightPowers", "").to_lowercase().contains(other), "{product} {path}");
            assert_eq!(page.text.contains("help@example.com"), path != "/");
        }
        let home = app.anonymous().get("/").await.text;
        let set_up = format!("claude mcp add --transport http farescout-{product} {}/mcp --header", app.url);
        assert!([own, "no ads", &set_up, "href=\"/health\""].iter().all(|phrase| home.contains(phrase)), "{home}");
    }
}

#[tokio::test]
async fn prompts_follow_the_product_and_keep_values_as_text() {
    for (product, count) in [("flights", 7), ("hotels", 3), ("both", 11)] {
        let app = TestApp::builder().var("MCP_PRODUCTS", product).in_process();
        let listed = app.anonymous().rpc("prompts/list", json!({})).await;
        let prompts = items(&listed["result"]["prompts"]);
        assert_eq!(prompts.len(), count);
        for prompt in prompts {
            let names = items(&prompt["arguments"]).iter().map(|argument| argument["name"].as_str().unwrap());
            let arguments: serde_json::Map<_, _> =
                names.map(|name| (name.into(), format!("<{name} {{when}}>").into())).collect();
            let got =
                app.anonymous().rpc("prompts/get", json!({ "name": prompt["name"], "arguments": arguments })).await;
            let text = got["result"]["messages"][0]["content"]["text"].as_str().unwrap();
            assert!(arguments.values().all(|value| text.contains(value.as_str().unwrap())), "{text}");
            let bare = app.anonymous().rpc("prompts/get", json!({ "name": prompt["name"] })).await;
            assert_eq!(bare["error"]["code"], -32602);
        }
    }
}

#[tokio::test]
async fn the_view_is_declared_and_names_no_domain_that_a_url_could_contradict() {
    let app = TestApp::builder().var("MCP_PUBLIC_URL", "https://example.com/mcp").in_process();
    let client = app.anonymous().header("host", "example.com").at("/mcp/?rapidapi_key=ignored");
    let tools = client.rpc("tools/list", json!({})).await;
    let uri = &tools["result"]["tools"][0]["_meta"]["ui"]["resourceUri"];
    assert!(items(&tools["result"]["tools"]).iter().all(|tool| tool["_meta"]["ui"]["resourceUri"] == *uri));

    let greeting = client.rpc("initialize", json!({})).await;
    assert_eq!(greeting["result"]["capabilities"]["extensions"], json!({ "io.modelcontextprotocol/ui": {} }));
    let view = json!([{ "uri": uri, "mimeType": "text/html;profile=mcp-app" }]);
    assert_has(&client.rpc("resources/list", json!({})).await["result"]["resources"], view.clone());
    let read = client.rpc("resources/read", json!({ "uri": uri })).await;
    assert_has(&read["result"]["contents"], view);
    assert_eq!(read["result"]["contents"][0]["_meta"]["ui"].get("domain"), None);
}

#[tokio::test]
async fn the_server_card_is_the_live_registry() {
    for product in ["flights", "hotels"] {
        let app = TestApp::builder().var("MCP_PRODUCTS", product).start().await;
        let response = app.anonymous().get("/.well-known/mcp/server-card.json").await;
        assert_eq!(
            (response.header("cache-control"), response.header("access-control-allow-origin")),
            ("public, max-age=3600", "*")
        );
        let card = response.json();
        for kind in ["tools", "prompts", "resources"] {
            assert_eq!(card[kind], app.anonymous().rpc(&format!("{kind}/list"), json!({})).await["result"][kind]);
        }
        assert_eq!(card["transport"]["endpoint"], format!("{}/mcp", app.url));
    }
}

#[tokio::test]
async fn metrics_count_calls_by_the_hour() {
    let app = TestApp::start().await;
    app.one_way(scan(5, json!({ "max_searches": 3, "limit": 2 }))).await;
    app.anonymous().call("search_oneway_flights", one_day(json!({}))).await;
    let totals = json!({ "tool_calls": 2, "upstream_calls": 3, "results_returned": 2, "truncated_calls": 1, "unauthenticated_calls": 1 });
    assert_has(
        &app.anonymous().get("/metrics").await.json(),
        json!({ "totals": totals, "upstream_calls_per_tool_call": 1.5, "durable_counters": false }),
    );
    let buckets = json!([{ "hour": "2027010411", "tool_calls": 0 }, { "hour": "2027010412", "tool_calls": 2, "upstream_calls": 3 }]);
    assert_has(&app.anonymous().get("/metrics/calls?hours=2").await.json(), json!({ "buckets": buckets }));
    for (hours, status) in [("840", 200), ("841", 400), ("0", 400), ("x", 400)] {
        assert_eq!(app.anonymous().get(&format!("/metrics/calls?hours={hours}")).await.status, status);
    }
}

#[tokio::test]
async fn metrics_are_private_unless_the_server_is_local() {
    let public = || TestApp::builder().var("MCP_PUBLIC_URL", "https://example.com/mcp");
    let (without_token, with_token) = (public().in_process(), public().var("METRICS_TOKEN", "right").in_process());
    for (app, sent, status) in
        [(&without_token, "", 401), (&with_token, "", 401), (&with_token, "wrong", 401), (&with_token, "right", 200)]
    {
        for path in ["/metrics", "/metrics/calls"] {
            assert_eq!(app.anonymous().header("x-metrics-token", sent).get(path).await.status, status);
        }
    }
}
