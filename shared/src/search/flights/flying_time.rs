//! How long a flight between two places takes, before any search has shown one.

use crate::places::{self, Place};
use jiff::{SignedDuration, civil::Date};

/// More than an airliner averages, even in the jet stream.
pub const RECORD_KM_AN_HOUR: f64 = 1300.0;
/// A nonstop with the wind behind it, and the least that it spends on the ground and climbing.
const FASTEST_KM_AN_HOUR: f64 = 950.0;
const LEAST_HOURS_OUT_OF_CRUISE: f64 = 0.4;
/// For a change to summer time within the dates asked.
const CLOCK_SLACK_HOURS: f64 = 1.0;
/// Where an airport is not in our table, its clocks may be this far behind.
const MOST_HOURS_BEHIND: f64 = -26.0;

/// From the clock at take-off to the clock at landing. Westwards it can be negative.
#[derive(Clone, Copy, Debug, Default)]
pub struct FlyingTime {
    /// No flight takes less.
    pub least: SignedDuration,
    /// About what a quick nonstop takes.
    pub nonstop: SignedDuration,
}

impl FlyingTime {
    pub fn between(from: &Place, to: &Place, date: Date) -> Self {
        let (from, to) = (from.airports[0], to.airports[0]);
        let (Some(km), Some(clocks)) = (places::km_between(from, to), places::hours_ahead(to, from, date)) else {
            return Self { least: hours(MOST_HOURS_BEHIND), nonstop: SignedDuration::ZERO };
        };
        Self {
            least: hours(km / RECORD_KM_AN_HOUR + clocks - CLOCK_SLACK_HOURS),
            nonstop: hours(nonstop_hours(km) + clocks),
        }
    }
}

/// About the least time in the air.
pub fn nonstop_hours(km: f64) -> f64 {
    km / FASTEST_KM_AN_HOUR + LEAST_HOURS_OUT_OF_CRUISE
}

fn hours(hours: f64) -> SignedDuration {
    SignedDuration::from_mins((hours * 60.0) as i64)
}
