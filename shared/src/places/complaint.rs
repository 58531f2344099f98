//! Why a name was refused, with the likely candidates. Each text follows the name in a sentence.

use super::{
    description::airports_like,
    index, key,
    place::Place,
    reading::{Kind, Reading},
    table,
};
use itertools::Itertools;
use std::cmp::Reverse;

const MOST_CANDIDATES: usize = 6;

pub(super) fn several(readings: &[Reading]) -> String {
    format!("could be {}. Add the state or country, or give the code", list(readings.to_vec()))
}

pub(super) fn not_there(areas: &[&str], elsewhere: Vec<Reading>) -> String {
    format!("is not known to us in {}. It could be {}. Put ; between two places", areas.join(", "), list(elsewhere))
}

pub(super) fn no_airport_near(town: Reading) -> String {
    format!("is {}, and we know of no airport near it. Give an airport's code", town.full_name())
}

pub(super) fn unknown(name: &str) -> String {
    let mut similar = airports_like(name);
    similar.extend(spelt_alike(name));
    let hint = if similar.is_empty() { String::new() } else { format!(" It is close to {}.", list(similar)) };
    format!("is not a place that we know.{hint} Give a larger place nearby, or an airport's code, such as JFK")
}

/// Cities and areas whose English names are a slip of the keyboard away.
fn spelt_alike(name: &str) -> Vec<Reading> {
    let wanted = key::key(name);
    let most_slips = (wanted.chars().count() / 4).min(2);
    let is_near = |reading: &Reading| {
        // The length is compared first, since it costs far less.
        reading.name().len().abs_diff(name.len()) <= 4
            && strsim::osa_distance(&key::key(reading.name()), &wanted) <= most_slips
    };
    table::cities().map(Reading::from).chain(index::areas()).filter(is_near).collect()
}

/// "Portland (PDX, Oregon, United States) or ...", the most famous first.
fn list(mut readings: Vec<Reading>) -> String {
    readings.sort_by_cached_key(|reading| Reverse(reading.fame()));
    let distinct = readings.iter().unique_by(|reading| match reading.entry {
        Some(entry) => entry.airports().iter().join(" "),
        None => described(reading),
    });
    distinct.take(MOST_CANDIDATES).map(described).join(" or ")
}

fn described(reading: &Reading) -> String {
    let code = reading.entry.map(|entry| Place::from(entry).code.to_string());
    let (region, country) = match reading.kind {
        Kind::Country => (None, Some("the country")),
        _ => (
            reading.regions().next().filter(|region| key::key(region) != key::key(reading.name())),
            table::country_name(reading.country),
        ),
    };
    let details = [code.as_deref(), region, country].into_iter().flatten().join(", ");
    if details.is_empty() { reading.name().into() } else { format!("{} ({details})", reading.name()) }
}
