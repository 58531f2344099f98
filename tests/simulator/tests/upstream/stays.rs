use crate::{Reply, lowest, numbers, post, simulator};
use farescout_simulator::{Listing, Simulator};
use jiff::civil::date;
use serde_json::{Value, json};

async fn ask(upstream: &Simulator, listing: Listing, changes: Value) -> Reply {
    let path = if changes["hotel_name"].is_string() { "/hotel_by_name" } else { "/search" };
    let base = json!({"destination": "Rome, Italy", "checkin_date": "2027-03-05", "checkout_date": "2027-03-08"});
    post(upstream, listing, path, base, changes).await
}

#[tokio::test]
async fn bad_fields_are_refused_and_unknown_ones_ignored() {
    let upstream = simulator();
    for (listing, changes, status) in [
        (Listing::Booking, json!({"sort": "cheapest"}), 400),
        (Listing::Booking, json!({"checkout_date": "2027-03-05"}), 400),
        (Listing::Booking, json!({"proxy_country": "US"}), 400),
        (Listing::Booking, json!({"rooms": 2}), 200),
        (Listing::Airbnb, json!({"budget_per_night": 90}), 400),
        (Listing::Airbnb, json!({"checkin_date": "2027-01-03"}), 400),
        (Listing::Airbnb, json!({"rooms": 2}), 200),
    ] {
        assert_eq!(ask(&upstream, listing, changes.clone()).await.status, status, "{listing:?} {changes}");
    }
}

#[tokio::test]
async fn booking_shows_its_cheapest_hotel_only_in_price_order() {
    let upstream = simulator();
    let hotels = async |changes| ask(&upstream, Listing::Booking, changes).await.body["properties"].take();
    let truth = upstream.lowest_stay("rome", date(2027, 3, 5), 3, 2);
    assert!(lowest(&hotels(json!({})).await, "price") > truth);
    assert_eq!(hotels(json!({"sort": "Price"})).await[0]["price"].as_f64(), truth);
    assert!(lowest(&hotels(json!({"filters": ["review_score_9"]})).await, "review_score") >= Some(9.0));
    assert_eq!(hotels(json!({"budget_per_night": 1})).await, json!([]));

    upstream.sell_out("Rome", Some(date(2027, 3, 5)));
    assert_eq!(ask(&upstream, Listing::Booking, json!({})).await.status, 404);
}

#[tokio::test]
async fn a_sold_out_hotel_is_matched_and_an_unlisted_one_is_not() {
    let upstream = simulator();
    upstream.sell_out("Full House", None);
    upstream.unlist_hotel("Nowhere Inn");
    for (name, is_matched, is_available) in
        [("Mock Inn", true, true), ("Full House", true, false), ("Nowhere Inn", false, false)]
    {
        let hotel = ask(&upstream, Listing::Booking, json!({"hotel_name": name})).await.body;
        assert_eq!(hotel["name"] == name, is_matched);
        assert_eq!((&hotel["available"], hotel["price"].is_number()), (&json!(is_available), is_available));
    }
}

#[tokio::test]
async fn airbnb_sorts_by_the_night_and_can_shift_the_dates() {
    let upstream = simulator();
    let homes = async || ask(&upstream, Listing::Airbnb, json!({"sort": "price_asc"})).await.body["properties"].take();
    let page = homes().await;
    assert!(numbers(&page, "price_per_night").is_sorted() && !numbers(&page, "price_total").is_sorted());
    assert_eq!(lowest(&page, "nights"), Some(3.0));
    upstream.set_shifted_share(0.3);
    assert_eq!(lowest(&homes().await, "nights"), Some(2.0));
}
