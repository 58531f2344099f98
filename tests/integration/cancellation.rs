//! `notifications/cancelled`: whose calls it stops, and whose it does not.

use crate::support::{
    Client, TestApp,
    flights::{ONE_WAY, scan},
    merged, tool_call,
};
use serde_json::{Value, json};
use simulator::{KEY, Latency};
use std::time::Duration;
use tokio::{join, time::sleep};

/// The searches in a whole call.
const WHOLE: usize = 5;

/// It sends one search every two seconds.
fn slow_app() -> TestApp {
    let app = TestApp::builder().var("MAX_CONCURRENT_SEARCHES", 1).in_process();
    app.upstream.set_latency(Latency::Fixed(Duration::from_secs(2)));
    app
}

fn call(id: Value, destination: &str) -> Value {
    merged(tool_call(ONE_WAY, scan(WHOLE, json!({ "to_airport": destination }))), json!({ "id": id }))
}

pub fn cancellation_of(id: Value) -> Value {
    json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": { "requestId": id } })
}

async fn cancel_after(seconds: u64, caller: &Client<'_>, id: Value) {
    sleep(Duration::from_secs(seconds)).await;
    let response = caller.post(&cancellation_of(id)).await;
    assert_eq!((response.status, response.text.as_str()), (202, ""));
}

#[tokio::test(start_paused = true)]
async fn a_cancelled_call_sends_nothing_more_and_logs_what_it_sent() {
    for extras in [json!({}), json!({ "_meta": { "progressToken": 1 } })] {
        let app = slow_app();
        let (caller, mut message) = (app.client(), call(json!("a"), "FCO"));
        message["params"] = merged(message["params"].clone(), extras);
        let (response, ()) = join!(caller.post(&message), cancel_after(3, &caller, json!("a")));
        assert!(response.text.contains(r#""hub_requests_billed":2"#), "{}", response.text);
        sleep(Duration::from_secs(60)).await;
        assert_eq!((app.upstream.counts().received, app.log().len()), (2, 1));
    }
}

#[tokio::test(start_paused = true)]
async fn only_the_same_caller_with_the_same_id_can_cancel() {
    let app = slow_app();
    let (caller, message) = (app.client(), call(json!(7), "FCO"));
    let strangers = async {
        sleep(Duration::from_secs(1)).await;
        let with_a_second_key = app.client().header("x-booking-key", KEY);
        for stranger in [app.anonymous(), app.with_key("somebody-else"), with_a_second_key] {
            cancel_after(0, &stranger, json!(7)).await;
        }
        for id in [json!(8), json!("7"), json!(null), json!([7])] {
            cancel_after(0, &caller, id).await;
        }
    };
    join!(caller.post(&message), strangers);
    assert_eq!(app.upstream.counts().received, WHOLE);
}

#[tokio::test(start_paused = true)]
async fn callers_on_the_operators_key_are_told_apart_by_address() {
    let builder = TestApp::builder().var("MAX_CONCURRENT_SEARCHES", 1).var("RAPIDAPI_KEY", KEY);
    let app = builder.var("TRUST_PROXY", 1).in_process();
    app.upstream.set_latency(Latency::Fixed(Duration::from_secs(2)));
    let [caller, stranger] = ["192.0.2.1", "192.0.2.2"].map(|address| app.anonymous().header("x-real-ip", address));
    let message = call(json!(7), "FCO");
    join!(caller.post(&message), cancel_after(1, &stranger, json!(7)), cancel_after(3, &caller, json!(7)));
    assert_eq!(app.upstream.counts().received, 2);
}

#[tokio::test(start_paused = true)]
async fn two_calls_with_one_id_both_go_on_and_then_free_it() {
    let app = slow_app();
    let caller = app.client();
    let [rome, athens, madrid] = ["FCO", "ATH", "MAD"].map(|destination| call(json!(7), destination));
    join!(caller.post(&rome), caller.post(&athens), cancel_after(1, &caller, json!(7)));
    assert_eq!(app.take_sent().len(), 2 * WHOLE);

    // One that comes too late is not kept for the next call.
    cancel_after(0, &caller, json!(7)).await;
    join!(caller.post(&madrid), cancel_after(3, &caller, json!(7)));
    assert_eq!(app.take_sent().len(), 2);
}

#[tokio::test(start_paused = true)]
async fn in_a_batch_only_the_named_call_stops() {
    let app = slow_app();
    let (caller, batch) = (app.client(), json!([call(json!(1), "FCO"), call(json!(2), "ATH")]));
    join!(caller.post(&batch), cancel_after(1, &caller, json!(1)));
    let sent = app.take_sent();
    let sent_to = |airport: &str| sent.iter().filter(|body| body["to_airport"] == airport).count();
    assert!(sent_to("FCO") <= 1);
    assert_eq!(sent_to("ATH"), WHOLE);
}
