//! `/metrics` and `/metrics/calls`.

use super::{Routes, visit::Visit};
use crate::{
    accounts::same_secret,
    metrics::{Bucket, Counts, MOST_HOURS, hour_of},
    tools::COUNTERS,
};
use axum::{
    Json,
    extract::Query,
    http::{HeaderMap, StatusCode},
    routing::get,
};
use jiff::Timestamp;
use secrecy::ExposeSecret;
use serde::Deserialize;
use serde_json::{Map, Value, json};

type Refusal = (StatusCode, Json<Value>);

pub fn routes() -> Routes {
    vec![("/metrics", get(totals)), ("/metrics/calls", get(by_hour))]
}

async fn totals(visit: Visit, headers: HeaderMap) -> Result<Json<Value>, Refusal> {
    let counts = read(&visit, &headers).await?;
    let app = &visit.app;
    let total =
        |name: &str| counts.iter().filter(|(bucket, _)| bucket.counter == name).map(|(_, count)| count).sum::<i64>();
    let calls = total("tool_calls");
    Ok(Json(json!({
        "uptime_seconds": app.started.elapsed().as_secs(),
        "totals": COUNTERS.iter().map(|name| (name.to_string(), total(name).into())).collect::<Map<_, _>>(),
        "upstream_calls_per_tool_call": (calls > 0).then(|| (100 * total("upstream_calls") / calls) as f64 / 100.0),
        "durable_counters": app.metrics.is_durable(),
        "file_sink_enabled": app.settings.log_path.is_some(),
        "config": {
            "service": visit.site.product.service(),
            "public_url": visit.site.url("/mcp"),
            "max_searches_per_tool_call": app.settings.limits.default_budget,
            "max_concurrent_searches": app.settings.limits.concurrency,
            "server_side_key_configured": app.settings.server_key.is_some(),
        },
    })))
}

#[derive(Deserialize)]
struct Window {
    hours: Option<String>,
}

async fn by_hour(visit: Visit, headers: HeaderMap, Query(window): Query<Window>) -> Result<Json<Value>, Refusal> {
    let counts = read(&visit, &headers).await?;
    let hours = match window.hours {
        Some(text) => text.trim().parse().ok(),
        None => Some(24),
    };
    let Some(hours @ 1..=MOST_HOURS) = hours else {
        return Err(refusal(StatusCode::BAD_REQUEST, "bad_request", "hours must be a whole number from 1 to 840."));
    };
    let last = hour_of(visit.app.clock.now());
    let first = last - hours + 1;
    let count = |hour: i64, name: &str| counts.get(&Bucket { hour, counter: name.into() }).copied().unwrap_or(0);
    let total = |name| (first..=last).map(|hour| count(hour, name)).sum::<i64>();
    let mut buckets = Vec::new();
    for hour in first..=last {
        buckets.push(json!({
            "hour": label(hour),
            "tool_calls": count(hour, "tool_calls"),
            "upstream_calls": count(hour, "upstream_calls"),
        }));
    }
    Ok(Json(json!({
        "hours": hours,
        "from": label(first),
        "to": label(last),
        "totals": { "tool_calls": total("tool_calls"), "upstream_calls": total("upstream_calls") },
        "buckets": buckets,
        "durable": visit.app.metrics.is_durable(),
    })))
}

/// "2027010412", in UTC.
fn label(hour: i64) -> String {
    Timestamp::from_second(hour * 3600).unwrap_or_default().strftime("%Y%m%d%H").to_string()
}

async fn read(visit: &Visit, headers: &HeaderMap) -> Result<Counts, Refusal> {
    let sent = headers.get("x-metrics-token").and_then(|token| token.to_str().ok()).unwrap_or_default();
    let settings = &visit.app.settings;
    let is_allowed = match &settings.metrics_token {
        Some(token) => same_secret(token.expose_secret(), sent),
        None => settings.is_local,
    };
    if !is_allowed {
        return Err(refusal(
            StatusCode::UNAUTHORIZED,
            "unauthorized",
            "Set METRICS_TOKEN, and send it as x-metrics-token.",
        ));
    }
    let counts = visit.app.metrics.read(visit.app.clock.now()).await;
    counts.map_err(|_| refusal(StatusCode::SERVICE_UNAVAILABLE, "unavailable", "The database is unavailable."))
}

fn refusal(status: StatusCode, error: &str, message: &str) -> Refusal {
    (status, Json(json!({ "error": error, "message": message })))
}
