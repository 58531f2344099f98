//! What a question about destinations has beyond its flights.

use crate::{
    places::{Code, Place},
    search::flights::{Question, Route},
};
use itertools::Itertools;
use serde_json::{Map, Value};
use std::fmt;

pub const USUAL_BUDGET: usize = 40;

/// The flights' destinations are the candidates, the most promising first.
pub struct DestinationWishes {
    /// For each of the flights' origins, whose it is. A traveller with several takes the cheapest.
    pub traveller_of: Vec<usize>,
    pub travellers: usize,
    /// How many destinations to confirm live.
    pub rows: usize,
    /// Candidates that are left out of the flights, since no budget of this size could reach them.
    pub further_candidates: usize,
    /// Some candidates are our own choice within an area.
    pub are_chosen_by_us: bool,
    pub min_temperature_c: Option<f64>,
    /// The names of the places and areas to choose among. None means anywhere.
    pub among: Vec<String>,
    /// The names of those that were left out.
    pub excluded: Vec<String>,
    pub done: Done,
    /// The call's own arguments, for `continue_with`.
    pub arguments: Map<String, Value>,
}

/// The candidates that earlier calls have priced. As `progress` they are codes, with a `~` after those priced in part.
#[derive(Clone, Default)]
pub struct Done {
    pub(super) finished: Vec<Code>,
    pub(super) in_part: Vec<Code>,
}

impl Done {
    pub fn parse(progress: &str) -> Option<Self> {
        let mut done = Self::default();
        for item in progress.split('-') {
            match item.strip_suffix('~') {
                Some(code) => done.in_part.push(Code::parse(code)?),
                None => done.finished.push(Code::parse(item)?),
            }
        }
        Some(done)
    }

    pub fn has(&self, code: Code) -> bool {
        self.finished.contains(&code) || self.in_part.contains(&code)
    }
}

impl fmt::Display for Done {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_part = self.in_part.iter().map(|code| format!("{code}~"));
        write!(f, "{}", self.finished.iter().map(Code::to_string).chain(in_part).format("-"))
    }
}

impl DestinationWishes {
    /// For each traveller, text that is read as their origins again.
    pub fn origins_as_arguments(&self, question: &Question) -> Vec<String> {
        let mut arguments = vec![Vec::new(); self.travellers];
        for (place, traveller) in question.origins.iter().zip(&self.traveller_of) {
            arguments[*traveller].push(place.argument());
        }
        arguments.iter().map(|places| places.join("; ")).collect()
    }

    pub(super) fn traveller_on(&self, route: &Route) -> usize {
        self.traveller_of[route.origin]
    }

    /// For each destination and each traveller, the routes there. Someone who lives there has none.
    pub(super) fn routes_by_destination(&self, question: &Question) -> Vec<Vec<Vec<usize>>> {
        let mut routes = vec![vec![Vec::new(); self.travellers]; question.destinations.len()];
        for (index, route) in question.routes.iter().enumerate() {
            routes[route.destination][self.traveller_on(route)].push(index);
        }
        routes
    }
}

/// Destination by destination. A traveller who lives in one needs no flight to it.
pub fn routes_between(
    origins: &[Place],
    traveller_of: &[usize],
    destinations: &[Place],
    round_trip: bool,
) -> Vec<Route> {
    let mut routes = Vec::new();
    for (destination, place) in destinations.iter().enumerate() {
        let lives_there = |traveller: usize| {
            origins.iter().zip(traveller_of).any(|(home, owner)| *owner == traveller && home.shares_city_with(place))
        };
        for origin in (0..origins.len()).filter(|origin| !lives_there(traveller_of[*origin])) {
            routes.push(Route::new(origins, origin, destinations, destination, round_trip));
        }
    }
    routes
}
