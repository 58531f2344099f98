//! One request's way through: the gateway, the rules, the backend, the record, and then the wait.

use crate::answer::Answer;
use crate::backend::{self, Call, Luck};
use crate::dice::Dice;
use crate::faults::gateway_error;
use crate::{Endpoint, Fault, Listing, Received, Simulator, State};
use axum::http::{Method, request::Parts};
use axum::{
    Json, Router,
    body::Bytes,
    extract,
    response::Response,
    routing::{get, post},
};
use serde_json::{Value, json};
use std::{sync::Arc, time::Duration};
use tokio::time::{Instant, sleep};

pub(crate) fn router(simulator: Simulator) -> Router {
    let counts = async |extract::State(simulator): extract::State<Simulator>| Json(simulator.counts());
    let scale = async |extract::State(simulator): extract::State<Simulator>, extract::Path(factor)| {
        simulator.scale_fares(factor);
    };
    Router::new()
        .route("/_counts", get(counts))
        .route("/_scale/{factor}", post(scale))
        .fallback(serve)
        .with_state(simulator)
}

/// Counts a request out of flight when it is answered, or when its sender leaves.
struct InFlight(Simulator, Option<Listing>);

impl Drop for InFlight {
    fn drop(&mut self) {
        self.0.state().record.leave(self.1);
    }
}

async fn serve(extract::State(simulator): extract::State<Simulator>, head: Parts, body: Bytes) -> Response {
    let listing = Listing::at(header(&head, "x-rapidapi-host"));
    let is_json = header(&head, "content-type").starts_with("application/json");
    let request = Received {
        listing,
        endpoint: Endpoint::at(listing, head.uri.path()),
        key: header(&head, "x-rapidapi-key").to_owned(),
        body: if is_json { serde_json::from_slice(&body).unwrap_or_default() } else { Value::Null },
        at: Instant::now(),
        status: None,
        wait: Duration::ZERO,
        awaited: Arc::default(),
    };
    let awaited = Arc::clone(&request.awaited);
    let (answer, wait) = simulator.state().receive(request, &head);
    let in_flight = InFlight(simulator, listing);
    if !wait.is_zero() {
        sleep(wait).await;
    }
    awaited.get_or_init(|| ());
    answer.send(in_flight).await
}

fn header<'a>(head: &'a Parts, name: &str) -> &'a str {
    head.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

impl State {
    /// Everything is settled here, before any wait, so that a sender who hangs up is still charged.
    fn receive(&mut self, mut request: Received, head: &Parts) -> (Answer, Duration) {
        let (mut answer, wait) = self.answer(&request, head);
        request.status = answer.status();
        request.wait = wait;
        if let Some(listing) = request.listing
            && let Ok(subscription) = self.gateway.subscription(&request.key, listing)
        {
            subscription.charge(&request);
            for (name, value) in subscription.quota_headers() {
                answer = answer.header(name, value);
            }
        }
        self.record.arrive(request);
        (answer, wait)
    }

    fn answer(&mut self, request: &Received, head: &Parts) -> (Answer, Duration) {
        let Received { endpoint, ref body, .. } = *request;
        let Some(listing) = request.listing else {
            return (gateway_error(400, "The x-rapidapi-host header is missing or names no API."), Duration::ZERO);
        };
        let admission = self.gateway.subscription(&request.key, listing).and_then(|plan| plan.admit(request.at));
        let (fault, mut wait) = match admission {
            Err(refusal) => (Some(refusal), Duration::ZERO),
            Ok(()) => match self.rules.iter_mut().find_map(|rule| rule.take(endpoint, body)) {
                Some((fault, delay)) => (Some(fault), delay),
                None => (None, Duration::ZERO),
            },
        };
        if let Some(refusal) = fault.as_ref().and_then(Fault::refusal) {
            return (refusal, wait);
        }
        if endpoint == Endpoint::Unknown {
            return (gateway_error(404, &format!("Endpoint '{}' does not exist", head.uri.path())), wait);
        }
        if head.method != Method::POST {
            return (Answer::json(405, &json!({"detail": "Method Not Allowed"})), wait);
        }

        let luck = fault.as_ref().map_or(Luck::Good, Fault::luck);
        let (usual, work) = backend::answer(&Call { endpoint, body, luck, today: self.today, market: &self.market });
        wait += self.latency.of(work, &mut Dice::new(self.seed, ("latency", self.record.requests().len())));
        match fault {
            None => (usual, wait),
            Some(Fault::Delay(delay)) => (usual, wait + delay),
            Some(fault) => (fault.spoil(endpoint, usual), wait),
        }
    }
}
