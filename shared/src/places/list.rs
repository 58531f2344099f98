//! Splits a text into places. A comma may part two ("Rome, Athens"), or say where one is ("Paris, France").

use super::{
    by_code::{entry_with, place_with, written_code},
    code::Code,
    containment::{country, country_with_long_code, lies_in, lies_in_all},
    index::{self, Named},
    name::{self, one},
    nearest::REAL_SERVICE,
    place::Place,
    reading::{Kind, Reading},
    rules::{BUSY_AIRPORT, VILLAGE},
};
use crate::text::unquoted;
use itertools::Itertools;
use std::cmp::Reverse;

/// A country with no more destinations than this is somewhere to go, like a city.
const MOST_PLACES_OF_A_SMALL_COUNTRY: usize = 2;

const TWIN_CITY_KM: f64 = 35.0;
/// People weigh up places that are within this distance of each other.
const ALTERNATIVE_KM: f64 = 1500.0;
/// A city, a state and a country.
const MOST_AREAS: usize = 3;
/// "Vancouver, Washington" is this large, and so no list.
const LARGE_TOWN: u64 = 50_000;
const COMMAS: [char; 3] = [',', '，', '、'];

/// The places in one text. The error follows the text in a sentence, and says how to put it right.
pub fn resolve(text: &str) -> Result<Vec<Place>, String> {
    let mut places = Vec::new();
    for part in text.split([';', '|', '；']).map(unquoted).map(without_bracketed_codes) {
        match with_bracketed_code(part) {
            Some(place) => places.push(place),
            None => places.extend(parted_by_commas(part, text)?),
        }
    }
    if places.is_empty() { Err("names no place. Give an IATA code such as JFK, or a city".into()) } else { Ok(places) }
}

/// "Rome (FCO)", as replies write it, or one of an area's airports: "Crete, Greece (HER)".
fn with_bracketed_code(text: &str) -> Option<Place> {
    let (name, code) = text.strip_suffix(')')?.rsplit_once('(')?;
    let code = written_code(code)?;
    let mut pieces = name.split(',').map(str::trim);
    let (name, areas) = (pieces.next()?, pieces.collect_vec());
    // The code tells namesakes apart.
    let readings = name::readings(name).into_iter().filter(|reading| lies_in_all(reading, &areas));
    let readings = readings.sorted_by_cached_key(|reading| Reverse(reading.fame())).collect_vec();
    if let Some(place) = readings.iter().copied().flat_map(Place::all_for).find(|place| place.code == code) {
        return Some(place);
    }
    // In "Macau (SAR)" the letters are no code.
    let has_flights = entry_with(code).is_some_and(|airport| airport.size() >= REAL_SERVICE);
    if !has_flights && readings.first().is_some_and(|reading| reading.kind == Kind::Country) {
        return None;
    }
    // With commas, it may be a list that ends in such a place.
    (areas.is_empty() || !readings.is_empty()).then(|| place_with(code))
}

/// Menus spell a city's airports out: "Tokyo, all airports (NRT, HND)".
fn without_bracketed_codes(text: &str) -> &str {
    let Some((name, codes)) = text.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) else { return text };
    let codes = codes.split([',', '/']).map(|code| written_code(code.trim())).collect_vec();
    if codes.len() > 1 && codes.iter().all(Option::is_some) { name.trim_end() } else { text }
}

fn parted_by_commas(part: &str, whole: &str) -> Result<Vec<Place>, String> {
    // Some names have a comma of their own: "Washington, D.C.", "Korea, Republic of".
    if part.contains(COMMAS) && index::named(part).iter().any(|named| named.reading.is_area()) {
        return one(part, &[]);
    }
    let pieces = part.split(COMMAS).map(unquoted).filter(|piece| !piece.is_empty());
    if let Some((area, name)) = pieces.clone().collect_tuple()
        && comes_after_its_country(name, area)
    {
        return one(name, &[area]).map_err(|complaint| blame(name, &complaint));
    }
    let mut pieces =
        pieces.map(|piece| piece.strip_prefix("or ").or(piece.strip_prefix("and ")).unwrap_or(piece)).peekable();
    let mut places = Vec::new();
    while let Some(name) = pieces.next() {
        let about = |complaint: String| if name == whole { complaint } else { blame(name, &complaint) };
        let mut areas = Vec::new();
        while areas.len() < MOST_AREAS
            && let Some(next) = pieces.peek()
            && says_where(name, next, !areas.is_empty()).map_err(about)?
        {
            areas.extend(pieces.next());
        }
        places.extend(one_or_several(name, &areas).map_err(about)?);
    }
    Ok(places)
}

/// "Poland, Krakow" is one city, and "Poland, Prague" a list.
fn comes_after_its_country(name: &str, area: &str) -> bool {
    let is_a_country = famous_reading(area).is_some_and(|reading| reading.kind == Kind::Country);
    is_a_country && famous_reading(name).is_some_and(|place| place.kind != Kind::Country && lies_in(&place, area))
}

fn blame(name: &str, complaint: &str) -> String {
    format!("has \"{name}\", which {complaint}")
}

/// Whether `next` says where `name` is, and is not another place.
fn says_where(name: &str, next: &str, is_located: bool) -> Result<bool, String> {
    let there = name::readings(name).into_iter().filter(|reading| lies_in(reading, next)).collect_vec();
    if let Some(code) = written_code(next) {
        // A list of codes is only that, but after a name it may be a state's or a country's code.
        return if written_code(name).is_some() { Ok(false) } else { code_says_where(name, code, &there) };
    }
    let (first, second) = (famous_reading(name), famous_reading(next));
    let is_famously_there = first.is_some_and(|reading| lies_in(&reading, next));
    match (first, second) {
        _ if is_famously_there => Ok(true),
        // "Texas, Florida" is a list. "Ontario, California" is a city, and "Georgia, USA" a state.
        (Some(first), Some(second)) if first.is_area() && first.kind == second.kind => {
            Ok(there.iter().any(|place| matches!(place.kind, Kind::City | Kind::State)))
        }
        (Some(first), Some(second)) if !there.is_empty() && first.kind == Kind::City && second.kind == Kind::City => {
            match there.iter().map(Reading::fame).max().unwrap_or(0) {
                ..VILLAGE => return Ok(false),
                LARGE_TOWN.. => return Ok(true),
                _ => {}
            }
            let advice = "Put ; between two places, or give the state's code or the country";
            Err(format!("could be {}, or the first of two places. {advice}", there[0].full_name()))
        }
        _ if !there.is_empty() => Ok(true),
        (first, Some(second)) => Ok(!is_located && !could_be_listed_together(name, first, second)),
        (_, None) => Ok(country(next).is_some() || (looks_like_a_states_code(next) && !is_located)),
    }
}

/// `there` are the readings of `name` in the country or state that has this code.
fn code_says_where(name: &str, code: Code, there: &[Reading]) -> Result<bool, String> {
    let Some(airport) = entry_with(code).filter(|airport| airport.size() >= REAL_SERVICE) else {
        return Ok(!there.is_empty() || country_with_long_code(code.as_str()).is_some());
    };
    // "Boston, PHL" is two cities, though the Philippines has a Boston.
    let is_famously_there = famous_reading(name).is_some_and(|reading| lies_in(&reading, code.as_str()));
    if !is_famously_there && !there.iter().any(|place| place.kind == Kind::City) {
        return Ok(false);
    }
    // "Paris, FRA" may be a choice of Paris or Frankfurt. "Sydney, AUS" is no choice of Sydney or Austin.
    if there.iter().any(|place| place.km_to(&airport.into()).is_some_and(|km| km <= ALTERNATIVE_KM)) {
        let advice = "Write the area out, or put ; between two places";
        return Err(format!("is followed by {code}, both its country or state and an airport. {advice}"));
    }
    Ok(true)
}

fn looks_like_a_states_code(text: &str) -> bool {
    text.len() == 2 && text.bytes().all(|letter| letter.is_ascii_alphabetic())
}

fn famous_reading(name: &str) -> Option<Reading> {
    name::likely_readings(name, &[]).first().copied()
}

/// A place that is not in the country or state after it is more likely a mistake, or a namesake, than a list.
fn could_be_listed_together(name: &str, first: Option<Reading>, second: Reading) -> bool {
    if !matches!(second.kind, Kind::State | Kind::Country) {
        return true;
    }
    let Some(first) = first else { return false };
    let is_small_country =
        second.kind == Kind::Country && Place::all_for(second).len() <= MOST_PLACES_OF_A_SMALL_COUNTRY;
    // "Rome, Malta" and "Bali, Thailand" are lists. "Playa Blanca, Panama" is not the one on Lanzarote.
    let has_flights_of_its_own = |reading: &Reading| {
        matches!(reading.kind, Kind::City | Kind::State | Kind::Airport) && reading.size() >= BUSY_AIRPORT
    };
    let is_well_known = name::readings(name).iter().any(has_flights_of_its_own);
    match first.kind {
        Kind::Country | Kind::Region | Kind::State => true,
        Kind::Resort => is_well_known,
        Kind::City | Kind::Town | Kind::Airport => is_well_known && is_small_country,
    }
}

/// Spaces, slashes and "or" part places only if the text is not one: "JFK LHR", "Rome/Athens", "Rome or Athens".
fn one_or_several(text: &str, areas: &[&str]) -> Result<Vec<Place>, String> {
    if let Some(place) = with_bracketed_code(text) {
        return Ok(vec![place]);
    }
    if let Some(codes) = list_of_codes(text) {
        return Ok(codes.into_iter().map(place_with).collect());
    }
    let spaced = text.replace('/', " / ");
    let words = spaced.split_whitespace().collect_vec();
    let joins = |word: &&str| ["or", "and", "&", "/"].contains(&word.to_lowercase().as_str());
    let names = words.split(joins).map(|words| words.join(" ")).collect_vec();
    let could_be_a_list = names.len() > 1 && names.iter().all(|name| !name.is_empty());
    if !could_be_a_list {
        return one(text, areas);
    }
    if let [first, second] = &names[..]
        && text.contains('/')
        && are_twins(first, second)
    {
        return one(first, areas);
    }
    // "Trinidad and Tobago" is a name, and "Leeds/Bradford" describes an airport. "Nice or Cannes" is two places.
    let offers_a_choice = (words.contains(&"or") || are_cities(&names)) && index::named(text).is_empty();
    if !offers_a_choice && !name::readings(text).is_empty() {
        return one(text, areas);
    }
    let mut places = Vec::new();
    for name in names {
        places.extend(one(&name, &[]).map_err(|complaint| blame(&name, &complaint))?);
    }
    Ok(places)
}

fn are_cities(names: &[String]) -> bool {
    names.iter().all(|name| famous_reading(name).is_some_and(|reading| reading.kind == Kind::City))
}

/// "Tampa/St. Petersburg" is the first, larger city.
fn are_twins(first: &str, second: &str) -> bool {
    let Some(first) = famous_reading(first).filter(|first| first.kind == Kind::City) else { return false };
    let is_beside = |named: &Named| named.reading.km_to(&first).is_some_and(|km| km <= TWIN_CITY_KM);
    index::named(second).iter().any(|named| is_beside(named) && named.reading.size() * 2 < first.size())
}

/// "JFK LHR" and "tlv/ath", but not "San Jose" or "LOS ANGELES".
fn list_of_codes(text: &str) -> Option<Vec<Code>> {
    let words = text.split([' ', '/']).filter(|word| !word.is_empty()).collect_vec();
    let known = |word: &&str| Code::parse(word).filter(|code| entry_with(*code).is_some());
    let codes: Vec<Code> = words.iter().map(known).collect::<Option<_>>()?;
    (codes.len() > 1 && index::named(text).is_empty()).then_some(codes)
}
