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
    let hours = window
        .hours
        .map_or(Some(24), |hours| hours.trim().parse().ok())
        .filter(|hours| (1..=MOST_HOURS).contains(hours));
    let hours = hours.ok_or_else(|| {
        refusal(StatusCode::BAD_REQUEST, "bad_request", "hours must be a whole number from 1 to 840.")
    })?;
    let last = hour_of(visit.app.clock.now());
    let span = last - hours + 1..=last;
    let label = |hour: i64| Timestamp::from_second(hour * 3600).unwrap_or_default().strftime("%Y%m%d%H").to_string();
    let count = |hour: i64, name: &str| counts.get(&Bucket { hour, counter: name.into() }).copied().unwrap_or(0);
    let total = |name| span.clone().map(|hour| count(hour, name)).sum::<i64>();
    let bucket = |hour| json!({ "hour": label(hour), "tool_calls": count(hour, "tool_calls"), "upstream_calls": count(hour, "upstream_calls") });
    Ok(Json(json!({
        "hours": hours,
        "from": label(*span.start()),
        "to": label(last),
        "totals": { "tool_calls": total("tool_calls"), "upstream_calls": total("upstream_calls") },
        "buckets": span.clone().map(bucket).collect::<Vec<_>>(),
        "durable": visit.app.metrics.is_durable(),
    })))
}

async fn read(visit: &Visit, headers: &HeaderMap) -> Result<Counts, Refusal> {
    let sent = headers.get("x-metrics-token").and_then(|token| token.to_str().ok()).unwrap_or_default();
    let settings = &visit.app.settings;
    if !settings.metrics_token.as_ref().map_or(settings.is_local, |token| same_secret(token.expose_secret(), sent)) {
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
