//! Whether one place lies in another, as the second part of "Portland, Oregon" says.

use super::{
    index::{self, Named},
    key::key,
    reading::{Kind, Reading},
    table,
};

/// An airport or a suburb this near to a city goes by the city's name too.
const CITY_REACH_KM: f64 = 70.0;
/// A town is taken to be on an island or in a region if one of its airports is this near.
const AREA_REACH_KM: f64 = 120.0;

/// The two-letter code of the country with this name or code.
pub fn country(text: &str) -> Option<&'static str> {
    let by_name = || {
        let named = index::named(text).into_iter().find(|named| named.reading.kind == Kind::Country)?;
        Some(named.reading.country)
    };
    table::country_code(&key(text).to_ascii_uppercase()).or_else(by_name)
}

/// The two-letter code of the country with this three-letter one.
pub(super) fn country_with_long_code(text: &str) -> Option<&'static str> {
    if text.len() != 3 {
        return None;
    }
    iso_country::data::all().iter().find(|iso| iso.alpha3 == text).map(|iso| iso.alpha2)
}

pub(super) fn lies_in(place: &Reading, text: &str) -> bool {
    let wanted = key(text);
    place.has_region(&wanted)
        || country(text).is_some_and(|country| is_in_country(place, country))
        || country_with_long_code(text) == Some(place.country)
        || index::named(text).iter().any(|Named { reading, .. }| contains(reading, place))
        || (place.is_area() && has_an_airport_in_region(place, &wanted))
}

pub(super) fn lies_in_all(place: &Reading, areas: &[&str]) -> bool {
    areas.iter().all(|area| lies_in(place, area))
}

fn is_in_country(place: &Reading, country: &str) -> bool {
    // These have codes of their own, but some people write them under another country.
    let is_written_under_it = matches!(
        (country, place.country),
        ("CN", "HK" | "MO" | "TW")
            | ("US", "PR" | "VI" | "GU" | "AS" | "MP")
            | ("NL", "AW" | "CW" | "SX" | "BQ")
            | ("FR", "RE" | "GP" | "MQ" | "GF" | "PF" | "NC" | "YT")
    );
    let spans_it = || place.airports().into_iter().filter_map(table::airport).any(|airport| airport.country == country);
    country == place.country || is_written_under_it || (place.country.is_empty() && spans_it())
}

/// An area's row has no region, so "Maui, HI" goes by its airports'.
fn has_an_airport_in_region(area: &Reading, wanted: &str) -> bool {
    let mut airports = area.airports().into_iter().filter_map(table::airport).map(Reading::from);
    area.kind == Kind::Resort && airports.any(|airport| airport.has_region(wanted))
}

fn contains(outer: &Reading, inner: &Reading) -> bool {
    match outer.kind {
        Kind::Country => is_in_country(inner, outer.country),
        Kind::State | Kind::Region | Kind::Resort => area_contains(outer, inner),
        // "Rome, Athens" is a list. "Orly, Paris" is not.
        Kind::City => {
            matches!(inner.kind, Kind::Airport | Kind::Town)
                && inner.country == outer.country
                && inner.size() <= outer.size()
                && outer.km_to(inner).is_some_and(|km| km <= CITY_REACH_KM)
        }
        Kind::Town | Kind::Airport => false,
    }
}

fn area_contains(area: &Reading, inner: &Reading) -> bool {
    if inner.kind == area.kind || (!area.country.is_empty() && area.country != inner.country) {
        return false;
    }
    let is_named_as_its_region = inner.regions().any(|region| area.names().any(|name| key(name) == key(region)));
    let airports = area.airports();
    let is_served_by_them = match (inner.airports().first(), inner.position) {
        (Some(main), _) => airports.contains(main),
        (None, Some(town)) => {
            let mut near = airports.into_iter().filter_map(table::airport);
            near.any(|airport| airport.country == inner.country && airport.position.km_to(town) <= AREA_REACH_KM)
        }
        (None, None) => false,
    };
    // Where states have codes, every row has its state, and that is the surer guide.
    let has_known_state = area.kind == Kind::State && inner.regions().count() > 1;
    is_named_as_its_region || (is_served_by_them && !has_known_state)
}
