//! One thing that a name can mean: an airport, a city with airports, a town with none, or an area.

use super::{
    code::Code,
    key::key,
    position::Position,
    table::{self, Entry},
};
use itertools::Itertools;

/// Fame is counted in inhabitants. A route from a place makes it about as well known as this many.
const FAME_OF_A_ROUTE: u64 = 50_000;
const FAME_OF_A_COUNTRY: u64 = 20_000_000;
/// Our own list has only places that travellers ask for.
const FAME_OF_A_DESTINATION: u64 = 6_000_000;
const LEAST_FAME_OF_A_STATE: u64 = 300_000;
/// Travellers name the states of these countries. Elsewhere a province is seldom better known than a city.
const COUNTRIES_OF_FAMOUS_STATES: [&str; 9] = ["US", "CA", "AU", "GB", "IN", "BR", "MX", "CN", "DE"];

/// Where one place has several rows, the first of these is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Country,
    /// An island, a resort or a sight: somewhere to stay.
    Resort,
    /// A continent or an informal region.
    Region,
    City,
    Town,
    State,
    Airport,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub kind: Kind,
    names: &'static str,
    /// Empty for an area in several countries.
    pub country: &'static str,
    regions: &'static str,
    /// `None` for an area.
    pub position: Option<Position>,
    population: u64,
    /// An area's airports.
    listed: &'static str,
    /// For an airport or a city.
    pub entry: Option<Entry>,
}

impl From<Entry> for Reading {
    fn from(entry: Entry) -> Self {
        Self {
            kind: if entry.is_airport() { Kind::Airport } else { Kind::City },
            names: entry.names,
            country: entry.country,
            regions: entry.regions,
            position: Some(entry.position),
            population: entry.population(),
            listed: "",
            entry: Some(entry),
        }
    }
}

impl Reading {
    pub fn of_town(line: &'static str) -> Option<Self> {
        let (names, country, regions, latitude, longitude, population) = line.split('\t').collect_tuple()?;
        let position = Some(Position { latitude, longitude });
        let population = population.parse().ok()?;
        Some(Self { kind: Kind::Town, names, country, regions, position, population, listed: "", entry: None })
    }

    pub fn of_area(line: &'static str) -> Option<Self> {
        let (kind, names, country, listed) = line.split('\t').collect_tuple()?;
        let kind = match kind {
            "country" => Kind::Country,
            "state" => Kind::State,
            "island" | "resort" => Kind::Resort,
            "region" | "world" => Kind::Region,
            _ => return None,
        };
        Some(Self { kind, names, country, regions: "", position: None, population: 0, listed, entry: None })
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.names.split('|')
    }

    pub fn name(&self) -> &'static str {
        self.names().next().unwrap_or_default()
    }

    /// Its state or province, by name and, in some countries, by code.
    pub fn regions(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.regions.split('|').filter(|region| !region.is_empty())
    }

    /// `wanted` is a name's key.
    pub fn has_region(&self, wanted: &str) -> bool {
        self.regions().any(|region| key(region) == wanted)
    }

    pub fn is_area(&self) -> bool {
        self.position.is_none()
    }

    /// The most useful first. A town has none.
    pub fn airports(&self) -> Vec<Code> {
        match self.entry {
            Some(entry) => entry.airports(),
            None => self.listed.split(' ').filter_map(Code::parse).collect(),
        }
    }

    /// How many routes are flown from its airports.
    pub fn size(&self) -> u32 {
        table::size_of_all(&self.airports())
    }

    /// How likely it is to be what a traveller means by its name.
    pub fn fame(&self) -> u64 {
        match self.kind {
            Kind::Country => FAME_OF_A_COUNTRY,
            Kind::Resort | Kind::Region => FAME_OF_A_DESTINATION,
            Kind::State if COUNTRIES_OF_FAMOUS_STATES.contains(&self.country) => {
                3 * LEAST_FAME_OF_A_STATE + u64::from(self.size()) * FAME_OF_A_ROUTE / 2
            }
            Kind::State => LEAST_FAME_OF_A_STATE,
            Kind::City | Kind::Town | Kind::Airport => self.population + u64::from(self.size()) * FAME_OF_A_ROUTE,
        }
    }

    /// Its own position, or an area's main airport's.
    pub fn centre(&self) -> Option<Position> {
        self.position.or_else(|| Some(table::airport(*self.airports().first()?)?.position))
    }

    pub fn km_to(&self, other: &Self) -> Option<f64> {
        Some(self.centre()?.km_to(other.centre()?))
    }

    /// "Rome, Italy", or "Portland, OR, United States".
    pub fn full_name(&self) -> String {
        // Names repeat from state to state in the US and Canada, whose states have two-letter codes.
        let state = self.regions().nth(1).filter(|code| code.len() == 2);
        // Our own list tells some namesakes apart by their country: "Lagos Portugal".
        let is_unsaid = |country: &&str| self.kind != Kind::Resort || !self.name().ends_with(country);
        let country = if self.kind == Kind::Country { None } else { table::country_name(self.country) };
        let country = country.filter(is_unsaid);
        [Some(self.name()), state, country].into_iter().flatten().dedup().join(", ")
    }
}
