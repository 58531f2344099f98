//! What is for sale. Every price is a pure function of the seed, the question and what a test has overridden.

pub(crate) mod airports;
pub(crate) mod currency;
pub(crate) mod fares;
pub(crate) mod itinerary;
mod known_cities;
pub(crate) mod lodging;
mod network;
pub(crate) mod oracle;
pub(crate) mod quirks;
mod tables;

use jiff::{SignedDuration, civil::Date};

pub(crate) struct Market {
    pub fares: fares::Fares,
    pub lodging: lodging::Lodging,
}

impl Market {
    pub fn new(seed: u64) -> Self {
        Self { fares: fares::Fares::new(seed), lodging: lodging::Lodging::new(seed) }
    }
}

pub(crate) fn days_after(date: Date, days: impl Into<i64>) -> Date {
    date.saturating_add(SignedDuration::from_hours(24 * days.into()))
}

pub(crate) fn days_between(first: Date, last: Date) -> i64 {
    last.duration_since(first).as_hours() / 24
}

/// Prices are 15% above the year's average in mid-July, and as far below it in mid-January.
fn season(date: Date) -> f64 {
    1.0 + 0.15 * (f64::from(date.day_of_year() - 196) / 365.0 * std::f64::consts::TAU).cos()
}

#[derive(Clone, Copy)]
pub(crate) struct Airline {
    pub code: &'static str,
    pub name: &'static str,
}

/// Every airline that flies here. All are made up.
const AIRLINES: [Airline; 6] = [
    Airline { code: "X1", name: "Example Air" },
    Airline { code: "X2", name: "Placeholder Airways" },
    Airline { code: "X3", name: "Mock Jet" },
    Airline { code: "X4", name: "Imaginary Airlines" },
    Airline { code: "X5", name: "Pretend Wings" },
    Airline { code: "X6", name: "Sample Express" },
];

/// One question about fares, for one adult unless told otherwise. A city code stands for all its airports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    pub from: String,
    pub to: String,
    pub date: Date,
    /// `None` for a one-way.
    pub nights: Option<u16>,
    pub adults: u8,
    pub nonstop: bool,
}

impl Cell {
    pub fn one_way(from: &str, to: &str, date: Date) -> Self {
        Self { from: from.to_owned(), to: to.to_owned(), date, nights: None, adults: 1, nonstop: false }
    }

    pub fn round_trip(from: &str, to: &str, date: Date, nights: u16) -> Self {
        Self { nights: Some(nights), ..Self::one_way(from, to, date) }
    }

    pub fn adults(self, adults: u8) -> Self {
        Self { adults, ..self }
    }

    /// Only itineraries with no stop on any leg.
    pub fn nonstop(self) -> Self {
        Self { nonstop: true, ..self }
    }
}
