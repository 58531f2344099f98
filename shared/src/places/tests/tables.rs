//! What must hold of every row.

use super::codes;
use crate::places::{
    Code, Place, airline_name, index,
    key::key,
    name,
    reading::{Kind, Reading},
    resolve, table,
};
use itertools::Itertools;

#[test]
fn every_airport_resolves_by_its_code() {
    for airport in table::airports().filter(|airport| airport.size() > 0) {
        // The one code that is how a country is written.
        let text = if airport.code.as_str() == "USA" { "Concord (USA)" } else { airport.code.as_str() };
        let place = resolve(text).unwrap().into_iter().exactly_one().unwrap();
        assert!(place.code == airport.code && place.name().is_some(), "{text}");
    }
}

#[test]
fn every_airport_with_routes_is_in_the_table() {
    for word in include_str!("../data/routes.tsv").split_whitespace() {
        assert!(table::airport(Code::parse(&word[..3]).unwrap()).is_some(), "{word}");
    }
}

#[test]
fn every_area_has_airports_that_we_know() {
    for area in index::areas() {
        let unknown = area.airports().into_iter().filter(|code| table::airport(*code).is_none()).collect_vec();
        assert!(unknown.is_empty() && !Place::all_for(area).is_empty(), "{} {unknown:?}", area.name());
    }
}

/// A seeded sample of the rows of every table.
fn sample(each: usize) -> Vec<Reading> {
    let mut random = fastrand::Rng::with_seed(12);
    let mut readings = random.choose_multiple(table::cities().map(Reading::from), each);
    readings.extend(random.choose_multiple(index::towns(), each));
    readings.extend(random.choose_multiple(index::areas(), each));
    readings
}

#[test]
fn a_places_own_name_with_its_country_is_that_place_or_has_it_among_the_candidates() {
    let mut misread = Vec::new();
    for place in sample(1500) {
        let country = table::country_name(place.country).filter(|_name| place.kind != Kind::Country);
        let is_there = |found: &Reading| {
            let (own, others) = (place.airports(), found.airports());
            found.km_to(&place).is_some_and(|km| km <= 60.0) || own.iter().any(|code| others.contains(code))
        };
        // A village gives way to a namesake that is far better known.
        let is_outshone = |found: &Reading| found.country == place.country && found.fame() >= 3 * place.fame();
        let found = name::likely_readings(place.name(), country.as_slice());
        if !found
            .iter()
            .any(|found| is_there(found) || is_outshone(found) || key(&found.full_name()) == key(&place.full_name()))
        {
            misread.push(format!("{}: {:?}", place.full_name(), found.iter().map(Reading::full_name).collect_vec()));
        }
    }
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
fn every_place_reads_back_from_its_argument() {
    let cities = table::cities().filter(|city| city.airports().len() > 1).map(Place::from);
    let mut misread = Vec::new();
    for place in cities.chain(sample(60).into_iter().flat_map(Place::all_for)) {
        if codes(&place.argument()) != place.airports.iter().join("+") {
            misread.push(format!("{}: {}", place.argument(), codes(&place.argument())));
        }
    }
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
fn every_airline_is_found_by_its_code() {
    for line in include_str!("../data/airlines.tsv").lines() {
        let (code, name) = line.split_once('\t').unwrap();
        assert_eq!(airline_name(code), Some(name));
    }
    assert_eq!(airline_name("U2"), Some("easyJet"));
    for unknown in ["", "A", "AAL", "X1", "é"] {
        assert_eq!(airline_name(unknown), None);
    }
}
