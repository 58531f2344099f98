use crate::flights::{CALENDAR, ask};
use crate::{DAY, lowest, numbers, simulator};
use farescout_simulator::{Cabin, Cell, Party, Quirk, Simulator};
use jiff::ToSpan;
use jiff::civil::date;
use serde_json::json;
use std::time::Duration;

fn market(settings: &str) -> Simulator {
    let upstream = simulator();
    upstream.make_awkward(settings).unwrap();
    upstream
}

/// The one-ways that [`ask`]'s calendar covers.
fn cells(from: &str, to: &str) -> Vec<Cell> {
    date(2027, 3, 1).series(1.day()).take(61).map(|day| Cell::one_way(from, to, day)).collect()
}

async fn calendar(upstream: &Simulator, from: &str, to: &str) -> Vec<Option<f64>> {
    let reply = ask(upstream, CALENDAR, json!({"from_airport": from, "to_airport": to})).await;
    reply.body["dates"].as_array().unwrap().iter().map(|day| day["price"].as_f64()).collect()
}

#[tokio::test]
async fn the_oracle_has_the_prices_that_a_search_lists() {
    let upstream = market("slow-bargains, dear-nonstops");
    let party = Party { children: 1, infants_on_lap: 1, cabin: Cabin::Business, ..Party::default() };
    let tickets = upstream.tickets(&Cell::round_trip("JFK", "FCO", DAY, 7).adults(2), party);
    let mut prices: Vec<f64> = tickets.iter().map(|ticket| ticket.price).collect();
    prices.sort_by(f64::total_cmp);
    let search = json!({"passengers": [1, 1, 2, 3], "seat_type": 3, "sort_type": "Price", "limit": 100});
    assert_eq!(numbers(&ask(&upstream, "roundtrip", search).await.body, "total_price_as_number"), prices);
}

#[tokio::test]
async fn calendars_stay_exact_under_every_quirk_that_hides_nothing() {
    let upstream = market("slow-bargains,dear-nonstops,small-airport,unlisted-pair,twice-a-week");
    let truth: Vec<_> = cells("LON", "MIL").iter().map(|cell| upstream.lowest_fare(cell)).collect();
    assert_eq!(calendar(&upstream, "LON", "MIL").await, truth);
    assert_eq!(truth[..56].iter().flatten().count(), 16, "two dates in each of eight weeks");
}

#[test]
fn some_dates_have_a_forty_hour_bargain_at_about_half_price() {
    let (usual, upstream) = (simulator(), market("slow-bargains"));
    let mut shares = Vec::new();
    for cell in cells("JFK", "FCO") {
        let (usual_lowest, tickets) = (usual.lowest_fare(&cell).unwrap(), upstream.tickets(&cell, Party::default()));
        for ticket in tickets.iter().filter(|ticket| ticket.price < usual_lowest) {
            assert_eq!(ticket.minutes(), 40 * 60);
            shares.push(ticket.price / usual_lowest);
        }
    }
    let mean_share = shares.iter().sum::<f64>() / shares.len() as f64;
    assert!((10..=28).contains(&shares.len()) && (0.45..0.6).contains(&mean_share), "{shares:?}");
}

#[tokio::test]
async fn dear_nonstops_fall_off_a_list_in_price_order() {
    let upstream = market("dear-nonstops");
    let by_price = ask(&upstream, "roundtrip", json!({"sort_type": "Price", "limit": 14})).await;
    assert!(!numbers(&by_price.body, "total_stops").contains(&0.0));
    assert_eq!(ask(&upstream, "roundtrip", json!({})).await.body[0]["total_stops"], 0);
}

#[test]
fn the_small_airports_pair_is_two_fifths_cheaper() {
    let upstream = market("small-airport");
    let fare = |from, to| upstream.lowest_fare(&Cell::round_trip(from, to, DAY, 7)).unwrap();
    assert_eq!(fare("LON", "MIL"), fare("LTN", "BGY"));
    assert!(fare("LTN", "BGY") <= (0.6 * fare("LON", "MXP")).round());
}

#[tokio::test]
async fn only_the_plain_endpoint_has_rows_for_an_unlisted_pair() {
    let upstream = market("unlisted-pair");
    let truth = upstream.lowest_fare(&Cell::one_way("LON", "MIL", DAY));
    let cities = json!({"from_airport": "LON", "to_airport": "MIL", "sort_type": "Price"});
    assert!(lowest(&ask(&upstream, "oneway_multi_airport", cities).await.body, "price_as_number") > truth);
    let pair = json!({"from_airport": "STN", "to_airport": "BGY", "sort_type": "Price"});
    assert_eq!(lowest(&ask(&upstream, "oneway", pair).await.body, "price_as_number"), truth);
}

#[tokio::test]
async fn null_runs_and_blank_calendars_hide_dates_that_have_flights() {
    let upstream = market("null-runs");
    let prices = calendar(&upstream, "JFK", "FCO").await;
    let runs: Vec<_> = prices.chunk_by(|one, next| one.is_none() == next.is_none()).collect();
    // The window may cut the first and the last.
    let nulls: Vec<_> = runs[1..runs.len() - 1].iter().filter(|run| run[0].is_none()).collect();
    assert!(nulls.len() >= 2 && nulls.iter().all(|run| (4..=12).contains(&run.len())), "{prices:?}");
    assert!(cells("JFK", "FCO").iter().all(|cell| upstream.lowest_fare(cell).is_some()));

    let upstream = simulator();
    upstream.add_quirk(Quirk::BlankCalendars);
    let mut blank = 0;
    for to in ["FCO", "ATH", "LIS", "MAD", "BER", "AMS", "VIE", "DUB"] {
        blank += usize::from(calendar(&upstream, "JFK", to).await.iter().all(Option::is_none));
        assert!(upstream.lowest_fare(&Cell::one_way("JFK", to, DAY)).is_some());
    }
    assert!((1..8).contains(&blank), "{blank}");
}

#[tokio::test(start_paused = true)]
async fn slow_searches_take_their_time_and_the_record_shows_who_waited() {
    let upstream = market("slow-path,slow-searches");
    ask(&upstream, "oneway", json!({})).await;
    let with_a_child = ask(&upstream, "oneway", json!({"passengers": [1, 2]}));
    assert!(tokio::time::timeout(Duration::from_secs(44), with_a_child).await.is_err());
    let requests = upstream.requests();
    assert!((15..30).contains(&requests[0].wait.as_secs()) && requests[0].is_answered());
    assert!((45..59).contains(&requests[1].wait.as_secs()) && !requests[1].is_answered());
}

#[test]
fn an_unknown_setting_is_refused_with_the_known_ones() {
    assert!(simulator().make_awkward("slow-bargain").unwrap_err().contains("slow-bargains"));
}
