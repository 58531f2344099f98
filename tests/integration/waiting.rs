//! Pace, the deadline and the instance's bounds, all on paused time.

use crate::support::{
    Reply, TestApp, assert_has,
    flights::{ONE_WAY, days, on_day, one_day, scan},
    merged, tool_call,
};
use futures_util::future::join_all;
use serde_json::json;
use simulator::{Endpoint, Fault, KEY, Latency, Plan, Rule};
use std::time::Duration;
use tokio::time::{Instant, sleep};

const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

async fn timed<T>(work: impl Future<Output = T>) -> (T, u64) {
    let started = Instant::now();
    (work.await, started.elapsed().as_secs())
}

fn retry_after(reply: &Reply) -> Duration {
    seconds(reply["retry_after_seconds"].as_u64().expect("retry_after_seconds"))
}

#[tokio::test(start_paused = true)]
async fn searches_run_thirty_at_a_time_with_no_pacing_inside_the_minutes_allowance() {
    let app = TestApp::in_process();
    app.upstream.set_latency(Latency::Fixed(seconds(2)));
    let (reply, took) = timed(app.one_way(scan(90, json!({})))).await;
    assert_eq!(
        (reply.used(), took, app.upstream.counts().peak_in_flight),
        (90, 8, 30),
        "twelve until the quota is known"
    );
}

#[tokio::test(start_paused = true)]
async fn what_the_minute_cannot_start_is_left_for_after_the_stated_wait() {
    let app = TestApp::builder().var("FLIGHTS_REQUESTS_PER_MINUTE", 20).in_process();
    app.upstream.add_key(KEY, Plan::roomy().per_minute(20));
    let (first, took) = timed(app.one_way(scan(30, json!({})))).await;
    assert_has(&first, json!({ "search_status": "ok", "search_coverage": { "truncated": true } }));
    assert_eq!((first.used(), took), (20, 0));

    sleep(retry_after(&first)).await;
    let rest = app.one_way(first["search_coverage"]["continue_with"].clone()).await;
    assert_eq!((rest.status(), rest.used(), app.upstream.counts().refused), ("ok", 10, 0));
}

#[tokio::test(start_paused = true)]
async fn calls_share_their_keys_minute_and_no_other_keys() {
    let app = TestApp::builder().var("FLIGHTS_REQUESTS_PER_MINUTE", 20).in_process();
    let other_key = "another-key-0123456789abcdef";
    for key in [KEY, other_key] {
        app.upstream.add_key(key, Plan::roomy().per_minute(20));
    }
    app.upstream.set_latency(Latency::Fixed(seconds(1)));
    let clients = [app.client(), app.client(), app.with_key(other_key)];
    let questions = ["JFK", "FCO", "JFK"].map(|to| scan(15, json!({ "to_airport": to })));
    let replies =
        join_all(clients.iter().zip(questions).map(|(client, question)| client.call(ONE_WAY, question))).await;
    assert_eq!((replies[0].used() + replies[1].used(), replies[2].used()), (20, 15));
    assert_eq!(app.upstream.counts().refused, 0);
}

#[tokio::test(start_paused = true)]
async fn a_call_waits_for_a_minute_that_reopens_in_time() {
    let app = TestApp::builder().var("FLIGHTS_REQUESTS_PER_MINUTE", 5).in_process();
    app.upstream.add_key(KEY, Plan::roomy().per_minute(5));
    app.one_way(days(5, json!({}))).await;
    sleep(seconds(50)).await;
    let reply = app.one_way(days(5, json!({}))).await;
    assert_eq!((reply.status(), reply.used(), app.upstream.counts().refused), ("ok", 5, 0));
}

#[tokio::test(start_paused = true)]
async fn a_per_minute_429_is_not_a_spent_plan() {
    let app = TestApp::in_process();
    app.upstream.add_key(KEY, Plan::roomy().per_minute(4));
    for answered in [4, 0] {
        let reply = app.one_way(scan(10, json!({}))).await;
        assert_has(&reply, json!({ "quota_exhausted": null, "needs_api_key": null, "search_status": "partial" }));
        assert_eq!((reply.used(), reply.is_error), (answered, false));
        assert!(retry_after(&reply) <= seconds(61));
        reply.assert_says(&["per-minute"]);
    }
}

#[tokio::test(start_paused = true)]
async fn at_the_deadline_the_rows_in_hand_are_returned() {
    for never_ends in [Fault::Hang, Fault::Drip(seconds(1))] {
        let app = TestApp::in_process();
        app.upstream.add_rule(on_day(2, never_ends));
        let (reply, took) = timed(app.one_way(days(3, json!({})))).await;
        assert_eq!((reply.status(), reply.rows().len(), took), ("partial", 6, 50));
        reply.assert_says(&["2027-03-02", "deadline"]);
        assert_eq!(app.upstream.counts().in_flight, 0);
    }
}

#[tokio::test(start_paused = true)]
async fn only_a_call_with_no_rows_waits_past_the_deadline() {
    for (fault, status, wait) in [(Fault::Delay(seconds(60)), "ok", 60), (Fault::Hang, "degraded", 75)] {
        let app = TestApp::in_process();
        app.upstream.add_rule(Rule::new(fault));
        let (reply, took) = timed(app.one_way(one_day(json!({})))).await;
        assert_eq!((reply.status(), took, reply.used()), (status, wait, 1));
    }
}

#[tokio::test(start_paused = true)]
async fn the_deadline_thins_the_window_and_does_not_lose_its_end() {
    let app = TestApp::builder().var("MAX_CONCURRENT_SEARCHES", 2).in_process();
    app.upstream.set_latency(Latency::Fixed(seconds(6)));
    let reply = app.one_way(scan(33, json!({ "to_airport": "JFK, FCO" }))).await;
    let coverage = json!({ "stopped_early": "deadline", "searched_combinations": 16 });
    assert_has(&reply, json!({ "search_status": "partial", "search_coverage": coverage }));
    let searched = app.take_searched();
    for to in ["JFK", "FCO"] {
        let mut days: Vec<_> = searched.iter().filter(|cell| cell.to == to).map(|cell| cell.day).collect();
        days.sort();
        assert_eq!((days.len(), days[0], days[7]), (8, 1, 33), "{to}");
        assert!(days.windows(2).all(|pair| pair[1] - pair[0] <= 8), "{to}: {days:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_batchs_calls_share_one_deadline() {
    let app = TestApp::in_process();
    app.upstream.add_rule(on_day(2, Fault::Hang));
    let batch = (1..=3).map(|id| merged(tool_call(ONE_WAY, days(2, json!({}))), json!({ "id": id }))).collect();
    let (response, took) = timed(app.client().post(&batch)).await;
    let partial = json!({ "result": { "structuredContent": { "search_status": "partial" } } });
    assert_has(&response.json(), json!([partial, partial, partial]));
    assert_eq!(took, 50);
}

#[tokio::test(start_paused = true)]
async fn a_full_instance_answers_503_before_anything_is_spent() {
    let app = TestApp::builder().var("MAX_HTTP_CONNECTIONS", 4).in_process();
    app.upstream.accept_any_key();
    app.upstream.set_latency(Latency::Fixed(seconds(2)));
    let clients = [1, 2, 3, 4].map(|number| app.with_key(&format!("key-of-caller-{number}")));
    let admitted = join_all(clients.iter().map(|client| client.call(ONE_WAY, days(5, json!({})))));
    let late = async {
        sleep(Duration::from_millis(100)).await;
        app.client().post(&tool_call(ONE_WAY, one_day(json!({})))).await
    };
    let (replies, refused) = tokio::join!(admitted, late);
    assert_eq!(refused.status, 503);
    assert!(refused.header("retry-after").parse::<u32>().is_ok());
    assert!(replies.iter().all(|reply| reply.status() == "ok"));
    let counts = app.upstream.counts();
    assert_eq!((counts.received, counts.peak_in_flight), (20, 4));
    assert_eq!(app.one_way(one_day(json!({}))).await.status(), "ok");
}

fn failed_searches(reply: &Reply) -> bool {
    reply.text.contains("searches_failed")
}

#[tokio::test(start_paused = true)]
async fn a_scan_of_slow_searches_starts_none_that_it_will_drop() {
    for step in [1, 3, 7, 11] {
        let app = TestApp::in_process();
        for number in 1..=93 {
            app.upstream.add_rule(on_day(number, Fault::Delay(seconds(15 + (number as u64 * step) % 16))));
        }
        let reply = app.one_way(scan(93, json!({}))).await;
        assert!(reply.used() >= 24 && !failed_searches(&reply), "{step}: {}", reply.warnings());
        assert_eq!(reply["search_coverage"]["stopped_early"], "deadline");
    }
}

#[tokio::test(start_paused = true)]
async fn one_hung_search_does_not_stop_the_others_from_starting() {
    let app = TestApp::builder().var("MAX_CONCURRENT_SEARCHES", 3).in_process();
    app.upstream.set_latency(Latency::Fixed(seconds(2)));
    app.upstream.add_rule(on_day(1, Fault::Hang));
    let reply = app.one_way(scan(45, json!({ "max_searches": 45 }))).await;
    assert_eq!(reply.used(), 45);
}

#[tokio::test(start_paused = true)]
async fn searches_with_children_are_kept_if_they_answer_within_57_s() {
    let app = TestApp::in_process();
    app.upstream.add_rule(Rule::new(Fault::Delay(seconds(2))).on(Endpoint::Calendar));
    app.upstream.add_rule(Rule::new(Fault::Delay(seconds(45))).on(Endpoint::OneWay).times(2));
    app.upstream.add_rule(Rule::new(Fault::Delay(seconds(56))).on(Endpoint::OneWay));
    let (reply, took) = timed(app.one_way(days(31, json!({ "children": 1 })))).await;
    assert_eq!((failed_searches(&reply), took), (false, 58));
}

/// That the ledger equals the upstream's count is checked on every call.
#[tokio::test(start_paused = true)]
async fn a_calendar_that_is_due_when_its_wave_ends_is_not_entered() {
    let app = TestApp::builder().var("FLIGHTS_REQUESTS_PER_MINUTE", 5).in_process();
    app.one_way(days(5, json!({}))).await;
    // The minute reopens just as half of the next call's deadline has gone.
    sleep(seconds(36)).await;
    let reply = app.one_way(days(31, json!({}))).await;
    assert!(!reply.rows().is_empty());
}
