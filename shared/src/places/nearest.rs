//! The airports that serve a point.

use super::{
    position::Position,
    table::{self, Entry},
};
use itertools::Itertools;

/// An airport with fewer routes than this is seldom worth a billed search, where there is a choice.
pub(super) const REAL_SERVICE: u32 = 5;
const FARTHEST_KM: f64 = 400.0;
const MOST_FOR_A_TOWN: usize = 3;

/// Getting to any airport is as much trouble as this many kilometres.
const FIXED_KM: f64 = 20.0;
/// With ten times the routes, an airport is worth twice the journey.
const PULL_OF_ROUTES: f64 = 0.3;
const BORDER_PENALTY: f64 = 1.5;
/// Another airport is searched too if it is at most this many times the trouble of the best.
const NEARLY_AS_GOOD: f64 = 1.25;

#[derive(Clone, Copy)]
pub(super) struct Near {
    pub airport: Entry,
    pub km: f64,
}

/// The airports with flights that are within `km`.
pub(super) fn within(km: f64, of: Position) -> impl Iterator<Item = Near> {
    let with_flights = table::airports().filter(|airport| airport.size() > 0);
    with_flights.map(move |airport| Near { airport, km: airport.position.km_to(of) }).filter(move |near| near.km <= km)
}

/// The few airports that people there use, the best first: near ones, and large ones a little farther off.
pub(super) fn serving(town: Position, country: &str) -> Vec<Near> {
    let trouble = |near: &Near| {
        let border = if near.airport.country == country { 1.0 } else { BORDER_PENALTY };
        border * (FIXED_KM + near.km) / f64::from(near.airport.size()).powf(PULL_OF_ROUTES)
    };
    let mut best = within(FARTHEST_KM, town)
        .k_smallest_by(MOST_FOR_A_TOWN, |one, other| trouble(one).total_cmp(&trouble(other)))
        .collect_vec();
    let least = best.first().map_or(0.0, trouble);
    best.retain(|near| trouble(near) <= least * NEARLY_AS_GOOD);
    best
}
