use crate::flights::ask;
use crate::{DAY, legs, simulator};
use farescout_simulator::Cell;
use jiff::civil::date;
use serde_json::json;
use std::collections::BTreeSet;

#[tokio::test]
async fn an_airport_has_its_real_city_and_position() {
    let upstream = simulator();
    for (code, label) in [("AKL", "Auckland (AKL)"), ("QQQ", "QQQ Town (QQQ)")] {
        assert_eq!(ask(&upstream, "oneway", json!({"to_airport": code})).await.body[0]["to_airport"], label);
    }
    // Auckland is 2,160 km from Sydney.
    let quickest = legs(&upstream, &Cell::one_way("SYD", "AKL", DAY)).iter().map(|leg| leg.minutes).min();
    assert!((180..=210).contains(&quickest.unwrap()), "{quickest:?}");
}

#[test]
fn a_city_code_stands_for_its_airports_unless_it_is_an_airport_too() {
    let upstream = simulator();
    for (code, airports) in [("TCI", vec!["TFN", "TFS"]), ("BKK", vec!["BKK"]), ("ORL", vec!["ORL"])] {
        let legs = legs(&upstream, &Cell::one_way("MAD", code, DAY));
        let reached: BTreeSet<&str> = legs.iter().map(|leg| leg.to.as_str()).collect();
        assert_eq!(Vec::from_iter(reached), airports);
    }
    assert_eq!(upstream.lowest_fare(&Cell::one_way("TFN", "TFS", DAY)), None);
    assert!(upstream.lowest_fare(&Cell::one_way("PDX", "PWM", DAY)).is_some(), "two cities called Portland");
}

#[test]
fn a_landing_is_the_departure_and_the_duration_in_real_time_zones() {
    let upstream = simulator();
    upstream.make_awkward("slow-bargains,dear-nonstops").unwrap();
    let routes = [
        ("JFK", "America/New_York", "FCO", "Europe/Rome"),
        ("LHR", "Europe/London", "KTM", "Asia/Kathmandu"),
        ("AKL", "Pacific/Auckland", "HNL", "Pacific/Honolulu"),
    ];
    // Winter, the eves of America's and Europe's clock changes, and summer.
    for day in [DAY, date(2027, 3, 13), date(2027, 3, 27), date(2027, 7, 1)] {
        for (from, from_zone, to, to_zone) in routes {
            for leg in legs(&upstream, &Cell::one_way(from, to, day)) {
                let (departs, arrives) = (leg.departs.in_tz(from_zone).unwrap(), leg.arrives.in_tz(to_zone).unwrap());
                assert_eq!(arrives.duration_since(&departs).as_mins(), i64::from(leg.minutes), "{leg:?}");
            }
        }
    }
}
