//! What a test makes go wrong, and for which requests.

use crate::Endpoint;
use serde_json::Value;
use std::{sync::Arc, time::Duration};

/// What happens in place of the usual answer. It comes after the usual latency, unless it is a gateway refusal.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// The usual answer, this much later.
    Delay(Duration),
    /// No answer, ever. Billed.
    Hang,
    /// The backend's own failure: `200 []` marked `degraded` on a flight search, or a 503 if the request was `strict`.
    /// The calendar answers 503, and Booking and Airbnb 502.
    Degraded,
    /// The first half of a flight search's rows, marked `partial`. Other endpoints answer as usual.
    Partial,
    /// Nothing found, as each endpoint says it: `[]`, null prices, a 404, an unmatched name.
    Empty,
    /// The newer 503, with `retry` left out when it is `None`.
    Unavailable { retry: Option<bool> },
    /// The older 503, `{"error":{"type":"search_incomplete",...}}`.
    UnavailableOldShape,
    /// The gateway's 502, in HTML.
    BadGateway,
    /// The gateway's 504.
    GatewayTimeout,
    /// A billed refusal that names this field: 422 for flights, 400 for stays.
    Invalid(&'static str),
    /// 401.
    InvalidKey,
    /// 403.
    NotSubscribed,
    /// The 429 of a spent plan.
    QuotaSpent,
    /// The 429 of the minute limit.
    RateLimited,
    /// A 200 that is not JSON.
    Garbage,
    /// A 200 whose JSON is not what the endpoint returns.
    WrongShape,
    /// The usual answer, padded with spaces to at least this many bytes, and streamed with no `Content-Length`.
    Oversized(usize),
    /// The usual headers, then the body one byte at a time with this pause before each.
    Drip(Duration),
    /// The connection breaks. In process that is a body which fails on its first read. Billed.
    Reset,
    /// Exactly this answer, with quota headers added unless it has its own.
    Canned { status: u16, headers: Vec<(String, String)>, body: String },
}

impl Fault {
    /// A [`Fault::Canned`] with a JSON body.
    pub fn json(status: u16, headers: &[(&str, &str)], body: &Value) -> Self {
        let headers = headers.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
        Self::Canned { status, headers, body: body.to_string() }
    }
}

type Condition = Arc<dyn Fn(Endpoint, &Value) -> bool + Send + Sync>;

/// A fault for the requests that meet all its conditions. It sees only those that the key's plan lets through.
#[derive(Clone)]
pub struct Rule {
    fault: Fault,
    conditions: Vec<Condition>,
    skips_left: usize,
    uses_left: usize,
    delay: Duration,
}

impl Rule {
    /// Applies to every request, always, until narrowed.
    pub fn new(fault: Fault) -> Self {
        Self { fault, conditions: Vec::new(), skips_left: 0, uses_left: usize::MAX, delay: Duration::ZERO }
    }

    /// `condition` is given the endpoint and the request's body. It must not call the simulator, which is locked.
    pub fn when(mut self, condition: impl Fn(Endpoint, &Value) -> bool + Send + Sync + 'static) -> Self {
        self.conditions.push(Arc::new(condition));
        self
    }

    pub fn on(self, endpoint: Endpoint) -> Self {
        self.when(move |called, _| called == endpoint)
    }

    /// Only where the body's `field` equals `value`.
    pub fn with(self, field: &'static str, value: impl Into<Value>) -> Self {
        let value = value.into();
        self.when(move |_, body| body[field] == value)
    }

    /// Lets the first `count` matching requests pass.
    pub fn skip(self, count: usize) -> Self {
        Self { skips_left: count, ..self }
    }

    /// Applies to `count` requests and then no more.
    pub fn times(self, count: usize) -> Self {
        Self { uses_left: count, ..self }
    }

    /// Holds the fault's answer back this much longer.
    pub fn after(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    /// The fault and its extra delay, if this request is to have them.
    pub(crate) fn take(&mut self, endpoint: Endpoint, body: &Value) -> Option<(Fault, Duration)> {
        if self.uses_left == 0 || !self.conditions.iter().all(|holds| holds(endpoint, body)) {
            return None;
        }
        if self.skips_left > 0 {
            self.skips_left -= 1;
            return None;
        }
        self.uses_left -= 1;
        Some((self.fault.clone(), self.delay))
    }
}
