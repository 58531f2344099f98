//! Reads places as people write them. Where a name is doubtful it gives the candidates and does not guess.

use super::{
    code::Code,
    names,
    place::{AIRLINE_WEIGHT, Place},
    table::{self, Entry},
};
use crate::text::unquoted;
use itertools::Itertools;
use std::{cmp::Reverse, sync::LazyLock};

/// A name goes to its busiest place only if that has this many times the traffic of the next.
const FAR_LARGER: u32 = 5;
const TWIN_CITY_KM: f64 = 50.0;
const MOST_CANDIDATES: usize = 5;

/// The places in one text. The error follows the text in a sentence, and says how to put it right.
pub fn resolve(text: &str) -> Result<Vec<Place>, String> {
    let mut places = Vec::new();
    for part in text.split([';', '|']).flat_map(split_at_slashes) {
        let pieces = part.split(',').map(unquoted).filter(|piece| !piece.is_empty());
        let mut pieces =
            pieces.map(|piece| piece.strip_prefix("or ").or(piece.strip_prefix("and ")).unwrap_or(piece)).peekable();
        while let Some(piece) = pieces.next() {
            let about = |complaint: String| {
                if piece == text { complaint } else { format!("has \"{piece}\", which {complaint}") }
            };
            let mut areas = Vec::new();
            while let Some(area) = pieces.next_if(|next| qualifies(piece, next)) {
                if is_written_as_code(area) && names::country(area).is_none() && by_code(area).is_some() {
                    return Err(about(format!(
                        "is followed by {area}, both its country and an airport. Write the country out, or put ; between two places"
                    )));
                }
                areas.push(area);
            }
            places.extend(one_or_several(piece, &areas).map_err(about)?);
        }
    }
    if places.is_empty() { Err("names no place. Give an IATA code such as JFK, or a city".into()) } else { Ok(places) }
}

/// A slash parts places ("Rome/Athens"), unless it joins twin cities ("Leeds/Bradford", "Tampa/St. Petersburg").
fn split_at_slashes(text: &str) -> Vec<&str> {
    let Some((first, second)) = text.split('/').collect_tuple() else { return text.split('/').collect() };
    if Code::parse(first.trim()).is_some() && Code::parse(second.trim()).is_some() {
        return vec![first, second];
    }
    let are_twins = |(one, other): (Entry, Entry)| one.km_to(&other) < TWIN_CITY_KM;
    if names::cities_named(first).into_iter().cartesian_product(names::cities_named(second)).any(are_twins) {
        return vec![first];
    }
    if names::airports_described(text).is_empty() { vec![first, second] } else { vec![text] }
}

/// Whether `next` says where `piece` is ("Paris, France", "Orly, Paris"), and is not another place ("Paris, Rome").
fn qualifies(piece: &str, next: &str) -> bool {
    let lies_there = || candidates(piece).iter().any(|entry| names::lies_in(entry, next));
    if is_written_as_code(next) {
        // A list of codes is only that, but after a name it may be the country's code.
        return names::country(next).is_some() || (!is_written_as_code(piece) && lies_there());
    }
    let is_a_place =
        by_code(next).is_some() || names::cities_named(next).iter().any(|city| !city.airports().is_empty());
    if is_a_place { lies_there() } else { names::is_area(next) }
}

/// Spaces separate places only if the text is not one: "JFK LHR", "Rome or Athens".
fn one_or_several(text: &str, areas: &[&str]) -> Result<Vec<Place>, String> {
    let words = text.split(' ').collect_vec();
    let all_codes = words.len() > 1 && words.iter().all(|word| by_code(word).is_some());
    if all_codes
        && (words.iter().all(|word| is_written_as_code(word)) && names::cities_named(text).is_empty()
            || candidates(text).is_empty())
    {
        return words.iter().map(|word| one(word, &[])).collect();
    }
    one(text, areas).map(|place| vec![place]).or_else(|complaint| {
        let names = words.split(|word| ["or", "and", "&"].contains(&word.to_lowercase().as_str())).collect_vec();
        if names.len() < 2 || names.iter().any(|name| name.is_empty()) {
            return Err(complaint);
        }
        let about = |name: &str, complaint| format!("has \"{name}\", which {complaint}");
        names
            .iter()
            .map(|name| name.join(" "))
            .map(|name| one(&name, &[]).map_err(|complaint| about(&name, complaint)))
            .collect()
    })
}

fn one(text: &str, areas: &[&str]) -> Result<Place, String> {
    if !is_written_as_code(text) && ["any", "all", "anywhere", "everywhere"].contains(&text.to_lowercase().as_str()) {
        return Err("is not a place. Name up to 30 cities or airports to compare".into());
    }
    let mut found = candidates(text);
    let unqualified = found.clone();
    found.retain(|entry| areas.iter().all(|area| names::lies_in(entry, area)));
    let (served, unserved): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|entry| !entry.airports().is_empty() && !is_suburban_airstrip(entry, text));
    let mut served = busiest_first(served);
    // An airstrip somewhere is not what the name of a large city means.
    served.retain(|entry| unserved.is_empty() || entry.weight() >= AIRLINE_WEIGHT || is_code_too(entry, text));
    match (&served[..], unserved.first()) {
        ([only], _) => Ok(Place::from(*only)),
        ([first, second, ..], _)
            if first.weight() >= FAR_LARGER * second.weight()
                && !served.iter().any(|entry| is_code_too(entry, text)) =>
        {
            Ok(Place::from(*first))
        }
        ([_, ..], _) => Err(format!("could be {}. Give the code of the one that is meant", list(&served))),
        ([], Some(city)) => {
            let nearest = table::airports().filter(|airport| airport.km_to(city) < 150.0).collect();
            let offer = Some(busiest_first(nearest)).filter(|nearest| !nearest.is_empty());
            Err(format!(
                "has no scheduled flights. Nearby: {}",
                offer.map_or("no airport".into(), |nearest| list(&nearest))
            ))
        }
        // Tables lag behind new airports.
        ([], None) if unqualified.is_empty() => Code::parse(text).map(Place::unknown).ok_or_else(|| unknown(text)),
        ([], None) => {
            Err(format!("has no airport in {}. It could be {}", areas.join(", "), list(&busiest_first(unqualified))))
        }
    }
}

fn is_code_too(entry: &Entry, text: &str) -> bool {
    by_code(text).is_some_and(|coded| coded.airports() == entry.airports())
}

/// Nobody who names Teterboro means its airstrip, with a large airport next door.
fn is_suburban_airstrip(entry: &Entry, text: &str) -> bool {
    static LARGE_AIRPORTS: LazyLock<Vec<Entry>> =
        LazyLock::new(|| table::airports().filter(|airport| airport.weight() >= 10 * AIRLINE_WEIGHT).collect());
    entry.weight() <= 1
        && !is_code_too(entry, text)
        && !text.ends_with(')')
        && LARGE_AIRPORTS.iter().any(|airport| airport.km_to(entry) < TWIN_CITY_KM)
}

fn candidates(text: &str) -> Vec<Entry> {
    // "Rome (FCO)", as replies write it.
    let bracketed = text.strip_suffix(')').and_then(|rest| by_code(rest.rsplit_once('(')?.1));
    if let Some(entry) = bracketed.or(by_code(text).filter(|_| is_written_as_code(text))) {
        return vec![entry];
    }
    let mut found = names::cities_named(text);
    // Fort Lauderdale also goes by Miami, but a larger place's own name comes first.
    let is_own_name = |city: &Entry| names::key(city.name()) == names::key(text);
    let largest_by_own_name = found.iter().filter(|city| is_own_name(city)).map(Entry::weight).max();
    found.retain(|city| is_own_name(city) || Some(city.weight()) > largest_by_own_name);
    if Code::parse(text).is_some() {
        // "Goa" names a place in India, and GOA is Genoa. "ist" is only IST.
        let coded = by_code(text);
        found.retain(|city| {
            !city.airports().is_empty() && coded.is_none_or(|coded| !city.airports().contains(&coded.code))
        });
        found.extend(coded);
    } else if found.is_empty() && names::country(text).is_none() {
        found = names::airports_described(text);
        // Stray words match some airstrip's name too easily.
        found.retain(|airport| airport.weight() > 1 || text.contains(airport.code.as_str()));
        // "Paris France" and "Portland Oregon" lack only their commas.
        let splits = text.match_indices(' ').map(|(space, _)| text.split_at(space));
        let within =
            |(name, area)| names::cities_named(name).into_iter().filter(move |city| names::lies_in(city, area));
        let located = splits.flat_map(within).collect_vec();
        if !located.is_empty() {
            found = located;
        }
    }
    found
}

/// A code that is both an airport's and a city's means the airport.
fn by_code(text: &str) -> Option<Entry> {
    let code = Code::parse(text)?;
    let city = table::city(code);
    // ORL is Orlando, and not its airstrip.
    city.filter(|city| city.airports().len() > 1 && !city.airports().contains(&code)).or(table::airport(code)).or(city)
}

fn is_written_as_code(text: &str) -> bool {
    text.len() == 3 && text.bytes().all(|letter| letter.is_ascii_uppercase())
}

fn busiest_first(entries: Vec<Entry>) -> Vec<Entry> {
    entries
        .into_iter()
        .sorted_by_cached_key(|entry| (Reverse(entry.weight()), entry.code))
        .unique_by(Entry::airports)
        .collect()
}

fn unknown(text: &str) -> String {
    if let Some(country) = names::country(text) {
        let airports = busiest_first(table::airports().filter(|airport| airport.country == country).collect());
        if !airports.is_empty() {
            return format!("is a country. Give cities or airports in it, such as {}", list(&airports));
        }
    }
    let similar =
        busiest_first(names::cities_like(text).into_iter().filter(|city| !city.airports().is_empty()).collect());
    let hint = if similar.is_empty() { String::new() } else { format!(" It is close to {}.", list(&similar)) };
    format!("is not a known airport or city.{hint} Give a three-letter IATA code, such as JFK")
}

fn list(entries: &[Entry]) -> String {
    let described = entries.iter().take(MOST_CANDIDATES).map(|entry| {
        let state = entry.regions().next().filter(|_| entry.regions().count() > 1);
        let area = state.into_iter().chain(table::country_name(entry.country)).join(", ");
        let code = if entry.airports().is_empty() { entry.code } else { Place::from(*entry).code };
        format!("{} ({code}, {area})", entry.name())
    });
    described.collect_vec().join(" or ")
}
