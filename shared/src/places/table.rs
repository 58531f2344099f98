//! The embedded tables. They are read in place, so a cold start and a lookup by code parse nothing else.

use super::code::Code;

static AIRLINES: &str = include_str!("data/airlines.tsv");
static AIRPORTS: &str = include_str!("data/airports.tsv");
static CITIES: &str = include_str!("data/cities.tsv");
static COUNTRIES: &str = include_str!("data/countries.tsv");
static ROUTES: &str = include_str!("data/routes.tsv");

const EARTH_RADIUS_KM: f64 = 6371.0;

/// A line of the airport or the city table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub code: Code,
    names: &'static str,
    pub country: &'static str,
    regions: &'static str,
    position: [&'static str; 2],
    /// An airport's city, or a city's airports.
    related: &'static str,
    /// An airport's share of scheduled traffic. `None` for a city.
    weight: Option<&'static str>,
    /// An airport's IANA time zone, such as "Europe/Rome". `None` for a city.
    pub zone: Option<&'static str>,
}

impl Entry {
    fn parse(line: &'static str) -> Option<Self> {
        // On columns this short, a test of each character is quicker than the search that a lone `char` starts.
        let mut columns = line.split(['\t']);
        Some(Self {
            code: Code::parse(columns.next()?)?,
            names: columns.next()?,
            country: columns.next()?,
            regions: columns.next()?,
            position: [columns.next()?, columns.next()?],
            related: columns.next()?,
            weight: columns.next(),
            zone: columns.next(),
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.names.split(['|'])
    }

    pub fn name(&self) -> &'static str {
        self.names().next().unwrap_or_default()
    }

    pub fn regions(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.regions.split('|').filter(|region| !region.is_empty())
    }

    /// The airports that this entry means, the most useful first.
    pub fn airports(&self) -> Vec<Code> {
        if self.weight.is_some() { vec![self.code] } else { self.related.split(' ').filter_map(Code::parse).collect() }
    }

    pub fn city_code(&self) -> Option<Code> {
        if self.weight.is_some() { Code::parse(self.related) } else { Some(self.code) }
    }

    pub fn city(&self) -> Option<Self> {
        city(self.city_code()?)
    }

    pub fn weight(&self) -> u32 {
        match self.weight {
            Some(weight) => weight.parse().unwrap_or_default(),
            None => self.airports().into_iter().filter_map(airport).map(|airport| airport.weight()).sum(),
        }
    }

    pub fn km_to(&self, other: &Self) -> f64 {
        let radians =
            |entry: &Self| entry.position.map(|degrees| degrees.parse::<f64>().unwrap_or_default().to_radians());
        let ([lat, lon], [other_lat, other_lon]) = (radians(self), radians(other));
        let haversine = ((lat - other_lat) / 2.0).sin().powi(2)
            + lat.cos() * other_lat.cos() * ((lon - other_lon) / 2.0).sin().powi(2);
        2.0 * EARTH_RADIUS_KM * haversine.sqrt().min(1.0).asin()
    }
}

pub(super) fn airport(code: Code) -> Option<Entry> {
    Entry::parse(line_of(AIRPORTS, code.as_str())?)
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

/// Each country's code and names.
pub(super) fn countries() -> impl Iterator<Item = (&'static str, impl Iterator<Item = &'static str>)> {
    COUNTRIES.lines().filter_map(|line| line.split_once('\t')).map(|(code, names)| (code, names.split('|')))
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
        let start = table.as_bytes()[..table.len() / 2]
            .iter()
            .rposition(|byte| *byte == b'\n')
            .map_or(0, |newline| newline + 1);
        let (line, rest) = table[start..].split_once('\n')?;
        table = match line.split('\t').next()?.cmp(key) {
            std::cmp::Ordering::Equal => return Some(line),
            std::cmp::Ordering::Less => rest,
            std::cmp::Ordering::Greater => &table[..start],
        };
    }
    None
}
