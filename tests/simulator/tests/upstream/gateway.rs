use crate::{read, send, simulator};
use axum::{body::to_bytes, response::Response};
use farescout_simulator::{Counts, Endpoint, Fault, KEY, Latency, Listing, Plan, Rule, Simulator};
use futures_util::future::join_all;
use serde_json::json;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Instant, sleep, timeout};

const PATH: &str = "/api/google_flights/roundtrip/v1";

async fn search(upstream: &Simulator, key: &str) -> Response {
    let trip = json!({"from_airport": "BER", "to_airport": "LIS", "departure_date": "2027-03-05", "return_date": "2027-03-09"});
    send(upstream, key, Listing::Flights, PATH, &trip).await
}

#[tokio::test]
async fn keys_and_quotas_decide_what_is_forwarded() {
    let upstream = simulator();
    upstream.subscribe("hotels", Listing::Booking, Plan::roomy());
    upstream.add_key("free", Plan::hard(1));
    upstream.add_key("paid", Plan::soft(5).used(5));
    for (key, status) in [("wrong", 401), ("hotels", 403), ("free", 200), ("free", 429)] {
        assert_eq!(search(&upstream, key).await.status(), status, "{key}");
    }
    assert_eq!(search(&upstream, "paid").await.headers()["x-ratelimit-requests-remaining"], "-1");
    let expected = Counts { received: 5, refused: 3, forwarded: 2, billed: 2, in_flight: 0, peak_in_flight: 1 };
    assert_eq!(upstream.counts(), expected);
}

#[tokio::test(start_paused = true)]
async fn the_minute_limit_slides() {
    let upstream = simulator();
    upstream.add_key(KEY, Plan::roomy().per_minute(2));
    for (seconds_later, status) in [(0, 200), (30, 200), (29, 429), (1, 200), (1, 429)] {
        sleep(Duration::from_secs(seconds_later)).await;
        assert_eq!(search(&upstream, KEY).await.status(), status);
    }
}

#[tokio::test(start_paused = true)]
async fn rules_apply_in_turn_and_a_sender_who_leaves_still_pays() {
    let upstream = simulator();
    upstream.add_rule(Rule::new(Fault::Garbage).on(Endpoint::Calendar));
    for fault in [Fault::Hang, Fault::Unavailable { retry: Some(false) }, Fault::Degraded, Fault::RateLimited] {
        upstream.add_rule(Rule::new(fault).with("to_airport", "LIS").times(1));
    }
    assert!(timeout(Duration::from_secs(600), search(&upstream, KEY)).await.is_err());
    assert_eq!(read(search(&upstream, KEY).await).await.body["retry"], false);
    assert_eq!(search(&upstream, KEY).await.headers()["x-search-status"], "degraded");
    assert_eq!(search(&upstream, KEY).await.status(), 429);
    assert_eq!(search(&upstream, KEY).await.headers()["x-ratelimit-requests-remaining"], "999997");
    let expected = Counts { received: 5, refused: 1, forwarded: 4, billed: 3, in_flight: 0, peak_in_flight: 1 };
    assert_eq!(upstream.counts(), expected);
}

#[tokio::test(start_paused = true)]
async fn a_body_can_drip_or_swell() {
    let upstream = simulator();
    upstream.add_rule(Rule::new(Fault::Drip(Duration::from_secs(1))).times(1));
    upstream.add_rule(Rule::new(Fault::Oversized(1_000_000)));
    let (dripping, start) = (search(&upstream, KEY).await, Instant::now());
    assert_eq!(upstream.counts().in_flight, 1);
    let body = to_bytes(dripping.into_body(), usize::MAX).await.unwrap();
    assert_eq!(start.elapsed().as_secs(), body.len() as u64);
    assert!(to_bytes(search(&upstream, KEY).await.into_body(), 999_999).await.is_err());
}

/// The vendor's server sends one search alone, then 30 at once, then two a second.
#[tokio::test(start_paused = true)]
async fn published_latency_reproduces_the_vendors_93_searches_in_36_seconds() {
    let upstream = &simulator();
    upstream.set_latency(Latency::Published);
    let start = Instant::now();
    search(upstream, KEY).await;
    join_all((1..=92u64).map(|turn| async move {
        sleep(Duration::from_millis(500 * turn.saturating_sub(30))).await;
        search(upstream, KEY).await
    }))
    .await;
    assert!((35..=38).contains(&start.elapsed().as_secs()), "{:?}", start.elapsed());
}

#[tokio::test]
async fn over_tcp_the_host_is_required_and_a_reset_sends_nothing() {
    let upstream = simulator();
    upstream.add_rule(Rule::new(Fault::Reset));
    let url = upstream.listen().await;
    let exchange = async |host: &str| {
        let mut stream = tokio::net::TcpStream::connect(url.trim_start_matches("http://")).await.unwrap();
        let request = format!("POST {PATH} HTTP/1.0\r\nx-rapidapi-key: {KEY}\r\nx-rapidapi-host: {host}\r\n\r\n");
        stream.write_all(request.as_bytes()).await.unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).await.ok();
        answer
    };
    assert!(exchange("").await.starts_with("HTTP/1.0 400"));
    assert_eq!(exchange(Listing::Flights.host()).await, "");
}
