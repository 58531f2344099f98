//! A watch and its history. `Found`, `News` and `State` are stored as they serialize, so they may only grow.

use crate::search::flights::Tried;
use jiff::{Timestamp, civil::Date};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;

#[derive(Clone)]
pub struct Watch {
    pub id: String,
    /// Arguments for a flight tool.
    pub question: Value,
    pub question_digest: Vec<u8>,
    pub title: String,
    pub currency: String,
    pub target_price: Option<f64>,
    /// The first live fare.
    pub first_price: Option<f64>,
    pub alerted_price: Option<f64>,
    /// On a day when nothing has dropped.
    pub requests_a_check: usize,
    pub tried: Tried,
    pub started_on: Date,
    pub last_date: Date,
    pub state: State,
    /// `None` once it has ended.
    pub due_on: Option<Date>,
    /// Oldest first. Both are empty where a watch is loaded to be checked.
    pub checks: Vec<Checked>,
    pub alerts: Vec<Alert>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "WatchState")]
pub enum State {
    Active,
    /// The account's watches have used their half of the plan. Checks go on as that frees up.
    ShareUsed,
    PausedNoKey,
    PausedKeyRefused,
    PausedPlanSpent,
    /// This release cannot read its question.
    PausedUnreadable,
    Ended,
}

impl State {
    pub fn is_paused(self) -> bool {
        !matches!(self, Self::Active | Self::ShareUsed | Self::Ended)
    }

    /// For a person, as a sentence or two.
    pub fn explained(self) -> &'static str {
        match self {
            Self::Active => "Watching.",
            Self::ShareUsed => "Waiting: your watches have used half of your plan in the last 31 days.",
            Self::PausedNoKey => "Paused: your account has no RapidAPI key. Save one, and checks go on.",
            Self::PausedKeyRefused => {
                "Paused: RapidAPI refuses your key for flights. Replace it or subscribe again, and checks go on."
            }
            Self::PausedPlanSpent => {
                "Paused: your flights plan has too few requests left. Checks go on when it resets."
            }
            Self::PausedUnreadable => "Paused: its question can no longer be searched. Stop it, and start a new one.",
            Self::Ended => "Ended: its dates have passed.",
        }
    }
}

#[derive(Clone, Deserialize)]
pub struct Checked {
    pub at: Timestamp,
    pub found: Found,
}

/// What one check found.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum Found {
    Live(WatchedFare),
    /// The calendars' lowest price, which was too high to be worth a live search.
    Estimate(WatchedFare),
    NoFares,
    /// Nothing is known.
    Failed {
        reason: String,
    },
}

impl Found {
    pub fn fare(&self) -> Option<&WatchedFare> {
        match self {
            Self::Live(fare) | Self::Estimate(fare) => Some(fare),
            Self::NoFares | Self::Failed { .. } => None,
        }
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct WatchedFare {
    /// For the whole party, in the watch's currency.
    pub price: f64,
    /// "BER-LIS".
    pub route: String,
    #[schemars(with = "String")]
    pub departure_date: Date,
    #[schemars(with = "Option<String>")]
    pub return_date: Option<Date>,
    /// These two come only with a live fare.
    pub airlines: Option<String>,
    pub stops: Option<u32>,
    /// How many other dates had a lower estimate, and no live search in this check.
    pub dates_that_may_be_lower: Option<usize>,
    /// A live fare's booking link, or else its search on Google Flights.
    pub link: String,
}

impl WatchedFare {
    /// "Fri 5 Mar 2027 to Mon 8 Mar 2027".
    pub fn dates(&self) -> String {
        let day = |date: Date| date.strftime("%a %-d %b %Y").to_string();
        match self.return_date {
            Some(back) => format!("{} to {}", day(self.departure_date), day(back)),
            None => day(self.departure_date),
        }
    }
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Alert {
    #[schemars(with = "String")]
    pub at: Timestamp,
    pub news: News,
    pub was_mailed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum News {
    /// It was live when it was found.
    Drop {
        fare: WatchedFare,
    },
    Paused {
        state: State,
    },
}
