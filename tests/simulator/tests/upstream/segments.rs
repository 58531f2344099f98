use crate::flights::ask;
use crate::{DAY, legs, simulator};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use farescout_simulator::Cell;
use jiff::civil::{Date, date};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// Of a one-way row's link.
fn segment_dates(row: &Value) -> Vec<Date> {
    let tfs = row["buy_link"].as_str().unwrap().split(['=', '&']).nth(1).unwrap();
    let bytes = URL_SAFE_NO_PAD.decode(tfs).unwrap();
    // A date is field 2, of ten bytes. The first is the leg's own.
    let fields = bytes.windows(12).filter(|field| field.starts_with(b"\x12\x0a20"));
    fields.skip(1).map(|field| str::from_utf8(&field[2..]).unwrap().parse().unwrap()).collect()
}

#[tokio::test]
async fn each_segment_in_a_link_has_its_own_date() {
    let upstream = simulator();
    upstream.make_awkward("dear-nonstops").unwrap();
    let search = json!({"from_airport": "BER", "to_airport": "FCO", "limit": 100});
    let mut overnight = 0;
    for row in ask(&upstream, "oneway", search).await.body.as_array().unwrap() {
        let dates = segment_dates(row);
        assert_eq!((dates[0], json!(dates.len() - 1)), (DAY, row["stops"].clone()));
        assert!(dates.is_sorted(), "{row}");
        // On so short a route, the last segment leaves on the day it lands unless that is in the small hours.
        let (last, landing) = (dates[dates.len() - 1], row["arrival_description"].as_str().unwrap());
        if landing.contains("PM") {
            assert!(landing.ends_with(&last.strftime("%b %-d").to_string()), "{row}");
            overnight += usize::from(last > DAY);
        }
    }
    assert!(overnight > 0);
}

#[tokio::test]
async fn a_segment_after_the_date_line_can_be_dated_before_its_leg() {
    let search = json!({"from_airport": "AKL", "to_airport": "OGG", "limit": 100});
    let rows = ask(&simulator(), "oneway", search).await.body;
    assert!(rows.as_array().unwrap().iter().flat_map(segment_dates).any(|date| date < DAY));
}

#[test]
fn some_legs_land_one_and_two_days_later() {
    let legs = legs(&simulator(), &Cell::one_way("NYC", "ROM", DAY));
    let landings: BTreeSet<Date> = legs.iter().map(|leg| leg.arrives.date()).collect();
    assert!(landings.is_superset(&[DAY, date(2027, 3, 6), date(2027, 3, 7)].into()), "{landings:?}");
}
