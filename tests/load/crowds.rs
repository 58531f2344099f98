//! Many callers at once on one instance.

use crate::{
    instance::{Instance, Outcomes, distinct_search, search, status},
    support::{
        TestApp, eventually,
        flights::{NINE_ORIGINS, ROUND_TRIP, THIRTY_AIRPORTS},
        items,
    },
};
use futures_util::{StreamExt, future::join_all, stream};
use itertools::Itertools;
use serde_json::{Value, json};
use simulator::{Fault, Latency, Rule};
use std::{
    cell::Cell,
    time::{Duration, Instant},
};

const CALLERS: usize = 500;
const LATENCY: Latency = Latency::Fixed(Duration::from_millis(500));

/// 279 round trips, which are scouted.
fn wide_question() -> Value {
    let mut call = search(31, json!({ "to_airport": "FCO,ATH,LIS", "nights": "5-7", "exhaustive": null }));
    call["params"]["name"] = ROUND_TRIP.into();
    call
}

async fn answer_or_refuse(label: &str, calls: impl IntoIterator<Item = (usize, Value)>) -> Outcomes {
    let server = Instance::start(TestApp::builder()).await;
    server.upstream.set_latency(LATENCY);
    let outcomes = server.crowd(calls).await;
    server.assert_books_balance(&outcomes);
    assert!(server.upstream.counts().peak_in_flight <= 300);
    server.finish(label, &outcomes).await;
    outcomes
}

#[tokio::test]
async fn five_hundred_keys_ask_one_date() {
    let calls = (0..CALLERS).map(|caller| (caller, search(1, json!({}))));
    answer_or_refuse("500 keys, one date", calls).await.assert_only(&["ok", "503"]);
}

#[tokio::test]
async fn five_hundred_keys_scout_279_combinations() {
    let calls = (0..CALLERS).map(|caller| (caller, wide_question()));
    answer_or_refuse("500 keys, 279 combinations", calls).await.assert_only(&["ok", "503"]);
}

#[tokio::test]
async fn five_hundred_keys_scan_a_hundred_dates() {
    let calls = (0..CALLERS).map(|caller| (caller, search(100, json!({}))));
    let outcomes = answer_or_refuse("500 keys, 100 dates scanned", calls).await;
    outcomes.assert_only(&["ok", "503"]);
    assert!(outcomes.truncated > 0, "their answers together would not fit in memory");
}

#[tokio::test]
async fn five_hundred_calls_on_one_key_keep_to_its_minute() {
    for (label, question) in [("one key, one date", search(1, json!({}))), ("one key, 279", wide_question())] {
        let outcomes = answer_or_refuse(label, (0..CALLERS).map(|_| (0, question.clone()))).await;
        assert!((1..=150).contains(&outcomes.used), "{outcomes}");
    }
}

#[tokio::test]
async fn three_times_as_many_callers_as_the_server_holds_wait_their_turn() {
    let calls = (0..3 * CALLERS).map(|caller| (caller, search(1, json!({}))));
    answer_or_refuse("1,500 keys, one date", calls).await.assert_only(&["ok", "503"]);
}

#[tokio::test]
async fn one_callers_hung_searches_do_not_starve_the_others() {
    // With no pacing and no end to the wait, only the sharing of sockets holds this caller back.
    let unpaced = TestApp::builder().var("FLIGHTS_REQUESTS_PER_MINUTE", 0);
    let server = Instance::start(unpaced.var("FANOUT_DEADLINE_SECONDS", 250).var("REQUEST_TIMEOUT_SECONDS", 250)).await;
    server.upstream.add_rule(Rule::new(Fault::Hang).with("to_airport", "SFO"));
    // Until its plan is known, a key has few requests under way.
    server.caller(0).post(&search(1, json!({}))).await;
    let hung =
        server.crowd((0..CALLERS).map(|number| (0, distinct_search(number, 30, json!({ "to_airport": "SFO" })))));
    let others = async {
        eventually(async || server.upstream.counts().in_flight >= 112).await;
        server.crowd((1..=100).map(|caller| (caller, search(5, json!({}))))).await
    };
    let outcomes = tokio::select! {
        ended = hung => panic!("the others waited for the hung searches: {ended}"),
        outcomes = others => outcomes,
    };
    assert_eq!((outcomes.count("ok"), outcomes.used), (100, 500));
    let hung = server.upstream.counts().in_flight;
    assert!(hung <= 150, "{hung}");
    println!("beside {hung} hung searches: {outcomes}");
}

#[tokio::test]
async fn callers_who_leave_are_logged_and_free_their_places() {
    let server = Instance::start(TestApp::builder().var("MAX_CONCURRENT_SEARCHES", 1)).await;
    server.upstream.set_latency(LATENCY);
    let leave = async |caller: usize| {
        let mut call = search(100, json!({}));
        if caller.is_multiple_of(2) {
            call["params"]["_meta"] = json!({ "progressToken": 1 });
        }
        server.caller(caller).post(&call).await
    };
    let callers_heard = || server.upstream.requests().into_iter().map(|sent| sent.key).unique();
    tokio::select! {
        _ = join_all((0..300).map(leave)) => panic!("the calls ended early"),
        () = eventually(async || callers_heard().count() == 300) => {}
    }
    eventually(async || server.log().len() == 300).await;
    let sent = server.upstream.counts().forwarded;
    assert_eq!(server.logged_requests(), sent);
    assert!(sent < 300 * 20, "{sent} of the 30,000 planned were sent");
    server.crowd((300..600).map(|caller| (caller, search(1, json!({}))))).await.assert_only(&["ok"]);
    server.finish("300 callers leave", format!("{sent} requests")).await;
}

#[tokio::test]
async fn a_hundred_thousand_junk_keys_leave_memory_flat() {
    let server = Instance::start(TestApp::builder()).await;
    // Refused keys are forgotten at once. One in five gets past the gateway, to fill the map of those that are kept.
    server.upstream.add_rule(Rule::new(Fault::InvalidKey).with("to_airport", "JFK"));
    server.upstream.add_rule(Rule::new(Fault::Empty).with("to_airport", "SFO"));
    let (refused, accepted) = (search(1, json!({})), search(1, json!({ "to_airport": "SFO" })));
    let call = async |caller: usize| match caller % 5 {
        0 => assert_eq!(status(&server.caller(caller).post(&accepted).await), "empty"),
        _ => server.caller(caller).post(&refused).await.assert_shows(200, "needs_api_key"),
    };
    let mut kilobytes = Vec::new();
    for round in 0..4 {
        stream::iter(round * 25_000..(round + 1) * 25_000).for_each_concurrent(16, call).await;
        let counts = server.upstream.counts();
        assert_eq!((counts.refused, counts.forwarded), (20_000, 5_000));
        server.upstream.clear_record();
        kilobytes.push(server.kilobytes("VmRSS"));
    }
    // Even a bare hash for each key would add more.
    assert!(kilobytes[3] < kilobytes[0] + 2048, "{kilobytes:?}");
    server.finish("100,000 junk keys", format!("KB after each 25,000: {kilobytes:?}")).await;
}

#[tokio::test]
async fn the_calendars_of_ten_thousand_keys_are_kept_in_bounded_memory() {
    const KEYS_A_ROUND: usize = 2_500;
    let server = Instance::start(TestApp::builder()).await;
    let question = wide_question();
    let call = async |caller: usize| assert_eq!(status(&server.caller(caller).post(&question).await), "ok");
    let mut kilobytes = Vec::new();
    for round in 0..4 {
        stream::iter(round * KEYS_A_ROUND..(round + 1) * KEYS_A_ROUND).for_each_concurrent(16, call).await;
        server.upstream.clear_record();
        kilobytes.push(server.kilobytes("VmRSS"));
    }
    // The early rounds may fill the cache. Keeping the last one's prices too, at 8 bytes each, would add over 5 MB.
    assert!(kilobytes[3] < kilobytes[2] + 4096, "{kilobytes:?}");
    server.finish("10,000 keys, 279 combinations", format!("KB after each 2,500: {kilobytes:?}")).await;
}

/// Twenty calls of nearly a million combinations each. The small budget leaves computing as their only real work.
fn batch_of_the_widest_questions() -> Value {
    let grid = json!({
        "from_airport": NINE_ORIGINS, "to_airport": THIRTY_AIRPORTS, "nights": "1-31", "exhaustive": null, "max_searches": 4,
    });
    let mut call = search(119, grid);
    call["params"]["name"] = ROUND_TRIP.into();
    let mut batch = Vec::new();
    for id in 1..=20 {
        call["id"] = id.into();
        batch.push(call.clone());
    }
    batch.into()
}

#[tokio::test]
async fn another_caller_is_answered_beside_two_batches_of_the_widest_questions() {
    let server = Instance::start(TestApp::builder()).await;
    let (batch, batches_ended) = (batch_of_the_widest_questions(), Cell::new(false));
    let batches = async {
        let responses = join_all([0, 1].map(async |caller| server.caller(caller).post(&batch).await)).await;
        batches_ended.set(true);
        responses
    };
    // Asking throughout finds the longest wait, whenever the computing happens.
    let others = async {
        let mut waits = Vec::new();
        while !batches_ended.get() {
            let started = Instant::now();
            assert_eq!(status(&server.caller(2 + waits.len()).post(&search(1, json!({}))).await), "ok");
            waits.push(started.elapsed());
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        waits
    };
    let (responses, waits) = tokio::join!(batches, others);
    for response in responses {
        let answers = response.json();
        assert_eq!(items(&answers).len(), 20);
        for answer in items(&answers) {
            assert!(answer["result"]["structuredContent"]["search_status"].is_string(), "{:.500}", answer.to_string());
        }
    }
    let longest = waits.iter().max().expect("a call beside the batches");
    let summary = format!("{} other calls answered, the slowest in {longest:.2?}", waits.len());
    server.finish("two batches of the 20 widest questions", summary).await;
}

#[tokio::test]
async fn requests_of_tiny_values_cannot_swell_in_memory() {
    let padded = |padding: Value| {
        let mut call = search(1, json!({}));
        call["params"]["_meta"] = json!({ "padding": padding });
        call
    };
    let server = Instance::start(TestApp::builder()).await;
    server.upstream.set_latency(LATENCY);
    let (caller, too_many) = (server.caller(0), padded(json!(vec![0; 120_000])));
    let refusals = join_all((0..100).map(|_| caller.post(&too_many))).await;
    refusals.iter().for_each(|refusal| refusal.assert_shows(400, "2000 JSON values"));

    // Objects take the most room once parsed.
    let heaviest = padded(json!(vec![json!({ "a": { "a": { "a": { "a": { "a": "x".repeat(500) } } } } }); 330]));
    let outcomes = server.crowd((0..CALLERS).map(|caller| (caller, heaviest.clone()))).await;
    outcomes.assert_only(&["ok", "503"]);
    server.finish("500 keys, the heaviest request", outcomes).await;
}
