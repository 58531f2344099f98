use crate::{
    capture::Capture,
    support::{Reply, TestApp, assert_has, merged},
};
use jiff::civil::date;
use serde_json::{Value, json};
use simulator::Rule;

/// `question` is put over the recorded request.
async fn replay(name: &str, tool: &str, question: Value) -> Reply {
    let capture = Capture::load(name);
    let app = TestApp::builder().today(date(2026, 8, 26)).var("MCP_AIRBNB", "on").start().await;
    app.upstream.add_rule(Rule::new(capture.answer()));
    let recorded = if capture.request().is_null() { json!({}) } else { capture.request().clone() };
    app.client().call(tool, merged(recorded, question)).await
}

#[tokio::test]
async fn hotels_keep_their_order_and_lose_their_tracking() {
    let reply = replay("hotel-search-lisbon-usd", "search_hotels", json!({})).await;
    assert_eq!(reply.column("price"), json!([455, 292, 331, 315]));
    assert_eq!(reply.column("price_per_night"), json!([151.67, 97.33, 110.33, 105]));
    assert_has(&reply["cheapest"], json!({ "name": "Madalena by The Beautique Hotels", "currency": "USD" }));
    let query = reply.rows()[0]["link"].as_str().unwrap().split_once('?').unwrap().1;
    let kept = "checkin=2026-11-17&checkout=2026-11-20&group_adults=2&no_rooms=1&group_children=0&highlighted_blocks=";
    assert_eq!(query, format!("{kept}1546257801_425901493_4_0_0"));

    let reply = replay("hotel-search-lisbon-usd", "search_hotels", json!({ "sort_by": "rating" })).await;
    assert_eq!(reply.column("review_score"), json!([9.3, 8.8, 8.7, null]));
}

#[tokio::test]
async fn older_and_trimmed_envelopes_are_read() {
    let reply = replay("hotel-search-lisbon-filters-eur", "search_hotels", json!({})).await;
    assert_has(&reply, json!({ "applied_filters": ["review_score_8", "free_cancellation"], "partial": null }));
    assert_eq!(
        (reply.column("price"), reply.column("currency")),
        (json!([215, 452, 509]), json!(["EUR", "EUR", "EUR"]))
    );

    let question = json!({ "destination": "Lisbon", "checkin_date": "2027-03-05", "nights": 3, "sort_by": "price" });
    let reply = replay("hotel-search-lisbon-with-location", "search_hotels", question).await;
    assert_eq!(reply.column("price"), json!([202, 285, 340]));
}

#[tokio::test]
async fn a_hotel_by_name_shows_its_match() {
    let reply = replay("hotel-by-name-hoxton", "find_hotel_by_name", json!({})).await;
    let row = json!({ "price": 1626, "price_per_night": 542 });
    assert_has(
        &reply,
        json!({ "matched_name": "The Hoxton, Shoreditch", "availability": "available", "results": [row] }),
    );
}

#[tokio::test]
async fn homes_rank_by_total_though_the_upstream_sorts_by_night() {
    let reply = replay("airbnb-search-lisbon", "search_airbnb", json!({ "provider": null })).await;
    assert_eq!(reply.column("price_total"), json!([198, 264, 286, 340]));
    assert_eq!(reply.column("nightly_rate_before_fees"), json!([91, 80, 87.33, 60]));
    assert_eq!(reply.column("price_per_night"), json!([66, 88, 95.33, 113.33]));
    assert_has(&reply["query"], json!({ "destination_matched": "Lisbon", "currency": "EUR" }));
}
