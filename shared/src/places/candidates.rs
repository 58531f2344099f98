//! Where a traveller could go: whom to price first, going by the route table.

use super::{
    Code, Place,
    nearest::REAL_SERVICE,
    reading::{Kind, Reading},
    routes::routes_from,
    table::{self, Entry},
};
use itertools::Itertools;
use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

/// Beside the direct routes, this many of an area's largest airports are worth a trip with a stop.
const LARGEST_WITH_A_STOP: usize = 40;
/// Nobody flies to a place this near.
const TOO_NEAR_KM: f64 = 150.0;
const CLOSED_AIRSPACE: &str = "UA";

pub struct Candidate {
    pub place: Place,
    /// The caller asked for this very place, and not for an area around it.
    pub is_named: bool,
}

/// For each traveller, how much is flown directly to each airport, as a share of their busiest route.
struct DirectFlights(Vec<HashMap<Code, f64>>);

/// The named places, then the areas' places in turn. With nothing `wanted`, the area is the world.
pub fn candidates(travellers: &[Vec<Place>], wanted: &[Place], is_nonstop: bool) -> Vec<Candidate> {
    let direct = DirectFlights::from(travellers);
    let named = wanted.iter().filter(|place| place.wide_area().is_none());
    let mut found = named.map(|place| Candidate { place: place.clone(), is_named: true }).collect_vec();

    let mut areas = wanted.iter().filter_map(Place::wide_area).unique_by(Reading::full_name).map(Some).collect_vec();
    if wanted.is_empty() {
        areas.push(None);
    }
    let mut dealt = Vec::new();
    for area in areas {
        let mut airports = worth_pricing(airports_in(area), &direct, is_nonstop);
        airports.retain(|airport| !is_near_a_home(airport, travellers));
        let places = most_promising_first(airports, &direct).into_iter().map(|airport| direct.place_for(airport));
        dealt.extend(places.unique_by(|place| place.code).enumerate());
    }
    dealt.sort_by_key(|(turn, _)| *turn);
    found.extend(dealt.into_iter().map(|(_, place)| Candidate { place, is_named: false }));
    found.into_iter().unique_by(|candidate| city_code(&candidate.place, candidate.is_named)).collect()
}

/// A city is one destination, unless the caller has named its airports apart.
fn city_code(place: &Place, is_named: bool) -> Code {
    let city = table::airport(place.airports[0]).and_then(|airport| airport.city());
    match city {
        Some(city) if !is_named || place.is_city() => city.code,
        _ => place.code,
    }
}

fn airports_in(area: Option<Reading>) -> Vec<Entry> {
    match area {
        None => table::airports().filter(|airport| airport.country != CLOSED_AIRSPACE).collect(),
        Some(area) if area.kind == Kind::Country => {
            table::airports().filter(|airport| airport.country == area.country).collect()
        }
        Some(area) => area.airports().into_iter().filter_map(table::airport).collect(),
    }
}

fn worth_pricing(mut airports: Vec<Entry>, direct: &DirectFlights, is_nonstop: bool) -> Vec<Entry> {
    airports.retain(|airport| airport.size() >= REAL_SERVICE);
    airports.sort_by_cached_key(|airport| Reverse(airport.size()));
    let mut worth = Vec::new();
    for (rank, airport) in airports.into_iter().enumerate() {
        let is_direct_for_all = direct.travellers_to(airport.code) == direct.0.len();
        if is_direct_for_all || (!is_nonstop && rank < LARGEST_WITH_A_STOP) {
            worth.push(airport);
        }
    }
    worth
}

fn is_near_a_home(airport: &Entry, travellers: &[Vec<Place>]) -> bool {
    let mut homes = travellers.iter().flatten().filter_map(Place::position);
    homes.any(|home| home.km_to(airport.position) < TOO_NEAR_KM)
}

/// Direct flights first, and the busier the sooner. Each further airport of one country counts for less.
fn most_promising_first(airports: Vec<Entry>, direct: &DirectFlights) -> Vec<Entry> {
    let pull = |airport: &Entry| match direct.travellers_to(airport.code) {
        0 => f64::from(airport.size()),
        _ => direct.share_to(airport.code),
    };
    let rank = |airport: &Entry, pull: f64| Reverse((direct.travellers_to(airport.code), (pull * 1e6) as u64));
    let mut of_country = BTreeMap::<&str, f64>::new();
    let mut ranked = Vec::new();
    for airport in airports.into_iter().sorted_by_cached_key(|airport| rank(airport, pull(airport))) {
        let count = of_country.entry(airport.country).or_default();
        *count += 1.0;
        ranked.push((rank(&airport, pull(&airport) / *count), airport));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, airport)| airport).collect()
}

impl DirectFlights {
    fn from(travellers: &[Vec<Place>]) -> Self {
        let mut shares = Vec::new();
        for origins in travellers {
            let mut weights = HashMap::<Code, f64>::new();
            for (to, weight) in origins.iter().flat_map(|place| &place.airports).flat_map(|code| routes_from(*code)) {
                *weights.entry(to).or_default() += f64::from(weight);
            }
            let busiest = weights.values().copied().fold(1.0, f64::max);
            shares.push(weights.into_iter().map(|(to, weight)| (to, weight / busiest)).collect());
        }
        Self(shares)
    }

    fn travellers_to(&self, airport: Code) -> usize {
        self.0.iter().filter(|shares| shares.contains_key(&airport)).count()
    }

    fn share_to(&self, airport: Code) -> f64 {
        self.0.iter().filter_map(|shares| shares.get(&airport)).sum()
    }

    /// Its whole city, unless the direct flights all go to this one airport. More airports cost more requests.
    fn place_for(&self, airport: Entry) -> Place {
        let is_another_choice = |code: &Code| *code != airport.code && self.travellers_to(*code) > 0;
        let has_no_favourite =
            |city: &Entry| self.travellers_to(airport.code) == 0 || city.airports().iter().any(is_another_choice);
        Place::from(airport.city().filter(has_no_favourite).unwrap_or(airport))
    }
}
