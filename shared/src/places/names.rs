//! Finds entries by name, without regard to case, accents or punctuation.

use super::table::{self, Entry};
use deunicode::deunicode;
use itertools::Itertools;
use std::{collections::HashMap, sync::LazyLock};

/// They say nothing about which place is meant.
const NOISE: [&str; 6] = ["airport", "airports", "international", "intl", "all", "the"];

/// Built on the first lookup by name.
static CITIES: LazyLock<HashMap<String, Vec<Entry>>> =
    LazyLock::new(|| table::cities().flat_map(|city| city.names().map(move |name| (key(name), city))).into_group_map());

/// Each airport with the words of its own and its city's names. Built only if no city matches.
static AIRPORTS: LazyLock<Vec<(Entry, Vec<String>)>> = LazyLock::new(|| {
    let described = |airport: Entry| {
        let names = airport.names().chain(airport.city().into_iter().flat_map(|city| city.names()));
        (airport, names.flat_map(words).chain([airport.code.as_str().to_lowercase()]).sorted().dedup().collect())
    };
    table::airports().map(described).collect()
});

fn words(text: &str) -> Vec<String> {
    let plain = deunicode(text).to_lowercase().replace(['\'', '.'], "");
    let words =
        plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty() && !NOISE.contains(word));
    words.map(|word| if word == "saint" { "st" } else { word }.to_owned()).collect()
}

pub(super) fn key(text: &str) -> String {
    words(text).concat()
}

pub(super) fn cities_named(text: &str) -> Vec<Entry> {
    CITIES.get(&key(text)).cloned().unwrap_or_default()
}

/// Airports that have every word of the text, as in "London Heathrow" or "New York JFK".
pub(super) fn airports_described(text: &str) -> Vec<Entry> {
    let wanted = words(text);
    let has_all = |words: &[String]| !wanted.is_empty() && wanted.iter().all(|word| words.binary_search(word).is_ok());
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
    let wanted = key(text);
    let mut countries = table::countries();
    countries.find_map(|(code, mut names)| {
        (code.eq_ignore_ascii_case(&wanted) || names.any(|name| key(name) == wanted)).then_some(code)
    })
}

/// Whether the text is the entry's country, region or city, as the second part of "Portland, Oregon" is.
pub(super) fn lies_in(entry: &Entry, text: &str) -> bool {
    let wanted = key(text);
    let own_city = entry.city().filter(|_| entry.airports() == [entry.code]).map(|city| city.name());
    country(text) == Some(entry.country) || entry.regions().chain(own_city).any(|name| key(name) == wanted)
}

pub(super) fn is_area(text: &str) -> bool {
    let wanted = key(text);
    country(text).is_some()
        || table::cities().flat_map(|city| city.regions()).unique().any(|region| key(region) == wanted)
}
