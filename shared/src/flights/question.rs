//! What the caller asked, checked and resolved.

use super::Route;
use crate::{
    money::Price,
    places::{Code, Place},
    schedule::{Cell, Grid},
    upstream::flights::{Fare, FareSearch, Order, Terms},
};
use serde::Serialize;

/// A one-way answers as quickly at 100 rows as at 10, and then has both the cheapest fare and the band.
const ONE_WAY_ROWS: usize = 100;
/// Longer round trips take the upstream's slow path.
const MOST_QUICK_NIGHTS: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    #[default]
    Best,
    Price,
    Duration,
}

/// Filters that are applied here: the upstream lacks them, or drops the band for them.
#[derive(Clone, Debug, Default, Serialize)]
pub struct FareLimits {
    pub max_price: Option<Price>,
    pub max_duration_hours: Option<f64>,
    pub max_layover_hours: Option<f64>,
    pub exclude_layover_airports: Vec<Code>,
}

impl FareLimits {
    pub fn only_limit_price(&self) -> bool {
        self.max_duration_hours.is_none()
            && self.max_layover_hours.is_none()
            && self.exclude_layover_airports.is_empty()
    }

    /// The arguments that rule this fare out. A fare that cannot be shown to fit does not.
    pub(super) fn broken_by(&self, fare: &Fare) -> impl Iterator<Item = &'static str> + use<> {
        let over = |seconds: Option<u32>, hours: f64| seconds.is_none_or(|seconds| f64::from(seconds) > hours * 3600.0);
        let stops_unlisted = fare.stops.is_none_or(|stops| stops as usize > fare.layovers.len());
        let mut stop_airports = fare.layovers.iter().flat_map(|layover| &layover.airports);
        let excluded = &self.exclude_layover_airports;
        let long_layover = |hours| stops_unlisted || fare.layovers.iter().any(|layover| over(layover.seconds, hours));
        let checks = [
            ("max_price", self.max_price.is_some_and(|most| fare.price.is_none_or(|price| price > most))),
            ("max_duration_hours", self.max_duration_hours.is_some_and(|hours| over(fare.longest_leg_seconds, hours))),
            ("max_layover_hours", self.max_layover_hours.is_some_and(long_layover)),
            (
                "exclude_layover_airports",
                !excluded.is_empty() && (stops_unlisted || stop_airports.any(|code| excluded.contains(code))),
            ),
        ];
        checks.into_iter().filter_map(|(name, broken)| broken.then_some(name))
    }
}

#[derive(Clone, Debug)]
pub struct Question {
    pub origins: Vec<Place>,
    pub destinations: Vec<Place>,
    pub routes: Vec<Route>,
    pub grid: Grid,
    pub terms: Terms,
    pub limits: FareLimits,
    pub sort: Sort,
    pub exhaustive: bool,
    /// Rows asked of each round-trip search. More are slower.
    pub rows_per_search: usize,
    /// How many cells a scout confirms at first, where the caller needs more of a choice than usual.
    pub shortlist: Option<usize>,
}

impl Question {
    pub fn route(&self, cell: Cell) -> &Route {
        &self.routes[cell.series.route]
    }

    pub fn is_round_trip(&self) -> bool {
        self.terms.inbound.is_some()
    }

    /// Such searches take up to a minute each, and have no band.
    pub(super) fn is_slow(&self, cell: Cell) -> bool {
        self.terms.party.minors() > 0 || self.grid.nights(cell).is_some_and(|nights| nights > MOST_QUICK_NIGHTS)
    }

    /// A shortlist's cheapest flight need not win, so its band is not worth a request.
    pub(super) fn wants_band(&self, cell: Cell) -> bool {
        self.shortlist.is_none() && !self.is_slow(cell)
    }

    /// Among nonstops, "fewest stops, then price" is price order.
    pub(super) fn is_nonstop(&self) -> bool {
        [Some(&self.terms.outbound), self.terms.inbound.as_ref()].iter().flatten().all(|leg| leg.max_stops == Some(0))
    }

    fn has_short_list(&self, cell: Cell) -> bool {
        self.is_round_trip() || self.route(cell).multi_airport
    }

    /// The order that is sure to show a cell's cheapest fare.
    pub(super) fn order_for_price(&self, cell: Cell) -> Order {
        if self.has_short_list(cell) && !self.is_nonstop() { Order::Price } else { Order::Default }
    }

    /// The order that best serves what the caller seeks.
    pub(super) fn order(&self, cell: Cell) -> Order {
        match self.sort {
            _ if self.limits.max_price.is_some() => self.order_for_price(cell),
            Sort::Price => self.order_for_price(cell),
            Sort::Duration if self.has_short_list(cell) => Order::Duration,
            Sort::Duration | Sort::Best => Order::Default,
        }
    }

    pub(super) fn fare_search(&self, cell: Cell, order: Order) -> FareSearch<'_> {
        let route = self.route(cell);
        FareSearch {
            from: &route.from,
            to: &route.to,
            multi_airport: route.multi_airport,
            departure: cell.date,
            return_date: self.grid.end(cell),
            order,
            rows: if self.is_round_trip() { self.rows_per_search } else { ONE_WAY_ROWS },
            terms: &self.terms,
        }
    }

    /// Whether a row states a date, airport or currency other than the one asked for.
    pub(super) fn is_contradicted_by(&self, cell: Cell, fare: &Fare) -> bool {
        let route = self.route(cell);
        fare.departure.is_some_and(|date| date != cell.date)
            || fare.return_date.is_some_and(|date| Some(date) != self.grid.end(cell))
            || fare.from.is_some_and(|code| !self.origins[route.origin].is_served_by(code))
            || fare.to.is_some_and(|code| !self.destinations[route.destination].is_served_by(code))
            || fare.currency.is_some_and(|currency| currency != self.terms.currency)
    }
}
