//! RapidAPI's gateway: keys, quotas and the minute limit.

use crate::{Fault, Listing, Received};
use std::collections::{HashMap, VecDeque};
use std::time::Duration;
use tokio::time::Instant;

const WINDOW: Duration = Duration::from_secs(60);
const SECONDS_TO_RESET: i64 = 17 * 24 * 60 * 60;

/// A subscription to one listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    quota: i64,
    used: i64,
    stops_at_quota: bool,
    per_minute: Option<usize>,
}

impl Plan {
    /// A million requests and no minute limit.
    pub fn roomy() -> Self {
        Self::soft(1_000_000)
    }

    /// Answers 429 once `quota` is spent, as the free plans do.
    pub fn hard(quota: u32) -> Self {
        Self { stops_at_quota: true, ..Self::soft(quota) }
    }

    /// Carries on past `quota` with a negative remainder, as the paid plans do.
    pub fn soft(quota: u32) -> Self {
        Self { quota: quota.into(), used: 0, stops_at_quota: false, per_minute: None }
    }

    /// The vendor's free plan: 50 flight, 10 Booking or 100 Airbnb requests.
    pub fn basic(listing: Listing) -> Self {
        Self::hard(match listing {
            Listing::Flights => 50,
            Listing::Booking => 10,
            Listing::Airbnb => 100,
        })
    }

    /// The vendor's first paid plan: 150 flight, 25 Booking or 60 Airbnb requests a minute.
    pub fn pro(listing: Listing) -> Self {
        match listing {
            Listing::Flights => Self::soft(2_500).per_minute(150),
            Listing::Booking => Self::soft(2_000).per_minute(25),
            Listing::Airbnb => Self::soft(10_000).per_minute(60),
        }
    }

    /// Answers 429 while `limit` requests have been forwarded in the last 60 seconds.
    pub fn per_minute(self, limit: usize) -> Self {
        Self { per_minute: Some(limit), ..self }
    }

    /// Starts with this much of the quota spent.
    pub fn used(self, requests: u32) -> Self {
        Self { used: requests.into(), ..self }
    }
}

pub(crate) struct Subscription {
    plan: Plan,
    last_minute: VecDeque<Instant>,
}

impl Subscription {
    fn new(plan: Plan) -> Self {
        Self { plan, last_minute: VecDeque::new() }
    }

    pub fn admit(&mut self, now: Instant) -> Result<(), Fault> {
        while self.last_minute.front().is_some_and(|&sent| now - sent >= WINDOW) {
            self.last_minute.pop_front();
        }
        if self.plan.stops_at_quota && self.plan.used >= self.plan.quota {
            Err(Fault::QuotaSpent)
        } else if self.plan.per_minute.is_some_and(|limit| self.last_minute.len() >= limit) {
            Err(Fault::RateLimited)
        } else {
            Ok(())
        }
    }

    pub fn charge(&mut self, request: &Received) {
        self.plan.used += i64::from(request.is_billed());
        if self.plan.per_minute.is_some() && !request.is_refused() {
            self.last_minute.push_back(request.at);
        }
    }

    pub fn quota_headers(&self) -> [(&'static str, i64); 3] {
        [
            ("x-ratelimit-requests-limit", self.plan.quota),
            ("x-ratelimit-requests-remaining", self.plan.quota - self.plan.used),
            ("x-ratelimit-requests-reset", SECONDS_TO_RESET),
        ]
    }
}

#[derive(Default)]
pub(crate) struct Gateway {
    pub accepts_any_key: bool,
    keys: HashMap<String, HashMap<Listing, Subscription>>,
}

impl Gateway {
    pub fn subscribe(&mut self, key: &str, listing: Listing, plan: Plan) {
        self.keys.entry(key.to_owned()).or_default().insert(listing, Subscription::new(plan));
    }

    pub fn unsubscribe(&mut self, key: &str, listing: Listing) {
        self.keys.entry(key.to_owned()).or_default().remove(&listing);
    }

    pub fn subscription(&mut self, key: &str, listing: Listing) -> Result<&mut Subscription, Fault> {
        if self.accepts_any_key && !key.is_empty() && !self.keys.contains_key(key) {
            Listing::ALL.into_iter().for_each(|listing| self.subscribe(key, listing, Plan::roomy()));
        }
        self.keys.get_mut(key).ok_or(Fault::InvalidKey)?.get_mut(&listing).ok_or(Fault::NotSubscribed)
    }
}
