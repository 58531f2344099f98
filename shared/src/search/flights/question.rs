//! What the caller asked, checked and resolved.

use super::{FareLimits, Route};
use crate::{
    model::{Fare, Terms},
    places::Place,
    schedule::{Cell, Grid},
    search::Rows,
    upstream::flights::{FareSearch, Order, Tuning},
};
use jiff::civil::Weekday;
use schemars::JsonSchema;
use serde::Serialize;

/// A one-way answers as quickly at 100 rows as at 10, and then has both the cheapest fare and the band.
const ONE_WAY_ROWS: usize = 100;
/// Longer round trips take the upstream's slow path.
const MOST_QUICK_NIGHTS: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    #[default]
    Best,
    Price,
    Duration,
}

#[derive(Clone, Debug)]
pub struct Question {
    pub origins: Vec<Place>,
    pub destinations: Vec<Place>,
    pub routes: Vec<Route>,
    pub grid: Grid,
    pub return_weekdays: Vec<Weekday>,
    pub terms: Terms,
    pub limits: FareLimits,
    pub sort: Sort,
    pub exhaustive: bool,
    pub max_searches: Option<usize>,
    pub rows: Rows,
    pub tuning: Tuning,
    /// Rows asked of each round-trip search. More are slower.
    pub rows_per_search: usize,
    /// How many cells a scout confirms at first, where the caller needs more of a choice than usual.
    pub shortlist: Option<usize>,
}

impl Question {
    pub fn route(&self, cell: Cell) -> &Route {
        &self.routes[cell.series.route]
    }

    /// How many cells were asked for to this destination.
    pub fn cells_to(&self, destination: usize) -> usize {
        let series = self.grid.series().filter(|series| self.routes[series.route].destination == destination);
        series.map(|series| self.grid.size_of(series)).sum()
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
        self.terms.legs().all(|leg| leg.max_stops == Some(0))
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
            tuning: self.tuning,
        }
    }

    /// Whether a row states a date, airport or currency other than the one asked for.
    pub(super) fn is_contradicted_by(&self, cell: Cell, fare: &Fare) -> bool {
        let route = self.route(cell);
        fare.departure_date.is_some_and(|date| date != cell.date)
            || fare.return_date.is_some_and(|date| Some(date) != self.grid.end(cell))
            || fare.outbound.from.is_some_and(|code| !self.origins[route.origin].is_served_by(code))
            || fare.outbound.to.is_some_and(|code| !self.destinations[route.destination].is_served_by(code))
            || fare.price.is_some_and(|price| price.currency != self.terms.currency)
    }
}
