//! The product's airport, city and route tables. They are parsed here, so that a misreading there shows in tests.

use super::airports::Code;
use jiff::tz::TimeZone;
use std::collections::{HashMap, HashSet};
use std::sync::{LazyLock, OnceLock};

static AIRPORTS: LazyLock<HashMap<Code, AirportRow>> = LazyLock::new(read_airports);
static CITIES: LazyLock<HashMap<Code, CityRow>> = LazyLock::new(read_cities);
static ROUTES: LazyLock<HashMap<Code, HashSet<Code>>> = LazyLock::new(read_routes);

pub(super) struct AirportRow {
    pub name: &'static str,
    pub latitude: f64,
    pub longitude: f64,
    pub city: Code,
    /// About how many destinations it has.
    pub size: u32,
    zone_name: &'static str,
    /// Loaded on first use: there are hundreds, and a test needs few.
    zone: OnceLock<TimeZone>,
}

impl AirportRow {
    pub fn zone(&self) -> &TimeZone {
        self.zone.get_or_init(|| TimeZone::get(self.zone_name).expect("an IANA time zone"))
    }
}

pub(super) struct CityRow {
    pub name: &'static str,
    pub airports: Vec<Code>,
}

pub(super) fn airport(code: Code) -> Option<&'static AirportRow> {
    AIRPORTS.get(&code)
}

pub(super) fn city(code: Code) -> Option<&'static CityRow> {
    CITIES.get(&code)
}

/// The airports with a direct flight to or from this one, in no fixed order.
pub(super) fn neighbours(code: Code) -> impl Iterator<Item = Code> {
    ROUTES.get(&code).into_iter().flatten().copied()
}

pub(super) fn joins(one: Code, other: Code) -> bool {
    ROUTES.get(&one).is_some_and(|neighbours| neighbours.contains(&other))
}

fn read_airports() -> HashMap<Code, AirportRow> {
    let mut airports = HashMap::new();
    for columns in rows(include_str!("../../../../shared/src/places/data/airports.tsv")) {
        let [airport, names, _, _, latitude, longitude, city, size, zone_name, _] = columns;
        let row = AirportRow {
            name: first_name(names),
            latitude: latitude.parse().expect("a latitude"),
            longitude: longitude.parse().expect("a longitude"),
            city: code(city),
            size: size.parse().expect("a size"),
            zone_name,
            zone: OnceLock::new(),
        };
        airports.insert(code(airport), row);
    }
    airports
}

fn read_cities() -> HashMap<Code, CityRow> {
    let mut cities = HashMap::new();
    for columns in rows(include_str!("../../../../shared/src/places/data/cities.tsv")) {
        let [city, names, _, _, _, _, airports, _] = columns;
        let airports = airports.split(' ').map(code).collect();
        cities.insert(code(city), CityRow { name: first_name(names), airports });
    }
    cities
}

fn read_routes() -> HashMap<Code, HashSet<Code>> {
    let mut routes: HashMap<Code, HashSet<Code>> = HashMap::new();
    for [airport, entries] in rows(include_str!("../../../../shared/src/places/data/routes.tsv")) {
        let one = code(airport);
        for entry in entries.split(' ') {
            // The table lists a pair once, for both directions.
            let other = code(&entry[..3]);
            routes.entry(one).or_default().insert(other);
            routes.entry(other).or_default().insert(one);
        }
    }
    routes
}

fn rows<const COLUMNS: usize>(table: &'static str) -> impl Iterator<Item = [&'static str; COLUMNS]> {
    table.lines().map(|line| line.split('\t').collect::<Vec<_>>().try_into().expect("the columns in the README"))
}

fn first_name(names: &str) -> &str {
    names.split_once('|').map_or(names, |(first, _)| first)
}

fn code(text: &str) -> Code {
    Code::parse(text).expect("a three-letter code")
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_airport_has_a_known_time_zone() {
        assert!(super::AIRPORTS.len() > 4000);
        for row in super::AIRPORTS.values() {
            assert!(row.zone().iana_name().is_some());
        }
    }
}
