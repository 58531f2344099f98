//! The reply of the watch tools.

use super::{Occasion, results::Results};
use crate::{
    clock::utc_date,
    search::MailState,
    watches::{Alert, Checked, Found, Pace, State, Watch, price_to_alert_at},
};
use jiff::{Timestamp, civil::Date};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;

/// Shared among the watches, so that ten still make a short reply.
const MOST_POINTS: usize = 120;
const MOST_ALERTS: usize = 12;

/// Some of an account's watches, and what holds for all of them.
pub struct WatchList {
    pub watches: Vec<Watch>,
    pub mail: MailState,
    /// These are `None` until the account has started a watch.
    pub pace: Option<Pace>,
    pub requests_used: Option<usize>,
    pub requests_allowed: Option<usize>,
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct WatchesBody {
    #[serde(flatten)]
    pub results: Results<WatchRow>,
    mail: MailState,
    days_between_checks: Option<usize>,
    /// By all of the account's watches, in the last 31 days.
    requests_used: Option<usize>,
    /// Half of the plan.
    requests_allowed: Option<usize>,
    /// Where a person sees and stops their watches.
    manage_url: String,
}

/// Its prices are as old as their checks.
#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct WatchRow {
    watch_id: String,
    title: String,
    state: State,
    /// Unless it is active: why not, in a traveller's words.
    state_note: Option<&'static str>,
    /// Arguments for the flight tool that answers it now.
    question: Map<String, Value>,
    currency: String,
    target_price: Option<f64>,
    /// A live fare at or under this alerts.
    alerts_at: Option<f64>,
    requests_a_check: usize,
    #[schemars(with = "Option<String>")]
    next_check: Option<Date>,
    last_check: Option<LastCheck>,
    /// The latest checks, oldest first.
    history: Vec<PastCheck>,
    /// The latest, oldest first.
    alerts: Vec<Alert>,
}

#[derive(Serialize, JsonSchema)]
struct LastCheck {
    #[schemars(with = "String")]
    at: Timestamp,
    #[serde(flatten)]
    found: Found,
}

#[derive(Serialize, JsonSchema)]
struct PastCheck {
    #[schemars(with = "String")]
    date: Date,
    /// Null where the check failed or found no fare.
    price: Option<f64>,
    /// False for a calendar's estimate.
    is_live: bool,
}

impl WatchesBody {
    pub fn new(list: &WatchList, occasion: &Occasion) -> Self {
        let count = list.watches.len();
        Self {
            results: Results::new(list.watches.iter().map(|watch| WatchRow::new(watch, count)).collect(), count),
            mail: list.mail,
            days_between_checks: list.pace.map(|pace| pace.days_apart),
            requests_used: list.requests_used,
            requests_allowed: list.requests_allowed,
            manage_url: occasion.connect_url(),
        }
    }
}

impl WatchRow {
    /// It is one of `count`.
    fn new(watch: &Watch, count: usize) -> Self {
        let past = |check: &Checked| PastCheck {
            date: utc_date(check.at),
            price: check.found.fare().map(|fare| fare.price),
            is_live: matches!(check.found, Found::Live(_)),
        };
        Self {
            watch_id: watch.id.clone(),
            title: watch.title.clone(),
            state: watch.state,
            state_note: (watch.state != State::Active).then(|| watch.state.explained()),
            question: watch.question.as_object().cloned().unwrap_or_default(),
            currency: watch.currency.clone(),
            target_price: watch.target_price,
            alerts_at: price_to_alert_at(watch),
            requests_a_check: watch.requests_a_check,
            next_check: watch.due_on,
            last_check: watch.checks.last().map(|check| LastCheck { at: check.at, found: check.found.clone() }),
            history: latest(&watch.checks, MOST_POINTS / count).iter().map(past).collect(),
            alerts: latest(&watch.alerts, (MOST_ALERTS / count).max(1)).to_vec(),
        }
    }
}

fn latest<T>(items: &[T], count: usize) -> &[T] {
    &items[items.len().saturating_sub(count)..]
}
