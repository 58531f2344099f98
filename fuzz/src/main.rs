//! Fuzzes our own parsers. `PARSER` chooses which; `scripts/fuzz` runs each in turn.
#![no_main]

use async_trait::async_trait;
use axum::{
    body::{Body, Bytes},
    http::{HeaderMap, HeaderValue, Request, Response},
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::{Value, json};
use shared::{
    App,
    clock::Clock,
    credentials::Presented,
    oauth::is_acceptable_redirect,
    places,
    settings::{Runtime, Settings},
    upstream::{Listing, Wire, WireError, flights},
};
use std::sync::{Arc, LazyLock};
use tower::ServiceExt;

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("PARSER names what to fuzz"));

const TOOLS: [&str; 9] = [
    "search_oneway_flights",
    "search_roundtrip_flights",
    "find_destinations",
    "search_multi_city",
    "search_hotels",
    "find_hotel_by_name",
    "compare_hotel_rates",
    "search_airbnb",
    "search_trips",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    match PARSER.as_str() {
        "envelope" => drop(post(data.to_vec(), b"[]")),
        "arguments" => arguments(&text),
        "places" => place_names(&text),
        "credentials" => credentials(&text),
        "rows" => rows(data),
        "times" => {
            flights::stated_time(&text, jiff::civil::date(2027, 12, 31));
            flights::duration_seconds(&text);
        }
        "links" => link(data),
        "redirects" => redirect(&text),
        other => panic!("no parser is called {other}"),
    }
});

/// An upstream that gives these bytes to every request. Nothing leaves the process.
struct Canned(Bytes);

#[async_trait]
impl Wire for Canned {
    async fn send(&self, _: Request<Bytes>) -> Result<Response<Body>, WireError> {
        Ok(Response::builder().header("x-search-status", "ok").body(self.0.clone().into()).unwrap())
    }
}

/// The whole server, in process and on paused time. The fuzzer aborts on any panic, caught or not.
fn post(body: Vec<u8>, upstream_answer: &[u8]) -> Value {
    let vars = |name: &str| match name {
        "MCP_AIRBNB" | "MCP_HOTEL_COMPARE" => Some("on".into()),
        _ => name.ends_with("_BASE_URL").then(|| "http://127.0.0.1".into()),
    };
    let clock = Clock::from_fn(|| "2027-01-04T12:00Z".parse().unwrap());
    let wire = Arc::new(Canned(Bytes::copy_from_slice(upstream_answer)));
    tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap().block_on(async {
        let app = App::new(Settings::from_vars(vars, Runtime::Process).unwrap(), clock, wire);
        let request = Request::post("/mcp").header("x-rapidapi-key", "a-key").body(Body::from(body)).unwrap();
        let response = shared::routes::MCP.router(&app).oneshot(request).await.unwrap();
        assert!(!response.status().is_server_error());
        let body = axum::body::to_bytes(response.into_body(), usize::MAX).await.unwrap();
        if body.is_empty() { Value::Null } else { serde_json::from_slice(&body).unwrap() }
    })
}

fn call(tool: &str, arguments: &Value, upstream_answer: &[u8]) -> Value {
    let message = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": tool, "arguments": arguments } });
    let reply = post(message.to_string().into(), upstream_answer)["result"]["structuredContent"].take();
    assert!(reply["results"].is_array(), "{reply}");
    reply
}

fn usual_arguments(tool: &str) -> Value {
    let dates = ["2027-03-01", "2027-03-04"];
    match tool {
        "search_oneway_flights" => {
            json!({ "from_airport": "JFK", "to_airport": "LHR", "departure_date_from": dates[0], "departure_date_to": "2027-03-20" })
        }
        "search_roundtrip_flights" | "search_trips" => {
            json!({ "from_airport": "JFK", "to_airport": "LHR", "departure_date": dates[0], "nights": 3 })
        }
        "find_destinations" => {
            json!({ "from_airport": "JFK", "destinations": "Italy", "departure_date": dates[0], "nights": 3 })
        }
        "search_multi_city" => json!({ "legs": [
            { "from_airport": "JFK", "to_airport": "LHR", "departure_date": dates[0] },
            { "from_airport": "LHR", "to_airport": "FCO", "nights_before": [2, 3] },
        ] }),
        "find_hotel_by_name" => json!({ "hotel_name": "Inn", "checkin_dates": dates, "nights": 3 }),
        _ => json!({ "destination": "Rome", "checkin_date": dates[0], "checkout_date": dates[1] }),
    }
}

/// A tool's name, then lines of `name=value` that are put over its usual arguments.
fn arguments(text: &str) {
    let Some(tool) = TOOLS.into_iter().find(|tool| text.starts_with(tool)) else { return };
    let mut arguments = usual_arguments(tool);
    for (name, value) in text.lines().filter_map(|line| line.split_once('=')) {
        arguments[name] = serde_json::from_str(value).unwrap_or_else(|_| value.into());
    }
    let reply = call(tool, &arguments, b"{}");
    if let Some(rest) = reply["search_coverage"].get("continue_with") {
        let again = call(tool, rest, b"{}");
        assert!(again["invalid_arguments"].is_null(), "{rest} from {arguments}: {again}");
    }
}

fn rows(answer: &[u8]) {
    for tool in TOOLS {
        call(tool, &usual_arguments(tool), answer);
    }
}

/// The bytes are tried as a link, and as the message inside one, which the fuzzer can mutate with more effect.
fn link(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let wrapped = format!("?tfs={}", BASE64_URL_SAFE_NO_PAD.encode(data));
    for link in [&*text, &wrapped] {
        for leg in flights::flights_in(link).unwrap_or_default() {
            assert!(!leg.is_empty());
            assert!(!flights::airline_names("", &leg).is_empty());
            drop(flights::airline_names(&text, &leg));
        }
    }
    drop(flights::airline_names(&text, &[]));
}

fn place_names(text: &str) {
    for place in places::resolve(text).unwrap_or_default() {
        assert_eq!(places::resolve(&place.argument()).unwrap()[0].airports, place.airports);
    }
}

fn credentials(text: &str) {
    let (query, header) = text.split_once('\n').unwrap_or((text, ""));
    let headers =
        HeaderMap::from_iter(HeaderValue::from_str(header).map(|value| ("authorization".parse().unwrap(), value)));
    let presented = Presented::new(&headers, Some(query));
    for found in [presented.key(), presented.key_for(Listing::Airbnb)].into_iter().flatten() {
        assert!(
            ["fpk_", "fpo_", "fpr_"].iter().all(|ours| !found.key.expose().starts_with(ours)) && !presented.is_empty()
        );
    }
    drop((presented.access_token(), presented.connect_token()));
}

fn redirect(uri: &str) {
    if is_acceptable_redirect(uri) {
        assert!(HeaderValue::from_str(uri).is_ok() && !uri.contains('#'));
        assert!(["javascript:", "data:", "file:"].iter().all(|scheme| !uri.to_lowercase().starts_with(scheme)));
    }
}
