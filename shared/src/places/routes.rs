//! What joins two airports: how much flying, and how far.

use super::{code::Code, table};

/// The call signs seen on direct flights between two airports, in either direction; 0 if there are none.
///
/// This is a history, not a timetable: it says whom to price first, never whether a flight exists. Airlines differ
/// in how often they change call signs, so compare weights only within one origin.
pub fn route_weight(one: Code, other: Code) -> u32 {
    // A pair is listed once, under the code that sorts first.
    let Some(entries) = table::routes_under(one.min(other)) else { return 0 };
    let Some((_before, rest)) = entries.split_once(one.max(other).as_str()) else { return 0 };
    let count = rest.split([':', ' ']).nth(1).unwrap_or_default();
    count.parse().unwrap_or_default()
}

/// Every airport with a direct flight from this one, and its weight.
pub(super) fn routes_from(airport: Code) -> impl Iterator<Item = (Code, u32)> {
    let later = table::routes_under(airport).into_iter().flat_map(|entries| entries.split(' '));
    let mention = format!("{airport}:");
    let earlier = table::ROUTES.lines().filter(move |line| line.contains(&mention));
    let others = earlier.chain(later).filter_map(|text| Code::parse(text.get(..3)?));
    others.map(move |other| (other, route_weight(airport, other)))
}

/// Along the great circle. `None` unless both are airports in the table.
pub fn km_between(one: Code, other: Code) -> Option<f64> {
    Some(table::airport(one)?.km_to(&table::airport(other)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(text: &str) -> Code {
        Code::parse(text).unwrap()
    }

    fn weight(one: &str, other: &str) -> u32 {
        route_weight(code(one), code(other))
    }

    #[test]
    fn every_pair_is_found_in_either_order_and_joins_open_airports() {
        let is_open = |text| table::airport(code(text)).is_some_and(|airport| airport.country != "UA");
        let mut pairs = 0;
        for line in include_str!("data/routes.tsv").lines() {
            let (one, entries) = line.split_once('\t').unwrap();
            for entry in entries.split(' ') {
                let (other, count) = entry.split_once(':').unwrap();
                let count: u32 = count.parse().unwrap();
                assert_eq!([weight(one, other), weight(other, one)], [count; 2], "{one} {other}");
                assert!(count >= 2 && is_open(one) && is_open(other), "{one} {other}");
                pairs += 1;
            }
        }
        assert!(pairs > 30_000);
    }

    #[test]
    fn a_busy_route_outweighs_a_thin_one() {
        assert!(weight("BER", "PMI") > weight("BER", "AAL"));
        assert!(weight("BER", "AAL") > 0);
    }

    #[test]
    fn what_is_not_a_route_weighs_nothing() {
        for [one, other] in [["BER", "BER"], ["LCY", "SYD"], ["KBP", "WAW"], ["LON", "NYC"], ["AAA", "ZZZ"]] {
            assert_eq!(weight(one, other), 0, "{one} {other}");
        }
    }

    #[test]
    fn distances_are_between_airports_only() {
        let km = |one, other| km_between(code(one), code(other)).map(|km| (km / 10.0).round() * 10.0);
        assert_eq!([km("LHR", "JFK"), km("JFK", "LHR"), km("JFK", "JFK")], [Some(5540.0), Some(5540.0), Some(0.0)]);
        assert_eq!([km("LON", "JFK"), km("JFK", "ZZZ")], [None, None]);
    }
}
