//! HTTP around the protocol: methods, `Accept`, progress streams, CORS, hosts and sizes.

use crate::support::{
    TestApp, assert_has,
    flights::{ONE_WAY, one_day, scan},
    request, tool_call,
};
use futures_util::StreamExt;
use serde_json::{Value, json};
use simulator::Latency;
use std::time::Duration;
use tokio::time::{Instant, sleep};

fn with_progress(token: Value, arguments: Value) -> Value {
    request("tools/call", json!({ "name": ONE_WAY, "arguments": arguments, "_meta": { "progressToken": token } }))
}

#[tokio::test]
async fn only_post_does_work() {
    let app = TestApp::start().await;
    for method in ["GET", "DELETE", "PUT"] {
        assert_eq!(app.client().send(method, "/mcp", "").await.status, 405, "{method}");
    }
    assert_eq!(app.client().at("/mcp/").call(ONE_WAY, one_day(json!({}))).await.status(), "ok");
}

#[tokio::test]
async fn any_accept_gets_json() {
    let app = TestApp::start().await;
    for accept in ["*/*", "application/json", "text/event-stream", "text/html", ""] {
        let reply = app.client().header("accept", accept).call(ONE_WAY, one_day(json!({}))).await;
        assert_eq!(reply.status(), "ok", "{accept}");
    }
    let json_only = app.client().header("accept", "application/json");
    let response = json_only.post(&with_progress(json!(1), one_day(json!({})))).await;
    assert_eq!(response.json()["result"]["isError"], false);
}

#[tokio::test]
async fn progress_rises_and_the_response_ends_the_stream() {
    let app = TestApp::start().await;
    for token in [json!(0), json!("0")] {
        let call = async {
            let response = app.client().post(&with_progress(token.clone(), scan(5, json!({})))).await;
            assert_eq!(response.header("x-accel-buffering"), "no");
            assert!(!response.text.lines().any(|line| line.starts_with("id:")), "ids invite clients to resume");
            let mut events = response.events();
            let last = events.pop().unwrap();
            let step = |done| {
                let params = json!({ "progressToken": token, "progress": done, "total": 5 });
                json!({ "method": "notifications/progress", "params": params })
            };
            assert_has(&events.into(), (1..=5).map(step).collect());
            last
        };
        assert_eq!(app.audited(ONE_WAY, call).await.status(), "ok");
    }
}

#[tokio::test(start_paused = true)]
async fn a_slow_stream_is_kept_alive_and_reports_as_it_goes() {
    let app = TestApp::builder().var("MAX_CONCURRENT_SEARCHES", 1).in_process();
    app.upstream.set_latency(Latency::Fixed(Duration::from_secs(7)));
    let (started, message) = (Instant::now(), with_progress(json!(1), scan(3, json!({}))));
    let mut chunks = app.client().open("POST", "/mcp", message.to_string()).await.into_body().into_data_stream();
    assert!(chunks.next().await.unwrap().unwrap().starts_with(b":"));
    while chunks.next().await.unwrap().unwrap().starts_with(b":") {}
    assert_eq!(started.elapsed().as_secs(), 7);
}

#[tokio::test(start_paused = true)]
async fn a_closed_stream_stops_the_spending_and_is_still_logged() {
    let app = TestApp::builder().var("MAX_CONCURRENT_SEARCHES", 2).in_process();
    app.upstream.set_latency(Latency::Fixed(Duration::from_secs(2)));
    let stream = app.client().open("POST", "/mcp", with_progress(json!(1), scan(30, json!({}))).to_string()).await;
    sleep(Duration::from_secs(3)).await;
    drop(stream);
    sleep(Duration::from_secs(100)).await;
    assert_eq!(app.upstream.counts().received, 4);
    assert_has(&app.log().into(), json!([{ "upstream_calls": 4 }]));
}

#[tokio::test]
async fn browsers_may_call_a_public_server_from_any_origin() {
    let app = TestApp::builder().var("MCP_PUBLIC_URL", "https://fares.example").start().await;
    let browser = app.anonymous().header("origin", "https://chat.example");
    let wanted = "authorization,content-type,mcp-protocol-version,mcp-method,mcp-name,x-rapidapi-key";
    let preflight = browser
        .clone()
        .header("access-control-request-method", "POST")
        .header("access-control-request-headers", wanted);
    let preflight = preflight.send("OPTIONS", "/mcp", "").await;
    assert_eq!((preflight.status, preflight.header("access-control-allow-headers")), (200, wanted));
    assert!(preflight.header("access-control-allow-methods").contains("POST"));

    let listed = browser.post(&request("tools/list", json!({}))).await;
    assert_eq!(listed.status, 200);
    assert!(listed.header("access-control-expose-headers").contains("www-authenticate"));
    for response in [preflight, listed, browser.send("POST", "/mcp", "{").await, browser.get("/health").await] {
        assert_eq!(response.header("access-control-allow-origin"), "*");
        assert_eq!(response.header("access-control-allow-credentials"), "");
    }
}

#[tokio::test]
async fn a_local_server_answers_only_to_loopback_names() {
    let app = TestApp::start().await;
    let cases = [
        ("host", "localhost:8000", 200),
        ("origin", "http://localhost:6274", 200),
        ("host", "other.example", 403),
        ("host", "localhost.other.example", 403),
        ("origin", "https://other.example", 403),
        ("origin", "null", 403),
    ];
    for (name, value, status) in cases {
        let response = app.client().header(name, value).post(&tool_call(ONE_WAY, one_day(json!({})))).await;
        assert_eq!((response.status, app.take_sent().len()), (status, usize::from(status == 200)), "{name}: {value}");
    }
}

#[tokio::test]
async fn a_body_may_be_256_kb() {
    let app = TestApp::start().await;
    let ping = request("ping", json!({})).to_string();
    for (bytes, status) in [(256 * 1024, 200), (256 * 1024 + 1, 413)] {
        let response = app.anonymous().send("POST", "/mcp", " ".repeat(bytes - ping.len()) + &ping).await;
        assert_eq!((response.status, &response.json()["jsonrpc"]), (status, &json!("2.0")));
    }
}

#[tokio::test]
async fn health_names_the_endpoint_and_spends_nothing() {
    let app = TestApp::start().await;
    let expected = json!({
        "status": "ok",
        "ads": false,
        "mcp_endpoint": format!("{}/mcp", app.url),
        "server_side_key_configured": false,
    });
    assert_has(&app.anonymous().get("/health").await.json(), expected);
    assert_eq!(app.upstream.counts().received, 0);
}
