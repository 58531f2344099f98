//! One origin or destination: an airport, or a city with several.

use super::{
    code::Code,
    nearest::{self, Near, REAL_SERVICE},
    position::Position,
    reading::{Kind, Reading},
    routes::km_between,
    table::{self, Entry},
};
use itertools::Itertools;

const FEW_FLIGHTS: u32 = 2;
const MOST_NEARBY: usize = 4;
const MOST_FOR_AN_AREA: usize = 8;
/// In a country or a state, an airport this many times smaller than the largest is not a main one.
const MINOR_AIRPORT: u32 = 8;
/// Nor is one this many times smaller, this near to it.
const MINOR_NEIGHBOUR: u32 = 4;
const NEIGHBOUR_KM: f64 = 120.0;
/// Google's idea of a city can take in airports that ours does not.
const CITY_REACH_KM: f64 = 120.0;

#[derive(Clone, Debug)]
pub struct Place {
    pub code: Code,
    /// The most useful first.
    pub airports: Vec<Code>,
    /// Set for an airport that was taken for being near a town or an origin.
    pub distance_km: Option<u32>,
    /// Another place that the caller named, and that comes to the same airport.
    pub shared_with: Option<String>,
    /// `None` for a code that the table lacks.
    entry: Option<Entry>,
    /// The town or area that the caller named, if this is one of its airports.
    stands_for: Option<Reading>,
    /// It is all that its area comes to.
    stands_alone: bool,
}

impl From<Entry> for Place {
    fn from(entry: Entry) -> Self {
        let airports = entry.airports();
        let code = if let [only] = airports[..] { only } else { entry.code };
        Self { airports, entry: Some(entry), ..Self::unknown(code) }
    }
}

impl From<Near> for Place {
    fn from(near: Near) -> Self {
        Self { distance_km: Some(near.km.round() as u32), ..Self::from(near.airport) }
    }
}

impl Place {
    pub(super) fn unknown(code: Code) -> Self {
        Self {
            code,
            airports: vec![code],
            distance_km: None,
            shared_with: None,
            entry: None,
            stands_for: None,
            stands_alone: false,
        }
    }

    /// What to search for a reading. Empty for a town with no airport in reach.
    pub(super) fn all_for(reading: Reading) -> Vec<Self> {
        let mut places = match (reading.entry, reading.position) {
            (Some(entry), _) if entry.size() >= REAL_SERVICE || (entry.is_airport() && entry.size() > 0) => {
                return vec![entry.into()];
            }
            (entry, Some(position)) => {
                let near = nearest::serving(position, reading.country);
                // A city's few flights stand where no other airport is a better bet.
                let is_beaten =
                    |city: &Entry| near.first().is_some_and(|best| !city.airports().contains(&best.airport.code));
                match entry {
                    Some(city) if !is_beaten(&city) => return vec![city.into()],
                    // The route table sees too few of some countries' flights to write an airport off.
                    Some(city) if city.size() >= FEW_FLIGHTS => {
                        let others = near.into_iter().filter(|near| !city.airports().contains(&near.airport.code));
                        let own = nearest::within(CITY_REACH_KM, position);
                        let own = own.filter(|near| city.airports().contains(&near.airport.code));
                        own.chain(others.take(1)).map(Self::from).collect_vec()
                    }
                    _ => near.into_iter().map(Self::from).collect_vec(),
                }
            }
            (_, None) => main_places(reading),
        };
        let stands_alone = places.len() == 1;
        for place in &mut places {
            (place.stands_for, place.stands_alone) = (Some(reading), stands_alone);
        }
        places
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
        Some(Reading::from(self.entry?).full_name())
    }

    /// "Rome" for FCO too.
    pub fn city_name(&self) -> Option<&'static str> {
        let entry = self.entry?;
        Some(Reading::from(entry.city().unwrap_or(entry)).name())
    }

    pub fn country(&self) -> Option<&'static str> {
        table::country_name(self.entry?.country)
    }

    pub(super) fn position(&self) -> Option<Position> {
        Some(self.entry?.position)
    }

    /// The area that the caller named, if this is only one of its places.
    pub(super) fn wide_area(&self) -> Option<Reading> {
        self.stands_for.filter(|named| named.is_area() && !(self.stands_alone && named.kind == Kind::Resort))
    }

    /// "Crete, Greece", where that is what the caller named.
    pub fn stands_for(&self) -> Option<String> {
        Some(self.stands_for?.full_name())
    }

    /// Where the caller named a town, an island or a resort, that. Otherwise the city: "Rome, Italy" for FCO too.
    pub fn where_to_sleep(&self) -> Option<String> {
        let is_small =
            |named: &Reading| self.stands_alone || matches!(named.kind, Kind::Town | Kind::City | Kind::Resort);
        match self.stands_for {
            Some(named) if is_small(&named) => Some(named.full_name()),
            _ => Some(Reading::from(self.entry?.city()?).full_name()),
        }
    }

    /// Text that [`resolve()`](super::resolve()) reads as this same place.
    pub fn argument(&self) -> String {
        match (self.stands_for(), self.name()) {
            (Some(named), _) => format!("{named} ({})", self.code),
            (None, Some(name)) if self.code_misleads() => name,
            _ => self.code.to_string(),
        }
    }

    /// The bare code of Bangkok, BKK, means one of its airports, and USA means the country.
    pub fn code_misleads(&self) -> bool {
        (self.is_city() && self.airports.contains(&self.code)) || self.code.as_str() == "USA"
    }

    /// Between their main airports. `None` for an airport that the table lacks.
    pub fn km_to(&self, other: &Self) -> Option<f64> {
        km_between(self.airports[0], other.airports[0])
    }

    /// Both are airports of one city, or stand for one town or area that the caller named.
    pub fn is_same_area_as(&self, other: &Self) -> bool {
        self.shares_city_with(other) || (self.stands_for().is_some() && self.stands_for() == other.stands_for())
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
        if self.airports.contains(&airport) {
            return true;
        }
        let (Some(own), Some(other)) = (self.entry, table::airport_or_renamed(airport)) else { return false };
        self.airports.contains(&other.code) || (self.is_city() && own.km_to(&other) <= CITY_REACH_KM)
    }

    /// Whether the airport is in what the caller named. To avoid a country is to avoid its minor airports too.
    pub fn takes_in(&self, airport: Code) -> bool {
        let is_in_area = match self.stands_for {
            Some(area) if area.kind == Kind::Country => {
                table::airport(airport).is_some_and(|airport| airport.country == area.country)
            }
            Some(area) => area.airports().contains(&airport),
            None => false,
        };
        is_in_area || self.airports.contains(&airport)
    }
}

/// An area's largest airports, with those of one city taken together.
fn main_places(area: Reading) -> Vec<Place> {
    let listed = area.airports();
    let mut airports = listed.iter().filter_map(|code| table::airport(*code)).collect_vec();
    // Our own list has only the airports that matter.
    if let (Kind::Country | Kind::State, Some(&largest)) = (area.kind, airports.first()) {
        airports.retain(|airport| airport.code == largest.code || !is_minor_beside(airport, &largest));
    }
    let with_its_city = |airport: Entry| {
        let is_mostly_inside = |city: &Entry| city.airports().iter().filter(|code| listed.contains(code)).count() > 1;
        Place::from(airport.city().filter(is_mostly_inside).unwrap_or(airport))
    };
    airports.into_iter().map(with_its_city).unique_by(|place| place.code).take(MOST_FOR_AN_AREA).collect()
}

fn is_minor_beside(airport: &Entry, largest: &Entry) -> bool {
    let times = if airport.km_to(largest) <= NEIGHBOUR_KM { MINOR_NEIGHBOUR } else { MINOR_AIRPORT };
    airport.size() < REAL_SERVICE || airport.size() * times < largest.size()
}

/// The nearest few airports with real service within `km` of any of the places, nearest first.
pub fn nearby(places: &[Place], km: f64) -> Vec<Place> {
    let is_new = |near: &Near| !places.iter().any(|place| place.airports.contains(&near.airport.code));
    let positions = places.iter().filter_map(Place::position);
    positions
        .flat_map(|position| nearest::within(km, position))
        .filter(|near| is_new(near) && near.airport.size() >= REAL_SERVICE)
        .sorted_by(|one, other| one.km.total_cmp(&other.km))
        .unique_by(|near| near.airport.code)
        .take(MOST_NEARBY)
        .map(Place::from)
        .collect()
}
