//! The lists in `tests/data/place_names`. With `--nocapture`, the tuning list's misses are printed.

use crate::places::{Code, Place, position::Position, resolve, table};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

const TUNING: &str = include_str!("../../../../tests/data/place_names/tuning.tsv");
const HELD_OUT: &str = include_str!("../../../../tests/data/place_names/held_out.tsv");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Right,
    Refused,
    Wrong,
}

fn is_right(places: &[Place], expected: &'static str) -> bool {
    let airports =
        places.iter().flat_map(|place| &place.airports).filter_map(|code| table::airport(*code)).collect_vec();
    match expected.split_once(':').unwrap() {
        ("airport", code) => {
            let code = Code::parse(code).unwrap();
            let renamed = table::airport_or_renamed(code).map(|airport| airport.code);
            places.iter().any(|place| place.code == code)
                || airports.iter().any(|airport| Some(airport.code) == renamed)
                || (renamed.is_none()
                    && airports.iter().any(|airport| airport.city().is_some_and(|city| city.code == code)))
        }
        ("near", circle) => {
            let (latitude, longitude, km) = circle.split(',').collect_tuple().unwrap();
            let centre = Position { latitude, longitude };
            airports.first().is_some_and(|airport| airport.position.km_to(centre) <= km.parse().unwrap())
        }
        ("in", country) => !airports.is_empty() && airports.iter().all(|airport| airport.country == country),
        other => panic!("{other:?}"),
    }
}

/// In percent.
#[derive(Debug)]
struct Figures {
    right: f64,
    wrong: f64,
}

fn figures_of(verdicts: &[Verdict]) -> Figures {
    let count = |wanted| verdicts.iter().filter(|verdict| **verdict == wanted).count();
    let percent = |wanted| (1000.0 * count(wanted) as f64 / verdicts.len() as f64).round() / 10.0;
    Figures { right: percent(Verdict::Right), wrong: percent(Verdict::Wrong) }
}

fn measure(lines: impl Iterator<Item = &'static str>, shows_misses: bool) -> Figures {
    let mut by_kind = BTreeMap::<&str, Vec<Verdict>>::new();
    for line in lines {
        let (kind, name, expected) = line.split('\t').collect_tuple().unwrap();
        let verdict = match resolve(name) {
            Ok(places) if is_right(&places, expected) => Verdict::Right,
            Ok(_) => Verdict::Wrong,
            Err(_) => Verdict::Refused,
        };
        if shows_misses && verdict != Verdict::Right {
            println!("{verdict:?}\t{name}\t{expected}\t{}", super::codes(name));
        }
        by_kind.entry(kind).or_default().push(verdict);
    }
    by_kind.insert("all", by_kind.values().flatten().copied().collect());
    for (kind, verdicts) in &by_kind {
        println!("{kind}: {} names, {:?}", verdicts.len(), figures_of(verdicts));
    }
    figures_of(&by_kind["all"])
}

#[test]
fn the_tuning_list() {
    let figures = measure(TUNING.lines(), true);
    assert!(figures.right >= 94.0 && figures.wrong <= 0.8, "{figures:?}");
}

#[test]
fn the_held_out_list() {
    let name_in = |line: &str| line.split('\t').nth(1).unwrap().to_lowercase();
    let tuned_to: BTreeSet<String> = TUNING.lines().map(name_in).collect();
    println!("Names that the tuning list lacks:");
    measure(HELD_OUT.lines().filter(|line| !tuned_to.contains(&name_in(line))), false);
    println!("The whole list:");
    let figures = measure(HELD_OUT.lines(), false);
    assert!(figures.right >= 94.0 && figures.wrong <= 0.5, "{figures:?}");
}
