//! Reads places as people write them. Where a name is doubtful it gives the candidates and does not guess.

use super::{
    Code, Place, names,
    table::{self, Entry},
};
use itertools::Itertools;
use std::cmp::Reverse;

/// A name goes to its busiest place only if that has this many times the traffic of the next.
const FAR_LARGER: u32 = 5;
const MOST_CANDIDATES: usize = 5;

/// The places in one text. The error follows the text in a sentence, and says how to put it right.
pub fn resolve(text: &str) -> Result<Vec<Place>, String> {
    let mut places = Vec::new();
    for part in text.split([';', '|', '/']) {
        let mut pieces = part.split(',').map(crate::text::unquoted).filter(|piece| !piece.is_empty()).peekable();
        while let Some(piece) = pieces.next() {
            let about = |complaint: String| {
                if piece == text { complaint } else { format!("has \"{piece}\", which {complaint}") }
            };
            let mut areas = Vec::new();
            while let Some(area) = pieces.next_if(|next| qualifies(piece, next)) {
                areas.push(area);
            }
            places.extend(one_or_several(piece, &areas).map_err(about)?);
        }
    }
    if places.is_empty() { Err("names no place. Give an IATA code such as JFK, or a city".into()) } else { Ok(places) }
}

/// Whether `next` says where `piece` is ("Paris, France"), and is not another place ("Paris, Rome").
fn qualifies(piece: &str, next: &str) -> bool {
    if is_written_as_code(next) && next != "USA" && next != "UAE" {
        return false;
    }
    let is_a_place =
        by_code(next).is_some() || names::cities_named(next).iter().any(|city| !city.airports().is_empty());
    match is_a_place {
        // "Goa, Genoa" would otherwise read as one.
        true if names::country(next).is_none() && !names::is_area(next) => false,
        true => candidates(piece).iter().any(|entry| names::lies_in(entry, next)),
        false => names::is_area(next),
    }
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
    let mut found = candidates(text);
    let unqualified = found.clone();
    found.retain(|entry| areas.iter().all(|area| names::lies_in(entry, area)));
    let (served, unserved): (Vec<_>, Vec<_>) = found.into_iter().partition(|entry| !entry.airports().is_empty());
    let served = busiest_first(served);
    let is_code_too = |entry: &Entry| by_code(text).is_some_and(|coded| coded.airports() == entry.airports());
    match (&served[..], unserved.first()) {
        ([only], _) => Ok(Place::from(*only)),
        ([first, second, ..], _)
            if first.weight() >= FAR_LARGER * second.weight() && !served.iter().any(is_code_too) =>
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

fn candidates(text: &str) -> Vec<Entry> {
    // "Rome (FCO)", as replies write it.
    let bracketed = text.strip_suffix(')').and_then(|rest| by_code(rest.rsplit_once('(')?.1));
    if let Some(entry) = bracketed.or(by_code(text).filter(|_| is_written_as_code(text))) {
        return vec![entry];
    }
    let mut found = names::cities_named(text);
    if Code::parse(text).is_some() {
        // "Goa" names a place in India, and GOA is Genoa. "ist" is only IST.
        let coded = by_code(text);
        found.retain(|city| {
            !city.airports().is_empty() && coded.is_none_or(|coded| !city.airports().contains(&coded.code))
        });
        found.extend(coded);
    } else if found.is_empty() && names::country(text).is_none() {
        found = names::airports_described(text);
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
