//! Fares that a first search does not show: beyond a cut, at another airport, or on a date with no estimate.

use crate::{
    hedge::app_answering_in,
    support::{
        Reply, TestApp, assert_has,
        flights::{answer, day, days, fare, one_day},
        question::{Question, looks_complete, top_row},
    },
};
use itertools::Itertools;
use serde_json::json;
use simulator::{Endpoint, Fault, KEY, Listing, Plan, Quirk, Rule};
use std::time::Duration;

/// Asks on a market with this quirk, and checks that the reply is complete and right.
async fn answered_right(quirk: Quirk, question: &Question) -> Reply {
    let app = TestApp::in_process();
    app.upstream.add_quirk(quirk);
    let reply = app.flights(question.arguments()).await;
    assert!(looks_complete(&reply), "{}", reply.warnings());
    assert_eq!(question.judge(&app.upstream, &top_row(&reply).into_iter().collect_vec()), Ok(()));
    reply
}

#[tokio::test(start_paused = true)]
async fn a_nonstop_is_found_under_a_dozen_slow_fares() {
    let mut question = Question { by_price: true, days: 1, ..Question::month("LHR", &["JFK"], &[7]) };
    question.filters.max_duration_hours = Some(9);
    let reply = answered_right(Quirk::DearNonstops, &question).await;
    assert_eq!(reply.rows()[0]["total_stops"], 0);
}

#[tokio::test(start_paused = true)]
async fn slow_bargains_do_not_hide_the_best_fare() {
    answered_right(Quirk::SlowBargains, &Question::month("LHR", &["JFK", "FCO", "ARN"], &[5, 6, 7])).await;
}

#[tokio::test(start_paused = true)]
async fn a_citys_small_airport_is_asked_on_a_month_and_on_one_date() {
    for (days, most_requests) in [(31, 14), (1, 6)] {
        let question = Question { by_price: true, days, ..Question::month("LON", &["MIL"], &[4]) };
        let reply = answered_right(Quirk::SmallAirport, &question).await;
        assert!(reply.rows()[0]["from_airport"].as_str().unwrap().contains("LTN"));
        assert!(reply.used() <= most_requests, "{} requests for {days} days", reply.used());
    }
}

#[tokio::test(start_paused = true)]
async fn a_pair_that_gets_no_rows_is_asked_by_itself() {
    let question = Question { by_price: true, ..Question::month("STN", &["ROM"], &[4]) };
    let reply = answered_right(Quirk::UnlistedPair, &question).await;
    assert!(reply.rows()[0]["to_airport"].as_str().unwrap().contains("CIA"));
}

#[tokio::test(start_paused = true)]
async fn airports_that_the_budget_left_unasked_are_named() {
    let question = json!({ "from_airport": "London", "to_airport": "Milan", "nights": 4, "max_searches": 1 });
    let reply = TestApp::in_process().flights(one_day(question)).await;
    assert_eq!(reply["search_coverage"]["truncated"], true);
    reply.assert_says(&["No live search took in", "fares there may be lower"]);
}

#[tokio::test(start_paused = true)]
async fn dates_with_no_estimate_are_unknown_under_a_filter() {
    let app = TestApp::in_process();
    let dates = (1..=31).map(|number| json!({ "departure_date": day(number), "price": (number == 9).then_some(300) }));
    app.upstream
        .add_rule(Rule::new(Fault::json(200, &[], &json!({ "dates": dates.collect_vec() }))).on(Endpoint::Calendar));
    app.upstream.close_date("LHR", "JFK", day(9));

    let reply = app.flights(days(31, json!({ "max_stops": 0, "max_searches": 2 }))).await;
    assert_eq!((reply.status(), &reply["by_destination"]["JFK"]["reason"]), ("partial", &json!("not_searched")));
    let reply = app.flights(days(31, json!({ "max_stops": 0 }))).await;
    assert_eq!((reply.status(), &reply["search_coverage"]["searched_combinations"]), ("ok", &json!(31)));
}

#[tokio::test(start_paused = true)]
async fn a_list_that_is_cut_in_every_order_is_called_unsettled() {
    let app = TestApp::in_process();
    app.upstream.add_rule(Rule::new(answer(&(300..400).map(|price| fare(price, 20, 1)).collect_vec())));
    let reply = app.one_way(one_day(json!({ "max_layover_hours": 0.1 }))).await;
    assert_eq!((reply.status(), reply.used()), ("partial", 3));
    assert_has(&reply["search_coverage"], json!({ "truncated": true, "continue_with": null }));
    reply.assert_says(&["a better fare may lie beyond the end"]);
}

#[tokio::test(start_paused = true)]
async fn a_newcomers_widest_question_gets_fares_and_leaves_most_of_the_plan() {
    let app = app_answering_in(2);
    app.upstream.add_key(KEY, Plan::basic(Listing::Flights));
    let reply = app.flights(days(31, json!({ "to_airport": "JFK,FCO,ARN,MAD,ATH", "nights": "5-14" }))).await;
    assert_eq!((reply.status(), reply.used(), &reply["search_coverage"]["truncated"]), ("ok", 17, &json!(true)));
}

#[tokio::test(start_paused = true)]
async fn a_budget_is_spent_while_cells_have_no_price() {
    let places = "JFK FCO ARN MXP CDG AMS MAD BCN LIS ATH VIE PRG BUD WAW CPH OSL HEL DUB ZRH GVA \
                  MUC FRA BRU OPO NCE LAX SFO ORD BOS MIA";
    let reply = app_answering_in(2).flights(days(31, json!({ "to_airport": places, "nights": "5-7" }))).await;
    assert_has(&reply["api_usage"]["by_purpose"], json!({ "calendar": 90 }));
    assert_eq!(reply["search_coverage"]["truncated"], false);

    let reply = app_answering_in(2).flights(days(31, json!({ "to_airport": places, "nights": "5-9" }))).await;
    assert!(reply.used() >= 100, "{} requests", reply.used());
}

#[tokio::test(start_paused = true)]
async fn a_trip_with_children_gets_its_total_after_slow_flights() {
    let app = app_answering_in(2);
    app.upstream.add_rule(Rule::new(Fault::Delay(Duration::from_secs(50))).on(Endpoint::RoundTrip));
    let question = days(31, json!({ "to_airport": "FCO", "nights": 4, "adults": 2, "children": 1 }));
    let reply = app.client().call("search_trips", question).await;
    assert!(reply.rows()[0]["total_price_as_number"].is_number(), "{}", reply.warnings());
    assert!(app.take_sent().iter().filter(|body| body["passengers"].is_array()).all(|body| body["limit"] == 5));
}

#[tokio::test(start_paused = true)]
async fn a_duration_that_no_airliner_can_keep_is_refused_free() {
    let app = TestApp::in_process();
    let reply = app.flights(days(31, json!({ "max_duration_hours": 3 }))).await;
    reply.assert_says(&["max_duration_hours: no airliner flies", "in 3 hours"]);
    assert!(app.upstream.requests().is_empty());
}
