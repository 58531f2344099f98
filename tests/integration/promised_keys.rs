//! Every key that the product's description or an earlier manual shows is still sent. Add to these; never remove.

use crate::{
    hotels::one_stay,
    sources::with_every_tool,
    support::{
        Reply, TestApp,
        flights::{ONE_WAY, day, days, on_day, one_day, scan},
    },
};
use serde_json::json;
use simulator::{Fault, KEY, Listing, Plan, Rule};

/// Each group is a JSON pointer, and the keys of the object there. A key with a null value counts as sent.
#[track_caller]
fn assert_sends(reply: &Reply, groups: &[(&str, &str)]) {
    for (pointer, keys) in groups {
        let object = reply.pointer(pointer).unwrap_or_else(|| panic!("no {pointer} in {}", reply.text));
        for key in keys.split_whitespace() {
            assert!(object.get(key).is_some(), "no {pointer}/{key} in {object}");
        }
    }
}

const EVERY_REPLY: &str = "results result_count query fetched_at api_usage";
const USAGE: &str = "requests_used_by_this_call by_purpose plan_requests_remaining plan_requests_limit note call_id";
const EVERY_FARE: &str = "from_airport to_airport departure_date buy_link currency price_per_person departs_at \
    arrives_at price_range_in_relation_to_other_periods price_insights_low price_insights_high";
const COVERAGE: &str = "requested_combinations searched_combinations truncated max_searches_per_request";
const HOTEL: &str = "name price price_string price_per_night currency review_score review_count room_type link nights";

#[tokio::test(start_paused = true)]
async fn flights() {
    let app = TestApp::in_process();
    let question = json!({ "from_airport": "LHR, CDG", "to_airport": "Rome", "nights": 7, "adults": 2 });
    let reply = app.round_trip(days(40, question)).await;
    let round_trip = "return_date nights total_price total_price_as_number total_duration_seconds total_stops \
        departure_flight_airline departure_flight_departure_description departure_flight_arrival_description \
        departure_flight_duration departure_flight_stops departure_stops_info return_flight_airline \
        return_flight_departure_description return_flight_arrival_description return_flight_duration \
        return_flight_stops return_stops_info return_departs_at return_arrives_at";
    let groups = [
        ("", EVERY_REPLY),
        ("", "search_status message"),
        ("/api_usage", USAGE),
        ("/api_usage/by_purpose", "calendar live band"),
        ("/query", "from to party currency"),
        ("/results/0", EVERY_FARE),
        ("/results/0", round_trip),
        ("/search_coverage", COVERAGE),
        ("/search_coverage", "method estimated_combinations departure_dates_searched destinations_searched"),
        ("/highlights", "cheapest fastest cheapest_nonstop"),
        ("/by_destination/ROM", "searched cheapest estimate reason"),
        ("/by_origin/LHR", "price departure_date kind"),
        ("/by_month/2027-03", "price departure_date kind"),
        ("/price_calendar", "dates series"),
        ("/price_calendar/series/0", "prices states"),
    ];
    assert_sends(&reply, &groups);

    app.upstream.add_rule(on_day(5, Fault::Degraded));
    let reply = app.one_way(days(5, json!({ "max_searches": 3, "adults": 2, "max_stops": 1 }))).await;
    let one_way = "price price_as_number airline duration duration_seconds stops stops_info departure_description \
        arrival_description";
    let groups = [
        ("", "partial"),
        ("/query", "filters"),
        ("/results/0", EVERY_FARE),
        ("/results/0", one_way),
        ("/search_coverage", "note continue_with"),
    ];
    assert_sends(&reply, &groups);
}

#[tokio::test(start_paused = true)]
async fn hotels() {
    let app = TestApp::in_process();
    app.upstream.add_rule(Rule::new(Fault::BadGateway).with("checkin_date", day(31).to_string()));
    let month = json!({ "destination": "Rome", "checkin_date_from": day(1), "checkin_date_to": day(31), "nights": 3 });
    let reply = app.client().call("search_hotels", month).await;
    let unknown = "checkin_date search_status reason property_count priced_count cheapest_total cheapest";
    let groups = [
        ("", EVERY_REPLY),
        ("", "search_status"),
        ("/results/0", HOTEL),
        ("/results_for_stay", "checkin_date checkout_date nights"),
        ("/stays/0", "checkout_date nights price_per_night median_total currency"),
        ("/stays/0", unknown),
        ("/stays/2", unknown),
        ("/stays/30", unknown),
        ("/cheapest_overall", "checkin_date total price_per_night currency property"),
        ("/cheapest_overall/property", HOTEL),
        ("/search_coverage", COVERAGE),
        ("/search_coverage", "checkin_dates_searched note retry_after_seconds"),
        ("/search_coverage/stays_searched/0", "checkin_date checkout_date"),
        ("/search_coverage/continue_with", "checkin_dates nights"),
    ];
    assert_sends(&reply, &groups);

    let named = json!({ "hotel_name": "Inn", "checkin_dates": [day(1), day(2)], "nights": [2, 3], "max_searches": 3 });
    let reply = TestApp::in_process().client().call("find_hotel_by_name", named).await;
    let groups = [
        ("", "matched_name availability cheapest_by_nights"),
        ("/stays/0", "availability"),
        ("/stays/0/cheapest", HOTEL),
    ];
    assert_sends(&reply, &groups);
    assert!(reply.text.contains("\"reason\":\"not_searched\",\"availability\":null"));

    let reply = TestApp::in_process().client().call("search_hotels", one_stay(json!({}))).await;
    assert!(["stays", "search_coverage", "search_status"].iter().all(|key| reply.get(key).is_none()));
}

#[tokio::test(start_paused = true)]
async fn trips_homes_and_comparison() {
    let app = with_every_tool().in_process();
    let reply = app.client().call("search_trips", one_day(json!({ "nights": 4 }))).await;
    let groups = [
        ("/results/0", "city total_price_as_number"),
        ("/results/0/flight", "total_price_as_number"),
        ("/results/0/hotel", HOTEL),
        ("/by_destination/JFK", "searched cheapest estimate reason lowest_total"),
        ("/api_usage/by_listing/flights", "requests_used_by_this_call"),
        ("/api_usage/by_listing/booking", "requests_used_by_this_call"),
    ];
    assert_sends(&reply, &groups);

    app.upstream.set_shifted_share(1.0);
    let reply = app.client().call("search_airbnb", one_stay(json!({}))).await;
    assert_sends(&reply, &[("/results/0", HOTEL), ("/results/0", "nightly_rate_before_fees dates_shifted")]);

    app.upstream.unsubscribe(KEY, Listing::Airbnb);
    let reply = app.client().call("compare_hotel_rates", one_stay(json!({}))).await;
    let groups = [
        ("", "results result_count caveats api_usage"),
        ("/results/0", "provider rating_scale"),
        ("/providers/0", "provider search_status count cheapest_total median_total currency rating_scale"),
        ("/providers/0", "taxes_included retrieved_at"),
        ("/providers_skipped/0", "reason subscribe_url"),
    ];
    assert_sends(&reply, &groups);
}

#[tokio::test]
async fn refusals() {
    let builder = TestApp::builder().sign_in().var("PAID_TRIAL_DAY_CAP", 2).var("PAID_TRIAL_RAPIDAPI_KEY", KEY);
    let app = builder.start().await;
    let free = app.authorized("traveller@example.com").await;
    let trial = ("/trial", "used_today day_cap remaining_today");
    assert_sends(
        &free.call(ONE_WAY, scan(3, json!({}))).await,
        &[("", "search_status results requests_needed"), trial],
    );
    assert_sends(&free.call(ONE_WAY, scan(2, json!({}))).await, &[trial]);

    assert_sends(&app.one_way(json!({})).await, &[("", "results message invalid_arguments")]);
    let reply = app.with_key("no-such-key").call(ONE_WAY, one_day(json!({}))).await;
    assert_sends(&reply, &[("", "results needs_api_key reason signup_url")]);
    app.upstream.subscribe(KEY, Listing::Flights, Plan::hard(1).used(1));
    assert_sends(&app.one_way(one_day(json!({}))).await, &[("", "results quota_exhausted api_usage")]);
}
