//! Tools, instructions and links follow the host.

use crate::{
    hotels::one_stay,
    support::{Client, TestApp, assert_has, items, tool_call},
};
use serde_json::json;

async fn tools(client: &Client<'_>) -> String {
    let listed = client.rpc("tools/list", json!({})).await;
    items(&listed["result"]["tools"]).iter().map(|tool| tool["name"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[tokio::test]
async fn each_host_is_its_own_product() {
    let app = TestApp::builder()
        .var("MCP_PUBLIC_URL", "https://travel.example/mcp")
        .var("MCP_PRODUCTS_BY_HOST", "fly.example=flights, Air.example=flights, stay.example=hotels")
        .var("MCP_PUBLIC_URL_FLIGHTS", "https://air.example/mcp")
        .var("SIGNUP_URL_HOTELS", "https://stay.example/subscribe")
        .var("MCP_AIRBNB", "on")
        .in_process();
    let (flights, hotels) = (
        "search_oneway_flights search_roundtrip_flights find_destinations search_multi_city",
        "search_hotels find_hotel_by_name search_airbnb",
    );
    let both = format!("{flights} {hotels} search_trips");
    let cases = [
        ("FLY.example.:443", flights, "https://fly.example/mcp"),
        ("air.example", flights, "https://air.example/mcp"),
        ("stay.example", hotels, "https://stay.example/mcp"),
        ("preview.example", &both, "https://travel.example/mcp"),
    ];
    for (host, offered, endpoint) in cases {
        let client = app.anonymous().header("host", host).header("x-forwarded-host", "stay.example");
        assert_eq!(tools(&client).await, offered, "{host}");
        assert_eq!(client.get("/health").await.json()["mcp_endpoint"], endpoint);
    }

    let hotel_host = app.anonymous().header("host", "stay.example");
    let greeting = hotel_host.rpc("initialize", json!({})).await.to_string();
    assert!(greeting.contains("search_hotels") && !greeting.to_lowercase().contains("flight"), "{greeting}");
    assert_has(
        &*hotel_host.call("search_hotels", one_stay(json!({}))).await,
        json!({ "signup_url": "https://stay.example/subscribe" }),
    );
    assert_eq!(hotel_host.post(&tool_call("search_oneway_flights", json!({}))).await.json()["error"]["code"], -32602);
    let on_both = app.anonymous().call("search_hotels", one_stay(json!({}))).await;
    assert!(on_both["signup_url"].as_str().unwrap().ends_with("booking-live-api"));
}

#[tokio::test]
async fn optional_tools_are_off_until_asked_for_and_still_fit_16_kb() {
    let builder = || TestApp::builder().var("MCP_PRODUCTS", "hotels");
    assert_eq!(tools(&builder().in_process().anonymous()).await, "search_hotels find_hotel_by_name");
    let app = builder().var("MCP_AIRBNB", "on").var("MCP_HOTEL_COMPARE", "ON").in_process();
    assert_eq!(tools(&app.anonymous()).await, "search_hotels find_hotel_by_name compare_hotel_rates search_airbnb");
    let bytes = app.anonymous().rpc("tools/list", json!({})).await.to_string().len();
    assert!(bytes < 16_000, "{bytes}");
}
