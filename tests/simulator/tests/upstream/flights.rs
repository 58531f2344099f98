use crate::{DAY, Reply, lowest, numbers, post, simulator};
use farescout_simulator::{Cell, Listing, Simulator};
use jiff::civil::date;
use serde_json::{Value, json};
use std::collections::HashSet;

pub const CALENDAR: &str = "cheapest_dates";

pub async fn ask(upstream: &Simulator, endpoint: &str, changes: Value) -> Reply {
    let mut base = json!({"from_airport": "JFK", "to_airport": "FCO"});
    if endpoint == CALENDAR {
        base["departure_date_from"] = json!("2027-03-01");
        base["departure_date_to"] = json!("2027-04-30");
    } else {
        base["departure_date"] = json!(DAY);
    }
    if endpoint.starts_with("roundtrip") {
        base["return_date"] = json!("2027-03-12");
    }
    post(upstream, Listing::Flights, &format!("/api/google_flights/{endpoint}/v1"), base, changes).await
}

#[tokio::test]
async fn a_bad_field_is_a_billed_422_that_names_it() {
    let upstream = simulator();
    let cases = [
        ("oneway", "cabin", json!("economy")),
        ("oneway", "max_departure_stops", json!(0)),
        ("oneway", "return_date", json!("2027-03-12")),
        ("oneway", "sort_type", Value::Null),
        ("oneway", "limit", json!("")),
        ("oneway", "departure_time_min", json!("08:30")),
        ("oneway", "departure_date", json!("2027-01-03")),
        ("oneway", "departure_date", json!("2027-02-30")),
        ("oneway", "departure_date", json!("2027-12-01")),
        ("oneway", "passengers", json!([])),
        ("oneway", "passengers", json!([2])),
        ("oneway", "passengers", json!([1, 3, 3])),
        ("roundtrip", "max_stops", json!(0)),
        ("roundtrip", "return_date", json!("2027-03-05")),
        ("roundtrip_multi_airport", "to_airport", json!("ROM")),
        ("oneway_multi_airport", "to_airport", json!("LHR,CDG,AMS,FCO,MAD")),
        ("oneway_multi_airport", "to_airport", json!(["JFK", "FCO"])),
        ("oneway_multi_airport", "limit", json!(21)),
        ("oneway_multi_airport", "use_fallback", json!(true)),
        (CALENDAR, "month", json!("2027-03")),
        (CALENDAR, "departure_date_to", json!("2027-05-01")),
        (CALENDAR, "nights", json!(31)),
        (CALENDAR, "strict", json!(true)),
    ];
    for (endpoint, field, value) in &cases {
        let reply = ask(&upstream, endpoint, json!({*field: value})).await;
        assert_eq!((reply.status, &reply.body["field"]), (422, &json!(field)), "{endpoint} {field} {value}");
    }
    assert_eq!(upstream.counts().billed, cases.len());

    let loose = json!({"limit": "2", "departure_time_min": "08:00", "departure_date": "2027-11-30", "_fp_tool": "x"});
    assert_eq!(numbers(&ask(&upstream, "oneway", loose).await.body, "stops").len(), 2);
}

#[tokio::test]
async fn default_order_can_hide_the_fare_that_price_order_and_the_calendar_show() {
    let upstream = simulator();
    let calendar = ask(&upstream, CALENDAR, json!({"nights": 7})).await.body;
    let mut hidden = 0;
    for day in calendar["dates"].as_array().unwrap() {
        let cell = Cell::round_trip("JFK", "FCO", day["departure_date"].as_str().unwrap().parse().unwrap(), 7);
        let truth = upstream.lowest_fare(&cell);
        let mut dates = json!({"departure_date": day["departure_date"], "return_date": day["return_date"]});
        let default = ask(&upstream, "roundtrip", dates.clone()).await.body;
        dates["sort_type"] = json!("Price");
        let by_price = ask(&upstream, "roundtrip", dates).await.body;

        assert_eq!((day["price"].as_f64(), lowest(&by_price, "total_price_as_number")), (truth, truth));
        assert!(default[0]["price_insights_low"].is_number() && by_price[0]["price_insights_low"].is_null());
        assert_eq!(default[0]["total_price_as_number"].as_f64(), upstream.lowest_fare(&cell.nonstop()));
        hidden += usize::from(lowest(&default, "total_price_as_number") != truth);
    }
    assert!((8..=28).contains(&hidden), "{hidden} of 61");
}

#[tokio::test]
async fn filters_party_and_currency_change_the_rows() {
    let upstream = simulator();
    let all = ask(&upstream, "oneway", json!({"limit": 100})).await.body;
    let links: HashSet<_> = all.as_array().unwrap().iter().map(|row| &row["buy_link"]).collect();
    assert!(links.len() >= 25 && links.len() == all.as_array().unwrap().len());
    assert_eq!(all[0]["to_airport"], "Rome (FCO)");

    let filters = json!({"limit": 100, "max_stops": 1, "airline_codes": ["X3"], "departure_time_min": 12});
    let some = ask(&upstream, "oneway", filters).await.body;
    let fits = |row: &&Value| {
        row["stops"] != 2 && row["airline"] == "Mock Jet" && row["departure_description"].to_string().contains("PM")
    };
    assert_eq!(some, all.as_array().unwrap().iter().filter(fits).cloned().collect::<Value>());
    assert_ne!(some, json!([]));

    let family = ask(&upstream, "oneway", json!({"passengers": [1, 1, 2], "currency": "eur"})).await;
    let expected = (all[0]["price_as_number"].as_f64().unwrap() * 2.85 * 0.9).round();
    assert_eq!(family.body[0]["price"], format!("€{expected}"));
    assert_eq!(family.headers["x-search-notes"], "via_rpc");
}

#[tokio::test]
async fn a_shaped_city_route_has_the_given_prices_and_gaps() {
    let upstream = simulator();
    upstream.shape_route("NYC", "ROM", None, [(date(2027, 3, 1), None), (date(2027, 3, 5), Some(394))]);
    upstream.close_date("NYC", "ROM", date(2027, 3, 2));
    let cities = json!({"from_airport": "NYC", "to_airport": "ROM"});
    let days = &ask(&upstream, CALENDAR, cities.clone()).await.body["dates"];
    assert_eq!([0, 1, 4].map(|day| days[day]["price"].as_f64()), [None, None, Some(394.0)]);
    assert_eq!(upstream.lowest_fare(&Cell::one_way("NYC", "ROM", date(2027, 3, 5)).adults(2)), Some(788.0));
    assert_eq!(ask(&upstream, "oneway_multi_airport", cities.clone()).await.headers["x-search-status"], "ok");
    assert_eq!(ask(&upstream, "oneway", cities).await.headers["x-search-status"], "empty");
}

#[tokio::test]
async fn stale_estimates_stay_within_their_bounds() {
    let upstream = simulator();
    let exact = numbers(&ask(&upstream, CALENDAR, json!({})).await.body["dates"], "price");
    upstream.set_stale_share(1.0);
    let stale = numbers(&ask(&upstream, CALENDAR, json!({})).await.body["dates"], "price");
    let ratios: Vec<f64> = stale.iter().zip(exact).map(|(stale, exact)| stale / exact).collect();
    assert!(ratios.iter().all(|ratio| (0.8..=1.08).contains(ratio)));
    assert!((33..=52).contains(&ratios.iter().filter(|ratio| **ratio < 1.0).count()));
}
