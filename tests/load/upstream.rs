//! A crowd on an upstream that misbehaves.

use crate::{
    instance::{Instance, Outcomes, search},
    support::{TestApp, flights::answer},
};
use serde_json::json;
use simulator::{Fault, Rule};
use std::time::Duration;

const TWO_MB: usize = 2 * 1024 * 1024;
/// The simulator pads in steps.
const NEARLY_TWO_MB: Fault = Fault::Oversized(TWO_MB - 128 * 1024);

#[tokio::test]
async fn rows_that_were_paid_for_outlive_every_fault_beside_them() {
    let faults = [
        ("SFO", Fault::Hang),
        ("BOS", Fault::Drip(Duration::from_millis(200))),
        ("LAX", Fault::Reset),
        ("ORD", Fault::Garbage),
        ("MIA", Fault::WrongShape),
        ("SEA", Fault::Oversized(50 * TWO_MB)),
    ];
    let hasty = TestApp::builder().var("FANOUT_DEADLINE_SECONDS", 10).var("REQUEST_TIMEOUT_SECONDS", 10);
    let server = Instance::start(hasty).await;
    for (airport, fault) in &faults {
        server.upstream.add_rule(Rule::new(fault.clone()).with("to_airport", *airport));
    }
    let call = |caller: usize| search(1, json!({ "to_airport": ["JFK", faults[caller % faults.len()].0] }));
    let outcomes = server.crowd((0..150).map(|caller| (caller, call(caller)))).await;
    outcomes.assert_only(&["partial"]);
    server.assert_books_balance(&outcomes);
    server.finish("150 keys, one good search and one fault each", outcomes).await;
}

async fn every_answer_is(label: &str, fault: Fault, callers: usize, days: i64) -> Outcomes {
    let server = Instance::start(TestApp::builder()).await;
    server.upstream.add_rule(Rule::new(fault).after(Duration::from_millis(500)));
    let outcomes = server.crowd((0..callers).map(|caller| (caller, search(days, json!({}))))).await;
    server.assert_books_balance(&outcomes);
    server.finish(label, &outcomes).await;
    outcomes
}

#[tokio::test]
async fn three_hundred_answers_of_nearly_2_mb_at_once_are_all_read() {
    every_answer_is("300 keys, one 2 MB answer each", NEARLY_TWO_MB, 300, 1).await.assert_only(&["ok"]);
}

#[tokio::test]
async fn wide_calls_cannot_pile_up_answers_of_nearly_2_mb() {
    let outcomes = every_answer_is("500 keys, thirty 2 MB answers each", NEARLY_TWO_MB, 500, 30).await;
    assert!(outcomes.count("ok") + outcomes.count("partial") > 0, "{outcomes}");
}

#[tokio::test]
async fn endless_answers_are_cut_off() {
    let outcomes = every_answer_is("500 keys, 100 MB answers", Fault::Oversized(50 * TWO_MB), 500, 1).await;
    outcomes.assert_only(&["degraded", "503"]);
}

#[tokio::test]
async fn tiny_rows_cannot_swell_in_memory() {
    let rows = vec![json!({ "buy_link": "x" }); 100_000];
    every_answer_is("2 keys, 100,000 rows an answer", answer(&rows), 2, 30).await.assert_only(&["partial"]);
}
