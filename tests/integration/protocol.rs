//! JSON-RPC in every revision from 2025-03-26 to 2026-07-28.

use crate::support::{
    Client, TestApp, assert_has,
    flights::{ONE_WAY, one_day},
    items, merged, request, tool_call,
};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

const MODERN: &str = "2026-07-28";
const LEGACY: [&str; 3] = ["2025-11-25", "2025-06-18", "2025-03-26"];
const VERSION_KEY: &str = "io.modelcontextprotocol/protocolVersion";

fn modern_request(method: &str, params: Value) -> Value {
    let meta = json!({ VERSION_KEY: MODERN, "io.modelcontextprotocol/clientCapabilities": {} });
    request(method, merged(json!({ "_meta": meta }), params))
}

fn modern_client<'a>(app: &'a TestApp, method: &str) -> Client<'a> {
    app.client().header("mcp-protocol-version", MODERN).header("mcp-method", method)
}

fn modern_search() -> Value {
    modern_request("tools/call", json!({ "name": ONE_WAY, "arguments": one_day(json!({})) }))
}

fn notification() -> Value {
    json!({ "jsonrpc": "2.0", "method": "notifications/initialized" })
}

#[tokio::test]
async fn initialize_agrees_on_a_version_and_opens_no_session() {
    let app = TestApp::start().await;
    let unknown = ["2024-11-05", "2099-01-01"].map(|asked| (asked, "2025-11-25"));
    for (asked, agreed) in LEGACY.map(|version| (version, version)).into_iter().chain(unknown) {
        let response = app.anonymous().post(&request("initialize", json!({ "protocolVersion": asked }))).await;
        let result = &response.json()["result"];
        assert_has(result, json!({ "protocolVersion": agreed, "serverInfo": { "name": "farescout" } }));
        assert_eq!(result["capabilities"]["tools"], json!({}), "listChanged would make clients hold a stream open");
        assert_eq!(response.header("mcp-session-id"), "");
    }
}

#[tokio::test]
async fn every_revision_gets_fares_with_no_handshake() {
    let app = TestApp::start().await;
    let versioned = LEGACY.map(|version| app.client().header("mcp-protocol-version", version));
    for client in versioned.into_iter().chain([app.client(), app.client().header("mcp-session-id", "stale")]) {
        assert_eq!(client.call(ONE_WAY, one_day(json!({}))).await.status(), "ok");
        assert_eq!(client.rpc("ping", json!({})).await["result"], json!({}));
    }
    for name in [ONE_WAY.to_owned(), format!("=?base64?{}?=", BASE64_STANDARD.encode(ONE_WAY))] {
        let call = async {
            let response = modern_client(&app, "tools/call").header("mcp-name", &name).post(&modern_search()).await;
            assert_eq!(response.json()["result"]["resultType"], "complete");
            response.json()
        };
        assert_eq!(app.audited(ONE_WAY, call).await.status(), "ok");
    }
}

#[tokio::test]
async fn modern_lists_say_how_they_may_be_cached() {
    let app = TestApp::start().await;
    for method in ["server/discover", "tools/list", "prompts/list", "resources/list", "resources/templates/list"] {
        let client = modern_client(&app, method).without("x-rapidapi-key");
        let result = &client.post(&modern_request(method, json!({}))).await.json()["result"];
        let meta = json!({ "io.modelcontextprotocol/serverInfo": { "name": "farescout" } });
        assert_has(result, json!({ "resultType": "complete", "cacheScope": "public", "_meta": meta }));
        assert!(result["ttlMs"].is_u64(), "{method}");
        if method == "server/discover" {
            assert_eq!(result["supportedVersions"], json!([MODERN, LEGACY[0], LEGACY[1], LEGACY[2]]));
        }
    }
}

#[tokio::test]
async fn faults_have_the_status_and_code_of_their_revision() {
    let app = TestApp::start().await;
    let (legacy, modern) = (|| app.client(), |method| modern_client(&app, method));
    let list = |params| modern_request("tools/list", params);
    let ping = |changes| merged(request("ping", json!({})), changes);
    let missing = || json!({ "uri": "ui://missing" });
    let cases = [
        (legacy(), json!("ping"), 400, -32600),
        (legacy(), ping(json!({ "jsonrpc": "1.0" })), 400, -32600),
        (legacy(), ping(json!({ "id": null })), 400, -32600),
        (legacy(), ping(json!({ "method": 5 })), 400, -32600),
        (legacy(), request("tools/remove", json!({})), 200, -32601),
        (legacy(), tool_call("book_flight", json!({})), 200, -32602),
        (legacy(), request("prompts/get", json!({ "name": "missing" })), 200, -32602),
        (legacy(), request("resources/read", missing()), 200, -32002),
        (legacy().header("mcp-protocol-version", "2020-01-01"), ping(json!({})), 400, -32022),
        (modern("tools/list"), list(json!({ "_meta": {} })), 400, -32602),
        (modern("tools/list"), list(json!({ "_meta": { VERSION_KEY: MODERN } })), 400, -32602),
        (modern("prompts/list"), list(json!({})), 400, -32020),
        (modern("tools/list").without("mcp-method"), list(json!({})), 400, -32020),
        (modern("tools/list").without("mcp-protocol-version"), list(json!({})), 400, -32020),
        (modern("tools/call"), modern_search(), 400, -32020),
        (modern("tools/call").header("mcp-name", "another_tool"), modern_search(), 400, -32020),
        (modern("ping"), modern_request("ping", json!({})), 404, -32601),
        (modern("subscriptions/listen"), modern_request("subscriptions/listen", json!({})), 404, -32601),
        (
            modern("resources/read").header("mcp-name", "ui://missing"),
            modern_request("resources/read", missing()),
            200,
            -32602,
        ),
    ];
    for (client, message, status, code) in cases {
        let response = client.post(&message).await;
        assert_eq!((response.status, &response.json()["error"]["code"]), (status, &json!(code)), "{message}");
    }
    for body in [&b""[..], b"{\"jsonrpc\":", b"\"\xff\""] {
        let response = app.client().send("POST", "/mcp", body).await;
        assert_eq!((response.status, &response.json()["error"]["code"]), (400, &json!(-32700)));
    }
    assert_eq!(app.upstream.counts().received, 0);
}

#[tokio::test]
async fn an_unknown_version_is_told_the_known_ones() {
    let app = TestApp::start().await;
    let client = modern_client(&app, "tools/list").header("mcp-protocol-version", "2030-01-01");
    let error = &client.rpc("tools/list", json!({ "_meta": { VERSION_KEY: "2030-01-01" } })).await["error"];
    assert_has(error, json!({ "code": -32022, "data": { "requested": "2030-01-01" } }));
    assert!(items(&error["data"]["supported"]).contains(&json!(MODERN)));
}

#[tokio::test]
async fn ids_come_back_as_they_were_sent() {
    let app = TestApp::start().await;
    for id in [json!(0), json!(-1), json!(u64::MAX), json!("7"), json!("")] {
        let response = app.anonymous().post(&merged(request("ping", json!({})), json!({ "id": id }))).await;
        assert_eq!(response.json()["id"], id);
    }
}

#[tokio::test]
async fn notifications_get_202_and_spend_nothing() {
    let app = TestApp::start().await;
    let mut search_with_no_id = tool_call(ONE_WAY, one_day(json!({})));
    search_with_no_id.as_object_mut().unwrap().remove("id");
    for message in [notification(), json!([notification(), notification()]), search_with_no_id] {
        let response = app.client().post(&message).await;
        assert_eq!((response.status, response.text.as_str()), (202, ""));
    }
    assert_eq!(app.upstream.counts().received, 0);
}

#[tokio::test]
async fn a_batch_answers_each_request_by_itself() {
    let app = TestApp::start().await;
    let with_id = |id: &str, message| merged(message, json!({ "id": id }));
    let batch = json!([
        with_id("search", tool_call(ONE_WAY, one_day(json!({})))),
        notification(),
        with_id("unknown", request("tools/remove", json!({}))),
        with_id("initialize", request("initialize", json!({}))),
        42,
    ]);
    let expected = json!([
        { "id": "search", "result": { "structuredContent": { "search_status": "ok" } } },
        { "id": "unknown", "error": { "code": -32601 } },
        { "id": "initialize", "error": { "code": -32600 } },
        { "id": null, "error": { "code": -32600 } },
    ]);
    assert_has(&app.client().post(&batch).await.json(), expected);
    assert_eq!(app.upstream.counts().forwarded, 1);
}

#[tokio::test]
async fn a_batch_holds_one_to_twenty_messages() {
    let app = TestApp::start().await;
    for (length, status) in [(0, 400), (1, 200), (20, 200), (21, 400)] {
        let batch = vec![request("ping", json!({})); length];
        assert_eq!(app.anonymous().post(&batch.into()).await.status, status, "{length}");
    }
}
