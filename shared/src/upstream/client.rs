//! Sends one request and reads its answer.

use super::{ApiKey, Denial, Endpoint, Failure, Listing, Quota, Response, Search, Wire, bodies::Bodies};
use axum::http::{Request, header};
use bytes::Bytes;
use serde_json::Value;
use std::{sync::Arc, time::Duration};

pub struct Upstream {
    wire: Arc<dyn Wire>,
    endpoints: [Endpoint; 3],
    bodies: Bodies,
}

/// What came of one request.
pub struct Exchange<A> {
    pub answer: Result<A, Failure>,
    /// What a good answer was read from, for others who asked the same.
    pub good_response: Option<Response>,
    /// `None` if the gateway never answered.
    pub quota: Option<Quota>,
    pub timed_out: bool,
}

impl Upstream {
    /// `endpoints` are in the order of [`Listing::ALL`].
    pub fn new(wire: Arc<dyn Wire>, endpoints: [Endpoint; 3]) -> Self {
        Self { wire, endpoints, bodies: Bodies::default() }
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
    ) -> Exchange<S::Answer> {
        let mut quota = None;
        let fetch = async {
            let endpoint = &self.endpoints[listing as usize];
            let request = Request::post(format!("{}{}", endpoint.base_url, search.path()))
                .header(header::CONTENT_TYPE, "application/json")
                .header("x-rapidapi-host", &endpoint.host)
                .header("x-rapidapi-key", key.header().ok_or(Failure::Denied(Denial::WrongKey))?)
                .body(Bytes::from(Value::Object(search.body()).to_string()))
                .map_err(|_| Failure::Unreachable)?;
            let (head, body) = self.wire.send(request).await?.into_parts();
            quota = Some(Quota::from_headers(&head.headers));
            let body = match self.bodies.read(body).await {
                Ok(body) => body,
                Err(failure) if head.status.is_success() => return Err(failure),
                // The status alone still says who refused, and so whether it was billed.
                Err(_) => Bytes::new(),
            };
            let response = Response { status: head.status, headers: head.headers, body: key.scrub(body, head.status) };
            Ok((search.read(&response)?, response))
        };
        let fetched = tokio::time::timeout(timeout, fetch).await;
        let timed_out = fetched.is_err();
        match fetched.unwrap_or_else(|_| Err(Failure::retryable("timeout"))) {
            Ok((answer, response)) => Exchange { answer: Ok(answer), good_response: Some(response), quota, timed_out },
            Err(failure) => Exchange { answer: Err(failure), good_response: None, quota, timed_out },
        }
    }
}
