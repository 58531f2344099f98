//! `search_airbnb` and `compare_hotel_rates`.

use crate::{
    hotels::one_stay,
    support::{Builder, Reply, TestApp, assert_has, items},
};
use serde_json::{Value, json};
use simulator::{Endpoint, Fault, KEY, Listing, Plan, Rule};

const COMPARE: &str = "compare_hotel_rates";

pub fn with_every_tool() -> Builder {
    TestApp::builder().var("MCP_AIRBNB", "on").var("MCP_HOTEL_COMPARE", "on")
}

fn app() -> TestApp {
    with_every_tool().var("RAPIDAPI_KEY", KEY).in_process()
}

async fn compare(app: &TestApp, changes: Value) -> Reply {
    app.client().call(COMPARE, one_stay(changes)).await
}

fn homes(rows: Value) -> Rule {
    Rule::new(Fault::json(200, &[], &json!({ "search_status": "ok", "properties": rows }))).on(Endpoint::AirbnbSearch)
}

#[tokio::test(start_paused = true)]
async fn homes_rank_by_total_and_shifted_dates_come_last() {
    let app = app();
    app.upstream.set_shifted_share(0.3);
    let asked = json!({ "limit": 50, "room_types": "entire home/apt, Private Room", "price_max": 900, "pets": 0 });
    let reply = app.client().call("search_airbnb", one_stay(asked)).await;
    let order: Vec<_> = reply
        .rows()
        .iter()
        .map(|row| if row["nights"] == 3 { (false, row["price_total"].as_f64()) } else { (true, None) })
        .collect();
    assert!(order.is_sorted() && !order[0].0 && order[order.len() - 1].0, "{order:?}");
    assert!(reply.rows().iter().all(|row| (row["dates_shifted"] == true) == (row["nights"] != 3)));
    reply.assert_says(&["other dates"]);
    assert_has(
        &app.take_sent()[0],
        json!({ "room_types": ["Entire home/apt", "Private room"], "price_max": 900, "pets": null }),
    );
}

#[tokio::test(start_paused = true)]
async fn figures_count_only_comparable_prices() {
    let app = app();
    let home = |total: Value, nights, currency| json!({ "name": "Home", "price_total": total, "price_string": "$1", "nights": nights, "currency": currency });
    let rows = [
        home(json!(300), 3, "USD"),
        home(json!(100), 2, "USD"),
        home(json!(null), 3, "USD"),
        home(json!(50), 3, "GBP"),
        home(json!(401), 3, "USD"),
    ];
    app.upstream.add_rule(homes(json!(rows)));
    let reply = compare(&app, json!({ "filters": ["gym"] })).await;
    let booking = json!({ "provider": "booking", "search_status": "ok", "rating_scale": 10, "taxes_included": true });
    let airbnb =
        json!({ "count": 2, "cheapest_total": 300, "median_total": 350.5, "rating_scale": 5, "taxes_included": null });
    assert_has(&reply, json!({ "search_status": "ok", "providers": [booking, airbnb], "providers_skipped": [] }));
    let caveats = reply["caveats"].to_string();
    assert!(
        ["out of 5", "taxes", "other dates", "filters applied to Booking.com only"]
            .iter()
            .all(|phrase| caveats.contains(phrase))
    );
    assert!(reply.rows().iter().all(|row| row["provider"].is_string() && row["rating_scale"].is_number()));
    assert_eq!(app.take_sent().iter().filter(|body| body["filters"].is_array()).count(), 1);
}

#[tokio::test(start_paused = true)]
async fn currencies_are_never_mixed() {
    let app = app();
    app.upstream.add_rule(homes(json!([{ "name": "Home", "price_total": 90, "currency": "GBP" }])));
    let reply = compare(&app, json!({})).await;
    assert_has(&reply["providers"], json!([{ "currency": "USD" }, { "currency": "GBP", "cheapest_total": 90 }]));
    assert!(reply["caveats"].to_string().contains("not comparable"));
}

#[tokio::test(start_paused = true)]
async fn a_failed_source_is_named_and_the_other_stands() {
    let app = app();
    app.upstream.add_rule(Rule::new(Fault::Degraded).on(Endpoint::AirbnbSearch));
    let reply = compare(&app, json!({})).await;
    let failed = json!({ "provider": "airbnb", "search_status": "degraded", "count": null, "cheapest_total": null });
    assert_has(&reply, json!({ "search_status": "partial", "providers": [{ "search_status": "ok" }, failed] }));
    assert_eq!(reply.used(), 3, "the retry is counted");
    assert!(compare(&app, json!({ "providers": "airbnb" })).await.is_error);
}

#[tokio::test(start_paused = true)]
async fn each_source_has_its_own_key_and_never_the_operators() {
    let app = app();
    for tool in [COMPARE, "search_airbnb"] {
        assert_eq!(app.anonymous().call(tool, one_stay(json!({}))).await["needs_api_key"], true);
    }
    assert_eq!(app.upstream.counts().received, 0);

    let only_airbnb = "a-key-for-airbnb-alone-0123456789";
    app.upstream.subscribe(only_airbnb, Listing::Airbnb, Plan::roomy());
    let scoped = app.anonymous().at(&format!("/mcp?rapidapi_key_airbnb={only_airbnb}"));
    for (client, reason) in [(scoped, "no_key"), (app.with_key(only_airbnb), "not_subscribed")] {
        let reply = client.call(COMPARE, one_stay(json!({}))).await;
        assert_has(
            &reply,
            json!({ "providers": [{ "provider": "airbnb" }], "providers_skipped": [{ "provider": "booking", "reason": reason }] }),
        );
        assert!(reply["providers_skipped"][0]["subscribe_url"].as_str().unwrap().contains("booking"));
    }
    app.upstream.clear_record();
    let both = app.client().header("x-rapidapi-key-airbnb", only_airbnb).call(COMPARE, one_stay(json!({}))).await;
    assert_eq!(items(&both["providers"]).len(), 2);
    assert!(
        app.upstream.requests().iter().all(|sent| (sent.key == only_airbnb) == (sent.listing == Some(Listing::Airbnb)))
    );
}

#[tokio::test(start_paused = true)]
async fn booking_only_arguments_are_refused_without_booking() {
    let app = app();
    let reply = compare(&app, json!({ "providers": ["Airbnb"], "price_as_seen_from": "de" })).await;
    reply.assert_says(&["price_as_seen_from", "Booking.com only"]);
    assert_eq!((reply.is_error, app.upstream.counts().received), (true, 0));
}
