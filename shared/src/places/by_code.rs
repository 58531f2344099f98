//! Reads a place's three-letter code.

use super::{
    code::Code,
    place::Place,
    table::{self, Entry},
};

/// Three capitals are always a code, unless they are how a country is written.
pub(super) fn written_code(text: &str) -> Option<Code> {
    let is_capitals = text.bytes().all(|letter| letter.is_ascii_uppercase());
    if !is_capitals || ["USA", "UAE"].contains(&text) {
        return None;
    }
    Code::parse(text)
}

pub(super) fn place_with(code: Code) -> Place {
    entry_with(code).map_or_else(|| Place::unknown(code), Place::from)
}

/// A code that is both an airport's and a city's means the airport.
pub(super) fn entry_with(code: Code) -> Option<Entry> {
    let city = table::city(code);
    // ORL is Orlando, and not its airstrip.
    let is_only_the_citys = |city: &Entry| city.airports().len() > 1 && !city.airports().contains(&code);
    city.filter(is_only_the_citys).or(table::airport(code)).or(city).or_else(|| table::airport_or_renamed(code))
}
