//! The embedded tables. They are read in place, so a cold start and a lookup by code parse nothing else.

use super::{code::Code, position::Position};

static AIRLINES: &str = include_str!("data/airlines.tsv");
pub(super) static AIRPORTS: &str = include_str!("data/airports.tsv");
pub(super) static CITIES: &str = include_str!("data/cities.tsv");
static COUNTRIES: &str = include_str!("data/countries.tsv");
pub(super) static ROUTES: &str = include_str!("data/routes.tsv");

/// A line of the airport or the city table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub code: Code,
    /// Parted by `|`, as the regions are.
    pub names: &'static str,
    pub country: &'static str,
    pub regions: &'static str,
    pub position: Position,
    /// An airport's city, or a city's airports.
    related: &'static str,
    /// An airport's routes, or a city's inhabitants.
    count: &'static str,
    /// An airport's IANA time zone, such as "Europe/Rome". `None` for a city.
    pub zone: Option<&'static str>,
    /// A renamed airport's other codes.
    other_codes: Option<&'static str>,
}

impl Entry {
    pub fn parse(line: &'static str) -> Option<Self> {
        let mut columns = line.split('\t');
        Some(Self {
            code: Code::parse(columns.next()?)?,
            names: columns.next()?,
            country: columns.next()?,
            regions: columns.next()?,
            position: Position { latitude: columns.next()?, longitude: columns.next()? },
            related: columns.next()?,
            count: columns.next()?,
            zone: columns.next(),
            other_codes: columns.next(),
        })
    }

    pub fn is_airport(&self) -> bool {
        self.zone.is_some()
    }

    /// The airports that this entry means, the most useful first.
    pub fn airports(&self) -> Vec<Code> {
        if self.is_airport() { vec![self.code] } else { self.related.split(' ').filter_map(Code::parse).collect() }
    }

    pub fn city(&self) -> Option<Self> {
        if self.is_airport() { city(Code::parse(self.related)?) } else { Some(*self) }
    }

    /// How many routes are flown from its airports.
    pub fn size(&self) -> u32 {
        if self.is_airport() {
            return self.count.parse().unwrap_or_default();
        }
        size_of_all(&self.airports())
    }

    pub fn population(&self) -> u64 {
        if self.is_airport() { 0 } else { self.count.parse().unwrap_or_default() }
    }

    pub fn km_to(&self, other: &Self) -> f64 {
        self.position.km_to(other.position)
    }
}

pub(super) fn airport(code: Code) -> Option<Entry> {
    Entry::parse(line_of(AIRPORTS, code.as_str())?)
}

/// How many routes are flown from these airports.
pub(super) fn size_of_all(airports: &[Code]) -> u32 {
    airports.iter().copied().filter_map(airport).map(|airport| airport.size()).sum()
}

/// A renamed airport answers to its old code and its new one.
pub(super) fn airport_or_renamed(code: Code) -> Option<Entry> {
    let was_renamed = |airport: &Entry| airport.other_codes.is_some_and(|codes| codes.contains(code.as_str()));
    airport(code).or_else(|| airports().find(was_renamed))
}

pub(super) fn city(code: Code) -> Option<Entry> {
    Entry::parse(line_of(CITIES, code.as_str())?)
}

pub(super) fn airports() -> impl Iterator<Item = Entry> {
    AIRPORTS.lines().filter_map(Entry::parse)
}

pub(super) fn cities() -> impl Iterator<Item = Entry> {
    CITIES.lines().filter_map(Entry::parse)
}

/// The same code, if it is a country's.
pub(super) fn country_code(code: &str) -> Option<&'static str> {
    line_of(COUNTRIES, code)?.split('\t').next()
}

pub(super) fn country_name(code: &str) -> Option<&'static str> {
    line_of(COUNTRIES, code)?.split(['\t', '|']).nth(1)
}

/// The name of the airline with this IATA code, in capitals. Codes are reused, so the name can be out of date.
pub fn airline_name(code: &str) -> Option<&'static str> {
    let (_code, name) = line_of(AIRLINES, code)?.split_once('\t')?;
    Some(name)
}

pub(crate) fn all_airline_names() -> impl Iterator<Item = &'static str> {
    airlines().map(|(_code, name)| name)
}

/// Each airline's code and name.
pub(super) fn airlines() -> impl Iterator<Item = (&'static str, &'static str)> {
    AIRLINES.lines().filter_map(|line| line.split_once('\t'))
}

/// The `CODE:count` entries of the airports that are joined to this one and sort after it.
pub(super) fn routes_under(code: Code) -> Option<&'static str> {
    let (_code, entries) = line_of(ROUTES, code.as_str())?.split_once('\t')?;
    Some(entries)
}

/// Binary search of a table that is sorted by its first column.
fn line_of(mut table: &'static str, key: &str) -> Option<&'static str> {
    while !table.is_empty() {
        // Half way may be inside a letter, so the search is of bytes.
        let start = memchr::memrchr(b'\n', &table.as_bytes()[..table.len() / 2]).map_or(0, |newline| newline + 1);
        let end = start + memchr::memchr(b'\n', &table.as_bytes()[start..])?;
        let (line, rest) = (&table[start..end], &table[end + 1..]);
        table = match line.split('\t').next()?.cmp(key) {
            std::cmp::Ordering::Equal => return Some(line),
            std::cmp::Ordering::Less => rest,
            std::cmp::Ordering::Greater => &table[..start],
        };
    }
    None
}
