mod names;
mod other_peoples_lists;
mod tables;

use super::resolve;
use itertools::Itertools;

/// "FCO+CIA ATH": each place's airports.
fn codes(text: &str) -> String {
    match resolve(text) {
        Ok(places) => places.iter().map(|place| place.airports.iter().join("+")).join(" "),
        Err(complaint) => complaint,
    }
}
