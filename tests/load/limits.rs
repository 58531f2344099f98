//! Each stated limit works at its value and refuses just past it. `scripts/load` names the tests of the others.

use crate::support::{
    TODAY, TestApp,
    flights::{NINE_ORIGINS, ONE_WAY, ROUND_TRIP, THIRTY_AIRPORTS, answer, days, fare, one_day},
    merged,
    oauth::{OAuthClient, REDIRECT_URI},
    request,
};
use serde_json::{Value, json};
use shared::schedule::add_days;
use simulator::{Fault, KEY, Rule};

fn stay(days_ahead: i64, changes: Value) -> Value {
    let [checkin, checkout] = [0, 2].map(|nights| add_days(TODAY, days_ahead + nights));
    merged(json!({ "destination": "Rome", "checkin_date": checkin, "checkout_date": checkout }), changes)
}

#[tokio::test]
async fn arguments_work_at_their_limit_and_cost_nothing_past_it() {
    type Question = fn(usize) -> Value;
    let cases: [(&str, usize, Question, &str); 7] = [
        (ONE_WAY, 50, |most| one_day(json!({ "limit": most })), "50"),
        (ONE_WAY, 300, |most| one_day(json!({ "max_searches": most })), "300"),
        (ONE_WAY, 330, |most| one_day(json!({ "departure_date": add_days(TODAY, most as i64) })), "2027-11-30"),
        (ROUND_TRIP, 31, |most| one_day(json!({ "nights": format!("1-{most}"), "max_searches": 1 })), "31"),
        ("search_hotels", 200, |most| stay(30, json!({ "destination": "x".repeat(most) })), "200"),
        ("search_hotels", 499, |most| stay(most as i64, json!({})), "2028-05-17"),
        // Each day adds 30 × 9 × 31 combinations.
        (ROUND_TRIP, 119, grid_of, "1000000"),
    ];
    let app = TestApp::start().await;
    for (tool, most, question, stated) in cases {
        let reply = app.client().call(tool, question(most)).await;
        assert!(!reply.is_error && reply.used() > 0, "{most}: {}", reply.warnings());
        let reply = app.client().call(tool, question(most + 1)).await;
        assert!(reply["invalid_arguments"].is_array() && reply.used() == 0, "past {most}: {}", reply.warnings());
        reply.assert_says(&[stated]);
    }
}

fn grid_of(day_count: usize) -> Value {
    let grid =
        json!({ "from_airport": NINE_ORIGINS, "to_airport": THIRTY_AIRPORTS, "nights": "1-31", "max_searches": 1 });
    days(day_count, grid)
}

#[tokio::test]
async fn a_body_may_hold_2000_values() {
    let app = TestApp::start().await;
    for (values, status) in [(2000, 200), (2001, 400)] {
        // The message, its four fields and the list are six.
        let ping = request("ping", json!({ "padding": vec![0; values - 6] }));
        assert_eq!(app.anonymous().post(&ping).await.status, status);
    }
}

#[tokio::test]
async fn an_upstream_answer_may_be_2_mb() {
    let app = TestApp::start().await;
    let Fault::Canned { status, headers, body } = answer(&[fare(500, 8, 0)]) else { unreachable!() };
    for (bytes, outcome) in [(2 * 1024 * 1024, "ok"), (2 * 1024 * 1024 + 1, "degraded")] {
        let body = " ".repeat(bytes - body.len()) + &body;
        app.upstream.clear_rules();
        app.upstream.add_rule(Rule::new(Fault::Canned { status, headers: headers.clone(), body }));
        assert_eq!(app.one_way(one_day(json!({}))).await.status(), outcome);
    }
}

#[tokio::test]
async fn a_metadata_document_may_be_64_kb() {
    let app = TestApp::builder().sign_in().start().await;
    app.web.resolve_to(&["93.184.216.34"]);
    for (bytes, status) in [(64 * 1024, 302), (64 * 1024 + 1, 400)] {
        let id = json!(format!("https://client.example/{bytes}.json"));
        let document = json!({ "client_id": id, "redirect_uris": [REDIRECT_URI] }).to_string();
        app.web.answer(200, "no-store", " ".repeat(bytes - document.len()) + &document);
        let client = OAuthClient { http: app.anonymous(), id };
        assert_eq!(client.ask(&mut app.browser(), json!({})).await.status, status);
    }
}

#[tokio::test]
async fn an_address_has_sixty_probes_and_an_account_ten_reveals() {
    let app = TestApp::builder().sign_in().start().await;
    let mut browser = app.signed_in("traveller@example.com").await;
    browser.save_key(KEY).await;
    browser.get("/connect").await;
    for count in 1..=11 {
        assert_eq!(browser.post("/connect/reveal", json!({})).await.status, if count <= 10 { 303 } else { 429 });
    }
    for count in 1..=61 {
        assert_eq!(app.anonymous().get("/health?probe=x").await.status, if count <= 60 { 200 } else { 429 });
    }
}
