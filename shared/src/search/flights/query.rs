//! A flight question written down as its tool's arguments, so that it can be asked again.

use super::{Earlier, Question, Sort};
use crate::{
    model::{Amount, Cabin, Currency},
    places::Place,
    schedule::{Cell, LONGEST_SKIP_CODE},
    search::query::{Schedule, if_set, unless},
};
use itertools::Itertools;
use jiff::civil::{Date, DateTime, Weekday};
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;
use std::collections::BTreeSet;

/// Whole arguments for a flight tool. Defaults are left out.
#[skip_serializing_none]
#[derive(Clone, Serialize, JsonSchema)]
pub struct FlightQuery {
    pub from_airport: String,
    pub to_airport: String,
    #[schemars(with = "Option<String>")]
    pub departure_date_from: Option<Date>,
    #[schemars(with = "Option<String>")]
    pub departure_date_to: Option<Date>,
    #[schemars(with = "Option<Vec<String>>")]
    pub departure_dates: Option<Vec<Date>>,
    pub nights: Option<Vec<usize>>,
    #[schemars(with = "Option<String>")]
    pub return_date: Option<Date>,
    pub return_weekdays: Option<Vec<String>>,
    #[serde(flatten)]
    pub filters: FlightFilters,
    pub adults: Option<usize>,
    pub children: Option<usize>,
    pub infants_on_lap: Option<usize>,
    pub infants_in_seat: Option<usize>,
    pub seat_type: Option<Cabin>,
    pub currency: Option<Currency>,
    pub sort_by: Option<Sort>,
    pub limit: Option<usize>,
    pub max_searches: Option<usize>,
    pub exhaustive: Option<bool>,
    pub verbose: Option<bool>,
    pub returns_per_outbound: Option<usize>,
    pub use_fallback: Option<bool>,
    /// An opaque code for the combinations that need no search. It fits only these arguments.
    pub skip_combinations: Option<String>,
    /// The lowest fare so far.
    pub price_to_beat: Option<Amount>,
    /// An opaque code for the searches that are done.
    pub progress: Option<String>,
}

/// The filters of a flight question, under the names of their arguments.
#[skip_serializing_none]
#[derive(Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct FlightFilters {
    pub max_stops: Option<usize>,
    pub max_departure_stops: Option<usize>,
    pub max_return_stops: Option<usize>,
    pub airline_codes: Option<Vec<String>>,
    pub departure_airline_codes: Option<Vec<String>>,
    pub return_airline_codes: Option<Vec<String>>,
    pub exclude_airline_codes: Option<Vec<String>>,
    pub departure_time_min: Option<usize>,
    pub departure_time_max: Option<usize>,
    pub arrival_time_min: Option<usize>,
    pub arrival_time_max: Option<usize>,
    pub return_departure_time_min: Option<usize>,
    pub return_departure_time_max: Option<usize>,
    pub return_arrival_time_min: Option<usize>,
    pub return_arrival_time_max: Option<usize>,
    pub max_price: Option<Amount>,
    pub max_duration_hours: Option<f64>,
    pub max_layover_hours: Option<f64>,
    pub exclude_layover_airports: Option<Vec<String>>,
    #[schemars(with = "Option<String>")]
    pub arrive_by: Option<DateTime>,
    #[schemars(with = "Option<String>")]
    pub back_by: Option<DateTime>,
}

impl Question {
    pub fn filters(&self) -> FlightFilters {
        let (outbound, limits) = (&self.terms.outbound, &self.limits);
        let listed = |codes: &[String]| unless(Vec::new(), codes.to_vec());
        let mut filters = FlightFilters {
            exclude_airline_codes: listed(&outbound.excluded_airlines),
            departure_time_min: outbound.departs.min,
            departure_time_max: outbound.departs.max,
            arrival_time_min: outbound.arrives.min,
            arrival_time_max: outbound.arrives.max,
            max_price: limits.max_price,
            max_duration_hours: limits.max_duration_hours,
            max_layover_hours: limits.max_layover_hours,
            exclude_layover_airports: listed(
                &limits.exclude_layover_airports.iter().map(Place::argument).collect_vec(),
            ),
            arrive_by: limits.arrive_by,
            back_by: limits.back_by,
            ..FlightFilters::default()
        };
        match &self.terms.inbound {
            None => {
                filters.max_stops = outbound.max_stops;
                filters.airline_codes = listed(&outbound.airlines);
            }
            Some(inbound) => {
                filters.max_departure_stops = outbound.max_stops;
                filters.max_return_stops = inbound.max_stops;
                filters.departure_airline_codes = listed(&outbound.airlines);
                filters.return_airline_codes = listed(&inbound.airlines);
                filters.return_departure_time_min = inbound.departs.min;
                filters.return_departure_time_max = inbound.departs.max;
                filters.return_arrival_time_min = inbound.arrives.min;
                filters.return_arrival_time_max = inbound.arrives.max;
            }
        }
        filters
    }

    pub fn whole_query(&self) -> Option<FlightQuery> {
        self.query_without(&[], &Earlier::default())
    }

    /// This question without its `finished` cells. `None` if no others are left, or they are too scattered to state.
    pub(super) fn query_without(&self, finished: &[Cell], earlier: &Earlier) -> Option<FlightQuery> {
        let remainder = self.grid.remainder(finished, |routes| self.every_pair_among(&routes))?;
        let progress = earlier.code(self);
        if progress.as_ref().is_some_and(|code| code.len() > LONGEST_SKIP_CODE) {
            return None;
        }
        let (origins, destinations) = self.ends_of(&remainder.routes);
        let names = |places: &[Place], chosen: BTreeSet<usize>| {
            chosen.into_iter().map(|index| places[index].argument()).join("; ")
        };
        let (schedule, party) = (Schedule::of(&remainder), self.terms.party);
        Some(FlightQuery {
            from_airport: names(&self.origins, origins),
            to_airport: names(&self.destinations, destinations),
            departure_date_from: schedule.first,
            departure_date_to: schedule.last,
            departure_dates: schedule.dates,
            nights: schedule.nights,
            return_date: schedule.end,
            return_weekdays: unless(Vec::new(), self.return_weekdays.iter().map(weekday_name).collect()),
            filters: self.filters(),
            adults: unless(1, party.adults),
            children: unless(0, party.children),
            infants_on_lap: unless(0, party.infants_on_lap),
            infants_in_seat: unless(0, party.infants_in_seat),
            seat_type: unless(Cabin::default(), self.terms.cabin),
            currency: unless(Currency::default(), self.terms.currency),
            sort_by: unless(Sort::default(), self.sort),
            limit: self.rows.limit,
            max_searches: self.max_searches,
            exhaustive: if_set(self.exhaustive),
            verbose: if_set(self.rows.verbose),
            returns_per_outbound: self.tuning.returns_per_outbound,
            use_fallback: self.tuning.use_fallback,
            skip_combinations: remainder.skip_code,
            price_to_beat: earlier.marks.price,
            progress,
        })
    }

    /// The origins and the destinations of these routes.
    fn ends_of(&self, routes: &BTreeSet<usize>) -> (BTreeSet<usize>, BTreeSet<usize>) {
        routes.iter().map(|route| (self.routes[*route].origin, self.routes[*route].destination)).unzip()
    }

    /// Arguments name origins and destinations, not routes, so asking for some routes brings others along.
    fn every_pair_among(&self, routes: &BTreeSet<usize>) -> BTreeSet<usize> {
        let (origins, destinations) = self.ends_of(routes);
        let routes = self.routes.iter();
        routes.positions(|route| origins.contains(&route.origin) && destinations.contains(&route.destination)).collect()
    }
}

fn weekday_name(weekday: &Weekday) -> String {
    format!("{weekday:?}").to_lowercase()
}
