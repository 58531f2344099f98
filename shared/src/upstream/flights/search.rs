//! A live fare search: one route on one date or pair of dates.

use super::{Fare, Party};
use crate::{
    money::Currency,
    places::Code,
    upstream::{Failure, Reply, Search, bodies::MOST_ROWS, body_of},
};
use jiff::civil::Date;
use serde::Serialize;
use serde_json::{Map, Value, json, value::RawValue};

/// The most rows that the multi-airport endpoints give.
const MULTI_AIRPORT_ROWS: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cabin {
    #[default]
    Economy = 1,
    PremiumEconomy,
    Business,
    First,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Fewest stops first. It carries Google's band, but the cut at `limit` can hide the cheapest fare.
    Default,
    /// It has the cheapest fare, but no band.
    Price,
    Duration,
}

/// Whole local hours, 0 to 23.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hours {
    pub min: Option<usize>,
    pub max: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LegFilter {
    pub max_stops: Option<usize>,
    pub airlines: Vec<String>,
    pub excluded_airlines: Vec<String>,
    pub departs: Hours,
    pub arrives: Hours,
}

impl LegFilter {
    /// `leg` is "", "departure_" or "return_": the upstream names each filter by its leg.
    fn fields(&self, leg: &str) -> Map<String, Value> {
        if *self == Self::default() {
            return Map::new();
        }
        body_of(json!({
            format!("max_{leg}stops"): self.max_stops,
            format!("{leg}airline_codes"): self.airlines,
            format!("{leg}exclude_airline_codes"): self.excluded_airlines,
            format!("{leg}departure_time_min"): self.departs.min,
            format!("{leg}departure_time_max"): self.departs.max,
            format!("{leg}arrival_time_min"): self.arrives.min,
            format!("{leg}arrival_time_max"): self.arrives.max,
        }))
    }
}

/// What every search of one question has in common.
#[derive(Clone, Debug)]
pub struct Terms {
    pub party: Party,
    pub cabin: Cabin,
    pub currency: Currency,
    pub outbound: LegFilter,
    /// `None` on a one-way.
    pub inbound: Option<LegFilter>,
    pub returns_per_outbound: Option<usize>,
    pub use_fallback: Option<bool>,
}

impl Terms {
    /// The filters that the upstream applies, under its names for them.
    pub fn filters(&self) -> Map<String, Value> {
        match &self.inbound {
            None => self.outbound.fields(""),
            Some(inbound) => self.outbound.fields("departure_").into_iter().chain(inbound.fields("return_")).collect(),
        }
    }
}

pub struct FareSearch<'a> {
    pub from: &'a [Code],
    pub to: &'a [Code],
    pub multi_airport: bool,
    pub departure: Date,
    pub return_date: Option<Date>,
    pub order: Order,
    pub rows: usize,
    pub terms: &'a Terms,
}

pub struct FareList {
    pub fares: Vec<Fare>,
    /// The list reached its limit, so there may be fares beyond it.
    pub cut: bool,
    /// The upstream lost some rows, or sent some that cannot be read.
    pub incomplete: bool,
}

impl FareSearch<'_> {
    fn limit(&self) -> usize {
        if self.multi_airport { self.rows.min(MULTI_AIRPORT_ROWS) } else { self.rows }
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
        let terms = self.terms;
        let side = |codes: &[Code]| if let [code] = codes { json!(code) } else { json!(codes) };
        let mut body = body_of(json!({
            "from_airport": side(self.from),
            "to_airport": side(self.to),
            "departure_date": self.departure,
            "return_date": self.return_date,
            "currency": terms.currency,
            "limit": self.limit(),
            "sort_type": match self.order {
                Order::Default => None,
                Order::Price => Some("Price"),
                Order::Duration => Some("Duration"),
            },
            "seat_type": (terms.cabin != Cabin::Economy).then_some(terms.cabin as u8),
            "passengers": (terms.party.travellers() > 1).then(|| terms.party.codes()),
            "returns_per_outbound": terms.returns_per_outbound,
            // The multi-airport endpoints have no second source, and refuse the field.
            "use_fallback": terms.use_fallback.filter(|_| !self.multi_airport),
        }));
        body.extend(terms.filters());
        body
    }

    fn read(&self, reply: &Reply) -> Result<FareList, Failure> {
        let rows: Vec<&RawValue> = serde_json::from_str(reply.success()?).map_err(|_| Failure::unreadable())?;
        let fares: Vec<Fare> =
            rows.iter().take(MOST_ROWS).filter_map(|row| Fare::read(row.get(), &reply.body)).collect();
        let status = reply.header("x-search-status");
        let complete = matches!(status, Some("ok" | "empty"));
        if fares.is_empty() && !rows.is_empty() {
            return Err(Failure::unreadable());
        }
        // A failed scrape is also `200 []`. Only the header tells it from a day with no flights.
        if fares.is_empty() && !complete {
            return Err(Failure::retryable(reply.header("x-search-reason").unwrap_or("unfinished search")));
        }
        let stated_rows = reply.header("x-search-results").and_then(|count| count.parse().ok());
        Ok(FareList {
            cut: rows.len().max(stated_rows.unwrap_or(0)) >= self.limit(),
            incomplete: fares.len() < rows.len() || (status.is_some() && !complete),
            fares,
        })
    }

    fn has_rows(answer: &FareList) -> bool {
        !answer.fares.is_empty()
    }
}
