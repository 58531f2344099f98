//! A live fare search: one route on one date or pair of dates.

use super::codes::{cabin_number, passenger_codes};
use super::row::{Asked, Row};
use crate::{
    model::{Cabin, Fare, LegFilter, Source, Terms},
    places::Code,
    upstream::{Failure, Response, Search, loose::Loose, search::body_of},
};
use jiff::civil::Date;
use serde_json::{Map, Value, json};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Fewest stops first. It carries Google's band, but the cut at `limit` can hide the cheapest fare.
    Default,
    /// It has the cheapest fare, but no band.
    Price,
    Duration,
}

/// The upstream's own settings, which a caller may pass through.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning {
    pub returns_per_outbound: Option<usize>,
    pub use_fallback: Option<bool>,
}

pub struct FareSearch<'a> {
    pub from: Vec<Code>,
    pub to: Vec<Code>,
    pub multi_airport: bool,
    pub departure: Date,
    pub return_date: Option<Date>,
    pub order: Order,
    pub rows: usize,
    pub terms: Cow<'a, Terms>,
    pub tuning: Tuning,
}

pub struct FareList {
    pub fares: Vec<Fare>,
    /// The list reached its limit, so there may be fares beyond it.
    pub cut: bool,
    /// The upstream lost some rows, or sent some that cannot be read.
    pub incomplete: bool,
}

impl FareSearch<'_> {
    /// The most rows that the multi-airport endpoints give.
    pub const MULTI_AIRPORT_ROWS: usize = 20;

    /// The most rows that the answer can have.
    pub fn limit(&self) -> usize {
        if self.multi_airport { self.rows.min(Self::MULTI_AIRPORT_ROWS) } else { self.rows }
    }

    fn asked(&self) -> Asked {
        // A multi-airport search may name a city, which is no row's airport.
        let only = |codes: &[Code]| if self.multi_airport { None } else { codes.first().copied() };
        Asked {
            from: only(&self.from),
            to: only(&self.to),
            departure: self.departure,
            return_date: self.return_date,
            currency: self.terms.currency,
        }
    }
}

impl Search for FareSearch<'_> {
    type Answer = FareList;

    fn path(&self) -> &'static str {
        match (self.return_date, self.multi_airport) {
            (None, false) => "/api/google_flights/oneway/v1",
            (None, true) => "/api/google_flights/oneway_multi_airport/v1",
            (Some(_), false) => "/api/google_flights/roundtrip/v1",
            (Some(_), true) => "/api/google_flights/roundtrip_multi_airport/v1",
        }
    }

    fn body(&self) -> Map<String, Value> {
        let terms = &self.terms;
        let side = |codes: &[Code]| if let [code] = codes { json!(code) } else { json!(codes) };
        let mut body = body_of(json!({
            "from_airport": side(&self.from),
            "to_airport": side(&self.to),
            "departure_date": self.departure,
            "return_date": self.return_date,
            "currency": terms.currency,
            "limit": self.limit(),
            "sort_type": match self.order {
                Order::Default => None,
                Order::Price => Some("Price"),
                Order::Duration => Some("Duration"),
            },
            "seat_type": (terms.cabin != Cabin::Economy).then(|| cabin_number(terms.cabin)),
            "passengers": if terms.party.travellers() > 1 { passenger_codes(terms.party) } else { Vec::new() },
            "returns_per_outbound": self.tuning.returns_per_outbound,
            // A failed search is then a 503, which is not billed. The multi-airport endpoints do not document it.
            "strict": if self.multi_airport { None } else { Some(true) },
            // The multi-airport endpoints have no second source, and refuse the field.
            "use_fallback": if self.multi_airport { None } else { self.tuning.use_fallback },
        }));
        match &terms.inbound {
            None => body.extend(filter_fields("", &terms.outbound)),
            Some(inbound) => {
                body.extend(filter_fields("departure_", &terms.outbound));
                body.extend(filter_fields("return_", inbound));
            }
        }
        body
    }

    fn read(&self, response: &Response) -> Result<FareList, Failure> {
        let rows: Loose<Box<Row>> = response.json()?;
        let rows = rows.list().ok_or_else(Failure::unreadable)?;
        let asked = self.asked();
        let mut fares = Vec::with_capacity(rows.len());
        for (position, row) in rows.iter().enumerate() {
            let source = Source { answer: response.body.clone(), position: Some(position) };
            fares.extend(row.object().and_then(|row| row.fare(&asked, source)));
        }
        if fares.is_empty() && !rows.is_empty() {
            return Err(Failure::unreadable());
        }
        let status = response.header("x-search-status");
        let is_complete = matches!(status, Some("ok" | "empty"));
        // A failed scrape is also `200 []`. Only the header tells it from a day with no flights.
        if fares.is_empty() && !is_complete {
            return Err(Failure::retryable(response.header("x-search-reason").unwrap_or("unfinished search")));
        }
        let stated_rows = response.header("x-search-results").and_then(|count| count.parse().ok());
        Ok(FareList {
            cut: rows.len().max(stated_rows.unwrap_or(0)) >= self.limit(),
            incomplete: fares.len() < rows.len() || (status.is_some() && !is_complete),
            fares,
        })
    }

    fn has_rows(answer: &FareList) -> bool {
        !answer.fares.is_empty()
    }
}

/// `leg` is "", "departure_" or "return_": the upstream names each filter by its leg.
fn filter_fields(leg: &str, filter: &LegFilter) -> Map<String, Value> {
    if *filter == LegFilter::default() {
        return Map::new();
    }
    body_of(json!({
        format!("max_{leg}stops"): filter.max_stops,
        format!("{leg}airline_codes"): filter.airlines,
        format!("{leg}exclude_airline_codes"): filter.excluded_airlines,
        format!("{leg}departure_time_min"): filter.departs.min,
        format!("{leg}departure_time_max"): filter.departs.max,
        format!("{leg}arrival_time_min"): filter.arrives.min,
        format!("{leg}arrival_time_max"): filter.arrives.max,
    }))
}
