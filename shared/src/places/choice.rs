//! Chooses among the readings of one name. The famous one wins, and where two are likely, neither does.

use super::{
    containment::lies_in,
    index::Named,
    key::key,
    nearest::REAL_SERVICE,
    reading::{Kind, Reading},
};
use std::cmp::Reverse;

/// A reading is chosen only if it is this many times as famous as any other.
const FAR_MORE_FAMOUS: u64 = 3;
/// Among small towns, size says little about which one travellers go to.
const SMALL_TOWN: u64 = 100_000;
const FAR_LARGER_TOWN: u64 = 10;
/// A place counts for this much less under a name that is not its own.
const ALTERNATIVE_NAME_DISCOUNT: u64 = 4;
/// A town with this many names in our table is known abroad, and counts for this much more.
const NAMES_OF_A_TOWN_KNOWN_ABROAD: usize = 7;
const KNOWN_TOWN_PREMIUM: u64 = 2;
/// Two rows of one name that are this near are one place.
const SAME_PLACE_KM: f64 = 60.0;
/// An area of the same name as a town this large is named after it.
const LEAST_FAME_OF_A_CAPITAL: u64 = 40_000;

/// The likely readings, the most famous first. Only where there is one has the name been understood.
///
/// `says_airport` is for a text such as "Istanbul Airport", which does not mean the city's other airports.
pub(super) fn likely(mut readings: Vec<Named>, says_airport: bool) -> Vec<Reading> {
    if says_airport && readings.iter().any(|named| named.reading.entry.is_some()) {
        readings.retain(|named| named.reading.entry.is_some());
    }
    drop_namesakes_of_a_city(&mut readings);
    readings.sort_by_cached_key(|named| Reverse(fame(named)));
    let places = group_by_place(readings);
    let Some(first) = places.first().map(|rows| rows[0]) else { return Vec::new() };
    let is_small_town = first.reading.kind == Kind::Town && fame(&first) < SMALL_TOWN;
    let margin = if is_small_town { FAR_LARGER_TOWN } else { FAR_MORE_FAMOUS };
    let likely = places.iter().filter(|rows| fame(&rows[0]) * margin >= fame(&first));
    likely.filter_map(|rows| row_meant(rows, says_airport)).collect()
}

/// Granada is a city before it is the Spanish for Grenada, and Victoria before it is an old name of Hong Kong.
fn drop_namesakes_of_a_city(readings: &mut Vec<Named>) {
    let is_real_city = |named: &&Named| named.reading.kind == Kind::City && named.reading.size() >= 2 * REAL_SERVICE;
    let Some(city) = readings.iter().filter(is_real_city).find(|named| named.is_own_name) else { return };
    let name = key(city.reading.name());
    readings.retain(|named| match named.reading.kind {
        _ if named.is_own_name => true,
        Kind::Country | Kind::State => false,
        // Newcastle upon Tyne is Newcastle as much as any other.
        Kind::City => key(named.reading.name()).contains(&name),
        _ => true,
    });
}

fn fame(named: &Named) -> u64 {
    let reading = named.reading;
    // These have nicknames, old names and short forms among their other names.
    let is_discounted = !named.is_own_name && matches!(reading.kind, Kind::City | Kind::Town | Kind::State);
    let mut fame = reading.fame();
    if is_discounted {
        fame /= ALTERNATIVE_NAME_DISCOUNT;
    }
    if reading.kind == Kind::Town && reading.names().count() >= NAMES_OF_A_TOWN_KNOWN_ABROAD {
        fame *= KNOWN_TOWN_PREMIUM;
    }
    fame
}

/// Singapore is a country, a city and an airport. The order of `readings` is kept.
fn group_by_place(readings: Vec<Named>) -> Vec<Vec<Named>> {
    let mut places: Vec<Vec<Named>> = Vec::new();
    for named in readings {
        match places.iter_mut().find(|rows| rows.iter().any(|row| are_one_place(&row.reading, &named.reading))) {
            Some(rows) => rows.push(named),
            None => places.push(vec![named]),
        }
    }
    places
}

fn are_one_place(one: &Reading, other: &Reading) -> bool {
    let other_airports = other.airports();
    // A wide area's main airport says little of where the area is.
    let is_compact = |reading: &Reading| !reading.is_area() || reading.kind == Kind::Resort;
    let are_near = || is_compact(one) && is_compact(other) && one.km_to(other).is_some_and(|km| km <= SAME_PLACE_KM);
    one.airports().iter().any(|code| other_airports.contains(code))
        || are_near()
        || is_named_after(one, other)
        || is_named_after(other, one)
}

fn is_named_after(area: &Reading, town: &Reading) -> bool {
    let is_in_it = || area.kind != Kind::State || lies_in(town, area.name());
    area.is_area()
        && town.kind == Kind::Town
        && town.country == area.country
        && town.fame() >= LEAST_FAME_OF_A_CAPITAL
        && is_in_it()
}

/// Of one place's rows: the airport if the text says so, then a row whose own name it is, then by kind.
fn row_meant(rows: &[Named], says_airport: bool) -> Option<Reading> {
    let most_fame = rows.iter().map(fame).max()?;
    // A village is not what the name of the state or the city beside it means.
    let is_minor = |row: &Named| row.reading.kind == Kind::Town && fame(row) < LEAST_FAME_OF_A_CAPITAL.min(most_fame);
    let rank = |row: &&Named| {
        let is_airport = row.reading.kind == Kind::Airport;
        // An airport's name is often its city's, which then means all of the city's airports.
        (is_airport != says_airport, is_minor(row), !row.is_own_name, row.reading.kind)
    };
    rows.iter().min_by_key(rank).map(|row| row.reading)
}
