//! A place that a caller named, and the airports near it.

use super::{
    code::Code,
    table::{self, Entry},
};
use itertools::Itertools;

const MOST_NEARBY: usize = 4;
/// An airport with less traffic than this is an airstrip, and not worth a billed search.
pub(super) const AIRLINE_WEIGHT: u32 = 500;
/// Google's idea of a city can take in airports that ours does not.
const CITY_REACH_KM: f64 = 120.0;

/// What a caller named: one airport, or a city with several.
#[derive(Clone, Debug)]
pub struct Place {
    pub code: Code,
    /// The most useful first.
    pub airports: Vec<Code>,
    /// Set for an airport that was added for being near an origin.
    pub distance_km: Option<u32>,
    /// `None` for a code that the table lacks.
    entry: Option<Entry>,
}

impl From<Entry> for Place {
    fn from(entry: Entry) -> Self {
        let airports = entry.airports();
        let code = if let [only] = airports[..] { only } else { entry.code };
        Self { code, airports, distance_km: None, entry: Some(entry) }
    }
}

impl Place {
    pub(super) fn unknown(code: Code) -> Self {
        Self { code, airports: vec![code], distance_km: None, entry: None }
    }

    pub fn is_city(&self) -> bool {
        self.airports.len() > 1
    }

    /// The fewest codes that mean this place to the upstream, which reads a code such as BKK as the airport.
    pub fn fewest_codes(&self) -> Vec<Code> {
        if table::airport(self.code).is_some() { self.airports.clone() } else { vec![self.code] }
    }

    /// "Rome, Italy", or an airport's name and country.
    pub fn name(&self) -> Option<String> {
        self.entry.map(|entry| with_country(&entry))
    }

    /// The city to sleep in: "Rome, Italy" for FCO too.
    pub fn city_name(&self) -> Option<String> {
        Some(with_country(&self.entry?.city()?))
    }

    /// Text that [`resolve()`](super::resolve()) reads as this same place.
    pub fn argument(&self) -> String {
        // The bare code of Bangkok, BKK, means one of its airports.
        self.name()
            .filter(|_| self.is_city() && self.airports.contains(&self.code))
            .unwrap_or_else(|| self.code.to_string())
    }

    /// Nobody flies between two airports of one city.
    pub fn shares_city_with(&self, other: &Self) -> bool {
        let whole_city = |place: &Self| table::airport(place.airports[0])?.city().map(|city| city.airports());
        self.airports.iter().any(|code| other.airports.contains(code))
            || whole_city(self)
                .is_some_and(|city| city.contains(&self.airports[0]) && city.contains(&other.airports[0]))
    }

    /// Whether a flight from or to `airport` answers a question about this place.
    pub fn is_served_by(&self, airport: Code) -> bool {
        let in_reach = || {
            self.entry.zip(table::airport(airport)).is_some_and(|(city, airport)| city.km_to(&airport) <= CITY_REACH_KM)
        };
        self.airports.contains(&airport) || (self.is_city() && in_reach())
    }
}

fn with_country(entry: &Entry) -> String {
    // Names repeat from state to state in the US and Canada, whose states have two-letter codes.
    let state = entry.regions().nth(1).filter(|code| code.len() == 2);
    [Some(entry.name()), state, table::country_name(entry.country)].into_iter().flatten().dedup().join(", ")
}

/// The busiest few airports within `km` of any of the places, nearest first.
pub fn nearby(places: &[Place], km: f64) -> Vec<Place> {
    let distance =
        |airport: &Entry| places.iter().filter_map(|place| Some(place.entry?.km_to(airport))).min_by(f64::total_cmp);
    let is_new = |airport: &Entry| !places.iter().any(|place| place.airports.contains(&airport.code));
    let in_range =
        table::airports().filter_map(|airport| Some((airport, distance(&airport).filter(|distance| *distance <= km)?)));
    in_range
        .filter(|(airport, _)| is_new(airport) && airport.weight() >= AIRLINE_WEIGHT)
        .k_largest_by_key(MOST_NEARBY, |(airport, _)| (airport.weight(), airport.code))
        .map(|(airport, distance)| Place { distance_km: Some(distance.round() as u32), ..Place::from(airport) })
        .sorted_by_key(|place| place.distance_km)
        .collect()
}
