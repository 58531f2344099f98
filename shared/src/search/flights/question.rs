//! What the caller asked, checked and resolved.

use super::{Earlier, FareLimits, Prospect, Route, flying_time::nonstop_hours};
use crate::{
    fanout::Patience,
    model::{Fare, Terms},
    places::Place,
    schedule::{Cell, Grid},
    search::Rows,
    upstream::flights::{LinkFilters, LinkedLeg, LinkedSearch, Tuning},
};
use jiff::civil::Weekday;
use schemars::JsonSchema;
use serde::Serialize;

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
    pub earlier: Earlier,
}

impl Question {
    /// The lowest fare, with no other wishes.
    pub fn by_price(
        origins: Vec<Place>,
        destinations: Vec<Place>,
        routes: Vec<Route>,
        grid: Grid,
        terms: Terms,
        rows_per_search: usize,
    ) -> Self {
        Self {
            origins,
            destinations,
            routes,
            grid,
            terms,
            rows_per_search,
            return_weekdays: Vec::new(),
            limits: FareLimits::default(),
            sort: Sort::Price,
            exhaustive: false,
            max_searches: None,
            rows: Rows::default(),
            tuning: Tuning::default(),
            shortlist: None,
            earlier: Earlier::default(),
        }
    }

    pub fn route(&self, cell: Cell) -> &Route {
        &self.routes[cell.series.route]
    }

    /// How many cells were asked for to this destination.
    pub fn cells_to(&self, destination: usize) -> usize {
        let series = self.grid.series().filter(|series| self.routes[series.route].destination == destination);
        series.map(|series| self.grid.size_of(series)).sum()
    }

    /// One search for each cell and each of its route's groups of airports.
    pub fn searches_to_scan(&self) -> usize {
        self.grid.series().map(|series| self.grid.size_of(series) * self.routes[series.route].groups.len()).sum()
    }

    pub fn is_round_trip(&self) -> bool {
        self.terms.inbound.is_some()
    }

    /// Such searches take up to a minute each, and have no band.
    pub fn is_slow(&self, cell: Cell) -> bool {
        self.terms.party.minors() > 0 || self.grid.nights(cell).is_some_and(|nights| nights > MOST_QUICK_NIGHTS)
    }

    pub(super) fn patience_for(&self, mut cells: impl Iterator<Item = Cell>) -> Patience {
        if cells.any(|cell| self.is_slow(cell)) { Patience::Wait } else { Patience::Hedge }
    }

    /// A shortlist's cheapest flight need not win, so its band is not worth a request.
    pub(super) fn wants_band(&self, cell: Cell) -> bool {
        self.shortlist.is_none() && !self.is_slow(cell)
    }

    pub(super) fn is_nonstop(&self) -> bool {
        self.terms.legs().all(|leg| leg.max_stops == Some(0))
    }

    /// About the least time that one leg can take.
    pub(super) fn nonstop_hours(&self, route: &Route) -> Option<f64> {
        self.km(route).map(nonstop_hours)
    }

    /// `None` for an airport that the table lacks.
    pub fn km(&self, route: &Route) -> Option<f64> {
        self.origins[route.origin].km_to(&self.destinations[route.destination])
    }

    /// By the upstream's filters or by ours.
    pub fn filters_more_than_price(&self) -> bool {
        self.terms.has_filters() || !self.limits.only_limit_price()
    }

    /// Both legs together.
    pub(super) fn most_stops(&self) -> Option<usize> {
        self.terms.legs().map(|leg| leg.max_stops).sum()
    }

    /// False if the filters rule out every fare that is no better than this.
    pub(super) fn could_pass(&self, prospect: Prospect) -> bool {
        let legs = self.terms.legs().count() as f64;
        self.limits.max_price.is_none_or(|most| prospect.price <= most.figure())
            && self.limits.max_duration_hours.is_none_or(|most| f64::from(prospect.seconds) <= most * legs * 3600.0)
            && prospect.stops_at_most(self.most_stops())
    }

    /// Opens this cell's search on Google Flights.
    pub fn link_to(&self, cell: Cell, filters: LinkFilters) -> String {
        let out = self.linked_leg(cell);
        let back = self.grid.end(cell).map(|date| LinkedLeg { from: out.to, to: out.from, date });
        LinkedSearch { legs: [out].into_iter().chain(back).collect(), terms: &self.terms, filters }.link()
    }

    pub(super) fn linked_leg(&self, cell: Cell) -> LinkedLeg<'_> {
        let route = self.route(cell);
        let (from, to) = (&self.origins[route.origin], &self.destinations[route.destination]);
        LinkedLeg { from: &from.airports, to: &to.airports, date: cell.date }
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
