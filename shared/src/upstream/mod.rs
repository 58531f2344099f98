//! The RapidAPI wire: request bodies go out, typed outcomes come back.

mod bodies;
mod failure;
pub mod flights;
mod key;
mod key_check;
mod loose;
pub mod stays;
mod times;
mod wire;

pub use failure::{Failure, Refusal};
pub use key::{ApiKey, Fingerprint};
pub use key_check::KeyCheck;
pub use wire::{HttpWire, Wire, WireError};

use axum::http::{HeaderMap, Request, StatusCode, header};
use bytes::Bytes;
use serde_json::{Map, Value};
use std::{sync::Arc, time::Duration};

/// One RapidAPI product. Each has its own subscription, quota and rate limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Listing {
    Flights,
    Booking,
    Airbnb,
}

impl Listing {
    pub const ALL: [Self; 3] = [Self::Flights, Self::Booking, Self::Airbnb];

    pub fn id(self) -> &'static str {
        ["flights", "booking", "airbnb"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Google Flights Live API", "Booking Live API", "Airbnb Live API"][self as usize]
    }

    fn slug(self) -> &'static str {
        ["google-flights-live-api", "booking-live-api", "airbnb-live-api"][self as usize]
    }

    pub fn default_host(self) -> String {
        format!("{}.p.rapidapi.com", self.slug())
    }

    pub fn signup_url(self) -> String {
        format!("https://rapidapi.com/mtnrabi/api/{}", self.slug())
    }
}

#[derive(Clone, Debug)]
pub struct Endpoint {
    /// With no final slash.
    pub base_url: String,
    pub host: String,
}

/// One billed request, and how to read its answer.
pub trait Search: Send + Sync {
    type Answer: Send;

    fn path(&self) -> &'static str;

    fn body(&self) -> Map<String, Value>;

    fn read(&self, reply: &Reply) -> Result<Self::Answer, Failure>;

    /// Whether the answer is something that the caller could be shown if time ran out.
    fn has_rows(answer: &Self::Answer) -> bool;
}

pub struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Bytes,
}

impl Reply {
    fn header(&self, name: &str) -> Option<&str> {
        header_text(&self.headers, name)
    }

    /// The body of a 200; any other status becomes its failure.
    fn success(&self) -> Result<&str, Failure> {
        if self.status != StatusCode::OK {
            return Err(Failure::from_status(self));
        }
        str::from_utf8(&self.body).map_err(|_| Failure::unreadable())
    }
}

fn header_text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    Some(headers.get(name)?.to_str().ok()?.trim())
}

/// The plan's standing, as the gateway reports it. `remaining` is negative in paid overage.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quota {
    pub limit: Option<i64>,
    pub remaining: Option<i64>,
    pub seconds_until_reset: Option<i64>,
}

impl Quota {
    fn from_headers(headers: &HeaderMap) -> Self {
        let number = |name| header_text(headers, name)?.parse::<i32>().ok().map(i64::from);
        Self {
            limit: number("x-ratelimit-requests-limit"),
            remaining: number("x-ratelimit-requests-remaining"),
            seconds_until_reset: number("x-ratelimit-requests-reset"),
        }
    }
}

pub struct Upstream {
    wire: Arc<dyn Wire>,
    endpoints: [Endpoint; 3],
    bodies: bodies::Bodies,
}

impl Upstream {
    /// `endpoints` are in the order of [`Listing::ALL`].
    pub fn new(wire: Arc<dyn Wire>, endpoints: [Endpoint; 3]) -> Self {
        Self { wire, endpoints, bodies: bodies::Bodies::default() }
    }

    /// Calls hold so many answers that no more should be asked for.
    pub fn is_crowded(&self) -> bool {
        self.bodies.is_crowded()
    }

    pub async fn exchange<S: Search>(
        &self,
        listing: Listing,
        key: &ApiKey,
        search: &S,
        timeout: Duration,
    ) -> (Result<S::Answer, Failure>, Quota) {
        let mut quota = Quota::default();
        let fetch = async {
            let endpoint = &self.endpoints[listing as usize];
            let request = Request::post(format!("{}{}", endpoint.base_url, search.path()))
                .header(header::CONTENT_TYPE, "application/json")
                .header("x-rapidapi-host", &endpoint.host)
                .header("x-rapidapi-key", key.header().ok_or(Failure::Refused(Refusal::WrongKey))?)
                .body(Bytes::from(Value::Object(search.body()).to_string()))
                .map_err(|_| Failure::Unreachable)?;
            let (head, body) = self.wire.send(request).await?.into_parts();
            quota = Quota::from_headers(&head.headers);
            let body = match self.bodies.read(body).await {
                Ok(body) => body,
                Err(failure) if head.status.is_success() => return Err(failure),
                // The status alone still says who refused, and so whether it was billed.
                Err(_) => Bytes::new(),
            };
            search.read(&Reply { status: head.status, headers: head.headers, body: key.scrub(body, head.status) })
        };
        let answer = tokio::time::timeout(timeout, fetch).await;
        (answer.unwrap_or_else(|_| Err(Failure::retryable("timeout"))), quota)
    }
}

/// A request body from a JSON object. Unset fields are left out, because the upstream refuses (and bills) nulls.
fn body_of(fields: Value) -> Map<String, Value> {
    let Value::Object(mut fields) = fields else { return Map::new() };
    fields.retain(|_, value| !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty()));
    fields
}
