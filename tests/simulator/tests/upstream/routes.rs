use crate::{DAY, legs, simulator};
use farescout_simulator::{Cell, Simulator};

const ROUTES: &str = include_str!("../../../../shared/src/places/data/routes.tsv");

fn is_in_table(one: &str, other: &str) -> bool {
    let row = ROUTES.lines().find(|line| line.starts_with(one.min(other)));
    row.is_some_and(|row| row[3..].contains(one.max(other)))
}

#[test]
fn only_the_tables_pairs_and_made_up_airports_have_nonstops() {
    let upstream = simulator();
    for (from, to) in [("BER", "TFS"), ("TFS", "BER"), ("BER", "QQQ")] {
        assert!(upstream.lowest_fare(&Cell::round_trip(from, to, DAY, 7).nonstop()).is_some(), "{from}-{to}");
    }
    for (from, to) in [("BER", "SYD"), ("OPO", "AUS"), ("AAA", "BER")] {
        let legs = legs(&upstream, &Cell::round_trip(from, to, DAY, 7));
        assert!(legs.iter().all(|leg| !leg.layovers.is_empty()), "{from}-{to}");
    }
}

#[test]
fn every_segment_of_a_connection_is_in_the_table() {
    let upstream = simulator();
    for (from, to) in [("BER", "SYD"), ("OPO", "AUS"), ("JFK", "FCO")] {
        for leg in legs(&upstream, &Cell::round_trip(from, to, DAY, 7)) {
            let mut path = vec![leg.from.as_str()];
            path.extend(leg.layovers.iter().map(|layover| layover.airport.as_str()));
            path.push(&leg.to);
            assert!(path.windows(2).all(|hop| is_in_table(hop[0], hop[1])), "{path:?}");
        }
    }
}

#[test]
fn a_pair_with_no_nonstop_is_dearer_unless_it_is_shaped() {
    // London's airports are at one spot, and so are Milan's, so only the route table tells these pairs apart.
    assert!(is_in_table("STN", "BGY") && !is_in_table("LTN", "BGY"));
    let total = |from| -> f64 {
        let cell = Cell::one_way(from, "BGY", DAY);
        (0..200).filter_map(|seed| Simulator::new(seed, DAY).lowest_fare(&cell)).sum()
    };
    let ratio = total("LTN") / total("STN");
    assert!((1.1..1.3).contains(&ratio), "{ratio}");

    let upstream = simulator();
    upstream.shape_route("LTN", "BGY", None, [(DAY, Some(40))]);
    assert_eq!(upstream.lowest_fare(&Cell::one_way("LTN", "BGY", DAY)), Some(40.0));
}
