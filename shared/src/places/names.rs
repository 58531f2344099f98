//! Finds entries by name, without regard to case, accents or punctuation.

use super::table::{self, Entry};
use deunicode::deunicode;
use itertools::Itertools;
use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

/// They say nothing about which place is meant.
const NOISE: [&str; 6] = ["airport", "airports", "international", "intl", "all", "the"];

/// Built on the first lookup by name.
static CITIES: LazyLock<HashMap<String, Vec<Entry>>> = LazyLock::new(|| {
    let mut index = HashMap::new();
    for city in table::cities() {
        for name in city.names() {
            // Nearly every name is one city's, and a list's usual room for four would cost megabytes.
            index.entry(key(name)).or_insert_with(|| Vec::with_capacity(1)).push(city);
        }
    }
    index
});

/// Each airport with the [`spaced`] words of its code, its names and its city's. Built only if no city matches.
static AIRPORTS: LazyLock<Vec<(Entry, String)>> = LazyLock::new(|| {
    let cities: HashMap<_, _> = table::cities().map(|city| (city.code, city)).collect();
    let described = |airport: Entry| {
        let city_names = airport.city_code().and_then(|code| cities.get(&code)).into_iter().flat_map(Entry::names);
        let mut names = airport.code.to_string();
        names.extend(airport.names().chain(city_names).flat_map(|name| [" ", name]));
        (airport, spaced(words(&plain(&names))))
    };
    table::airports().map(described).collect()
});

/// Each country's code, by that code and by its names.
static COUNTRIES: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let keys = table::countries().flat_map(|(code, names)| names.chain([code]).map(move |name| (key(name), code)));
    keys.into_grouping_map().min()
});

static REGIONS: LazyLock<HashSet<String>> =
    LazyLock::new(|| table::cities().flat_map(|city| city.regions()).unique().map(key).collect());

fn plain(text: &str) -> String {
    let mut plain = deunicode(text);
    plain.make_ascii_lowercase();
    plain.retain(|c| !matches!(c, '\'' | '.'));
    plain
}

fn words(plain: &str) -> impl Iterator<Item = &str> {
    let words =
        plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty() && !NOISE.contains(word));
    words.map(|word| if word == "saint" { "st" } else { word })
}

/// With a space on both sides of each, so that a search for one cannot match a part of another.
fn spaced<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words.into_iter().flat_map(|word| [" ", word]).chain([" "]).collect()
}

pub(super) fn key(text: &str) -> String {
    words(&plain(text)).collect()
}

pub(super) fn cities_named(text: &str) -> Vec<Entry> {
    CITIES.get(&key(text)).cloned().unwrap_or_default()
}

/// Airports that have every word of the text, as in "London Heathrow" or "New York JFK".
pub(super) fn airports_described(text: &str) -> Vec<Entry> {
    let wanted = words(&plain(text)).map(|word| spaced([word])).collect_vec();
    let has_all = |words: &str| !wanted.is_empty() && wanted.iter().all(|word| words.contains(word));
    AIRPORTS.iter().filter(|(_, words)| has_all(words)).map(|(airport, _)| *airport).collect()
}

/// Cities whose names are a slip of the keyboard away.
pub(super) fn cities_like(text: &str) -> Vec<Entry> {
    let wanted = key(text);
    let near = |name: &str| {
        name.len().abs_diff(wanted.len()) <= 2 && strsim::osa_distance(name, &wanted) <= (wanted.len() / 4).min(2)
    };
    CITIES.iter().filter(|(name, _)| near(name)).flat_map(|(_, cities)| cities.iter().copied()).collect()
}

/// The two-letter code of the country with this name or code.
pub fn country(text: &str) -> Option<&'static str> {
    COUNTRIES.get(&key(text)).copied()
}

/// Whether the text is the entry's country, region or city, as the second part of "Portland, Oregon" is.
pub(super) fn lies_in(entry: &Entry, text: &str) -> bool {
    let wanted = key(text);
    let own_city = entry.city().filter(|_| entry.airports() == [entry.code]).into_iter().flat_map(|city| city.names());
    let is_its_territory =
        |country| matches!((country, entry.country), ("CN", "HK" | "MO") | ("US", "PR" | "VI" | "GU"));
    let has_long_code = || iso_country::data::all().iter().any(|iso| iso.alpha3 == text && iso.alpha2 == entry.country);
    country(text).is_some_and(|country| country == entry.country || is_its_territory(country))
        || entry.regions().chain(own_city).any(|name| key(name) == wanted)
        || (text.len() == 3 && has_long_code())
}

pub(super) fn is_area(text: &str) -> bool {
    country(text).is_some() || REGIONS.contains(&key(text))
}
