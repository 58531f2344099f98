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
    ) -> (Result<S::Answer, Failure>, Quota) {
        let mut quota = Quota::default();
        let fetch = async {
            let endpoint = &self.endpoints[listing as usize];
            let request = Request::post(format!("{}{}", endpoint.base_url, search.path()))
                .header(header::CONTENT_TYPE, "application/json")
                .header("x-rapidapi-host", &endpoint.host)
                .header("x-rapidapi-key", key.header().ok_or(Failure::Denied(Denial::WrongKey))?)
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
            search.read(&Response { status: head.status, headers: head.headers, body: key.scrub(body, head.status) })
        };
        let answer = tokio::time::timeout(timeout, fetch).await;
        (answer.unwrap_or_else(|_| Err(Failure::retryable("timeout"))), quota)
    }
}
