//! Reads the name of one place: it takes the likely reading, or says why there is none.

use super::{
    by_code::{entry_with, place_with, written_code},
    choice::likely,
    code::Code,
    complaint,
    containment::lies_in_all,
    description::airports_like,
    index::Named,
    place::Place,
    reading::{Kind, Reading},
    rules::{self, is_among, says_airport},
};

/// An airport with this many routes is known by a part of its name.
const HUB: u32 = 150;
/// Some village has each of these names.
const NOT_PLACES: &str = "any all anywhere everywhere somewhere nowhere none null unknown home here beach sun capital";

/// `areas` say where it is: ["Maine", "USA"]. The error follows the name in a sentence.
pub(super) fn one(name: &str, areas: &[&str]) -> Result<Vec<Place>, String> {
    if let Some(code) = written_code(name) {
        let known = entry_with(code).map(Reading::from);
        return match known.filter(|place| !lies_in_all(place, areas)) {
            Some(place) => Err(complaint::not_there(areas, vec![place])),
            None => Ok(vec![place_with(code)]),
        };
    }
    if is_among(&name.to_lowercase(), NOT_PLACES) {
        return Err("is not a place. Name cities, airports or a region, or call find_destinations for anywhere".into());
    }
    match likely_readings(name, areas)[..] {
        [] => unread(name, areas),
        [reading] => {
            let places = Place::all_for(reading);
            if places.is_empty() { Err(complaint::no_airport_near(reading)) } else { Ok(places) }
        }
        ref several => Err(complaint::several(several)),
    }
}

fn unread(name: &str, areas: &[&str]) -> Result<Vec<Place>, String> {
    let elsewhere = readings(name);
    if !elsewhere.is_empty() {
        return Err(complaint::not_there(areas, elsewhere));
    }
    // Tables lag behind new airports.
    let code = Code::parse(name).ok_or_else(|| complaint::unknown(name))?;
    Ok(vec![Place::unknown(code)])
}

/// The likely readings in these areas, the most famous first.
pub(super) fn likely_readings(name: &str, areas: &[&str]) -> Vec<Reading> {
    let mut found = rules::find(name, |named| lies_in_all(&named.reading, areas));
    // In "Ontario, CA" the letters are a state's before they are Canada's.
    let is_in_that_state = |named: &Named| {
        named.reading.kind == Kind::City && named.reading.regions().nth(1).is_some_and(|code| areas.contains(&code))
    };
    if found.iter().any(is_in_that_state) {
        found.retain(is_in_that_state);
    }
    let likely = likely(found, says_airport(name));
    if areas.is_empty() { with_hub_of_that_name(name, likely) } else { likely }
}

/// "Kennedy" is a suburb of Bogotá, and only a part of an airport's name. Neither is safe to choose.
fn with_hub_of_that_name(name: &str, mut likely: Vec<Reading>) -> Vec<Reading> {
    if let [town] = likely[..]
        && town.kind == Kind::Town
    {
        likely.extend(airports_like(name).into_iter().filter(|hub| hub.size() >= HUB && hub.country != town.country));
    }
    likely
}

/// Everything that the name could mean, likely or not.
pub(super) fn readings(name: &str) -> Vec<Reading> {
    rules::find(name, |_| true).into_iter().map(|named| named.reading).collect()
}
