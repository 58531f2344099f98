//! `find_destinations`.

use crate::support::{
    Reply, TestApp, assert_has,
    flights::day,
    items,
    journeys::{anywhere, destinations_asked, lowest_sum, total},
    question::looks_complete,
};
use itertools::Itertools;
use serde_json::{Value, json};
use simulator::{Endpoint, Fault, KEY, Listing, Plan, Quirk, Rule};

fn codes(reply: &Reply) -> Vec<&str> {
    reply.rows().iter().map(|row| row["destination"]["code"].as_str().unwrap()).collect()
}

fn countries(reply: &Reply) -> Vec<&str> {
    reply.rows().iter().map(|row| row["destination"]["country"].as_str().unwrap()).unique().sorted().collect()
}

#[tokio::test(start_paused = true)]
async fn a_month_in_europe_prices_thirty_and_confirms_the_six_lowest() {
    let app = TestApp::in_process();
    let reply = app.destinations(anywhere(31, json!({ "destinations": "Europe" }))).await;
    let coverage = &reply["search_coverage"];
    assert!(reply.used() <= 40 && coverage["candidates_priced"].as_u64() >= Some(30), "{coverage}");
    assert!(reply.text.len() < 14_000, "{} bytes", reply.text.len());
    assert_has(
        &reply,
        json!({ "kind": "destinations", "search_status": "ok", "search_coverage": { "truncated": true } }),
    );
    reply.assert_says(&["candidate destinations", "continue_with"]);

    for (row, code) in reply.rows().iter().zip(codes(&reply)) {
        assert_eq!(Some(total(row)), lowest_sum(&app.upstream, &["BER"], code, 31, &[3]), "{code}");
        assert_eq!(total(&row["flights"][0]), total(row));
    }
    let last_row = total(&reply.rows()[5]);
    assert!(reply.rows().iter().map(total).is_sorted());
    assert!(items(&reply["estimates"]).iter().all(|other| other["price"].as_f64() >= Some(last_row)));
}

#[tokio::test(start_paused = true)]
async fn fixed_dates_share_lists_and_a_continuation_asks_only_new_destinations() {
    let app = TestApp::in_process();
    let first = app.destinations(anywhere(1, json!({}))).await;
    assert!(first.used() <= 40 && first["search_coverage"]["candidates_priced"].as_u64() >= Some(80));
    assert!(first.text.len() < 14_000, "{} bytes", first.text.len());
    let lowest = destinations_asked(&app.upstream)
        .into_iter()
        .filter_map(|to| lowest_sum(&app.upstream, &["BER"], &to, 1, &[3]));
    assert_eq!(Some(total(&first.rows()[0])), lowest.min_by(f64::total_cmp));

    let next = first["search_coverage"]["continue_with"].clone();
    let done = next["progress"].as_str().unwrap().to_owned();
    app.upstream.clear_record();
    let second = app.destinations(next).await;
    assert!(!second.rows().is_empty() && codes(&second).iter().all(|code| !done.contains(code)));
}

#[tokio::test(start_paused = true)]
async fn continuing_ends_with_every_candidate_priced_once() {
    let app = TestApp::in_process();
    let mut arguments = anywhere(31, json!({ "destinations": "Portugal, Greece", "max_searches": 10 }));
    let (mut priced, mut candidates) = (0, None);
    while !arguments.is_null() {
        let reply = app.destinations(arguments).await;
        let coverage = &reply["search_coverage"];
        candidates = candidates.or(coverage["candidates"].as_u64());
        priced += coverage["candidates_priced"].as_u64().unwrap();
        arguments = coverage["continue_with"].clone();
        assert!(priced < 200);
    }
    assert!(priced >= candidates.unwrap() && candidates > Some(10), "{priced} of {candidates:?}");
    let calendars = app.upstream.requests().into_iter().filter(|request| request.endpoint == Endpoint::Calendar);
    assert!(calendars.map(|request| request.body["to_airport"].to_string()).all_unique());
}

#[tokio::test(start_paused = true)]
async fn a_meeting_has_the_lowest_sum_and_whoever_lives_there_stays_home() {
    for seed in 0..4 {
        let app = TestApp::builder().seed(seed).in_process();
        let places = ["LIS", "PRG", "VIE", "ATH", "CPH", "MAD"];
        let reply =
            app.destinations(anywhere(31, json!({ "meet_from": "Madrid, Dublin", "destinations": places }))).await;
        assert!(looks_complete(&reply) && reply.used() <= 40 && reply.text.len() < 14_000, "{}", reply.warnings());
        let sums = places.map(|to| lowest_sum(&app.upstream, &["BER", "MAD", "DUB"], to, 31, &[3]).unwrap());
        assert_eq!(
            reply.rows().iter().map(total).collect_vec(),
            sums.into_iter().sorted_by(f64::total_cmp).take(3).collect_vec()
        );
        for (row, code) in reply.rows().iter().zip(codes(&reply)) {
            let flights = items(&row["flights"]);
            assert_eq!(flights.len(), if code == "MAD" { 2 } else { 3 });
            assert_eq!(flights.iter().map(total).sum::<f64>(), total(row));
            assert!(flights.iter().all(|flight| flight["departure_date"] == row["departure_date"]));
        }
    }
}

#[tokio::test(start_paused = true)]
async fn on_any_market_a_reply_that_looks_complete_has_the_true_lowest() {
    let places = ["MIL", "ROM", "LIS", "ATH"];
    let mut complete = 0;
    for (seed, (quirk, days)) in (0..).zip(Quirk::ALL.into_iter().cartesian_product([1, 12])) {
        let app = TestApp::builder().seed(seed).in_process();
        app.upstream.add_quirk(quirk);
        let changes = json!({ "from_airport": "STN", "destinations": places, "nights": [3, 4], "max_searches": 120 });
        let reply = app.destinations(anywhere(days, changes)).await;
        let sums = places.iter().filter_map(|to| lowest_sum(&app.upstream, &["STN"], to, days, &[3, 4]));
        if looks_complete(&reply) {
            complete += 1;
            assert_eq!(
                reply.rows().iter().map(total).collect_vec(),
                sums.sorted_by(f64::total_cmp).collect_vec(),
                "{quirk:?} {days}"
            );
        }
    }
    assert!(complete >= 10, "{complete}");
}

#[tokio::test(start_paused = true)]
async fn wishes_narrow_the_candidates() {
    let app = TestApp::in_process();
    let warm = app.destinations(anywhere(20, json!({ "min_temperature_c": 18 }))).await;
    assert!(warm.rows().iter().all(|row| row["temperature_c"].as_f64().is_none_or(|degrees| degrees >= 18.0)));
    assert!(warm.rows().iter().any(|row| row["temperature_c"].is_number()));
    warm.assert_says(&["too cold"]);

    let changes = json!({ "destinations": "Spain; Italy; Greece; Portugal; France", "exclude_destinations": "France, Italy; Greece" });
    assert!(
        countries(&app.destinations(anywhere(20, changes)).await).iter().all(|it| ["Portugal", "Spain"].contains(it))
    );

    let one_way =
        app.destinations(anywhere(20, json!({ "nights": null, "destinations": "anywhere", "max_stops": 0 }))).await;
    assert_eq!(one_way.rows().len(), 6);
    assert!(one_way.rows().iter().all(|row| row["flights"][0]["stops"] == 0 && row["return_date"].is_null()));
}

#[tokio::test(start_paused = true)]
async fn nothing_under_max_price_says_what_the_lowest_was() {
    let app = TestApp::in_process();
    let reply = app.destinations(anywhere(31, json!({ "destinations": "LIS, ATH", "max_price": 20 }))).await;
    let lowest = ["LIS", "ATH"].map(|to| lowest_sum(&app.upstream, &["BER"], to, 31, &[3]).unwrap());
    assert_eq!((reply.status(), reply.used()), ("empty", 2));
    reply.assert_says(&[&format!("was {} USD", lowest[0].min(lowest[1]))]);
}

#[tokio::test(start_paused = true)]
async fn a_free_plan_gives_a_third_and_still_gets_live_rows() {
    let app = TestApp::in_process();
    app.upstream.subscribe(KEY, Listing::Flights, Plan::basic(Listing::Flights));
    let reply = app.destinations(anywhere(31, json!({ "nights": [2, 3, 4] }))).await;
    assert!(reply.used() <= 17 && reply.rows().len() >= 4, "{} requests, {} rows", reply.used(), reply.rows().len());
    reply.assert_says(&["share of what the plan has left"]);
}

#[tokio::test(start_paused = true)]
async fn with_calendars_down_lists_still_find_fares_and_with_all_down_nothing_is_claimed() {
    let app = TestApp::in_process();
    app.upstream.add_rule(Rule::new(Fault::Degraded).on(Endpoint::Calendar));
    let reply = app.destinations(anywhere(10, json!({ "destinations": "LIS, ATH" }))).await;
    assert!(!reply.rows().is_empty(), "{}", reply.warnings());

    app.upstream.add_rule(Rule::new(Fault::BadGateway));
    let reply = app.destinations(anywhere(1, json!({}))).await;
    assert_has(&reply, json!({ "search_status": "degraded", "search_coverage": { "continue_with": null } }));
    assert!(reply.used() <= 20, "{} requests", reply.used());
}

#[tokio::test(start_paused = true)]
async fn what_cannot_be_answered_is_refused_free() {
    let app = TestApp::in_process();
    let cases: [(Value, &str); 6] = [
        (json!({ "destinations": "Berlin" }), "destinations"),
        (json!({ "destinations": "Norway", "min_temperature_c": 25 }), "min_temperature_c"),
        (json!({ "destinations": "Australia", "max_duration_hours": 3 }), "max_duration_hours"),
        (json!({ "meet_from": "MAD, DUB, LIS, OSL, HEL, ATH" }), "meet_from"),
        (json!({ "meet_from": "MAD, DUB", "max_searches": 2 }), "max_searches"),
        (json!({ "progress": "nonsense" }), "progress"),
    ];
    for (changes, argument) in cases {
        let reply = app.destinations(anywhere(31, changes)).await;
        assert_eq!(reply["invalid_arguments"], json!([argument]), "{}", reply.warnings());
    }
    assert_eq!(app.upstream.counts().received, 0);
}

#[tokio::test(start_paused = true)]
async fn every_named_place_is_accounted_for() {
    let app = TestApp::in_process();
    app.upstream.close_route("BER", "OSL");
    app.upstream.shape_route("BER", "VIE", Some(3), [(day(1), Some(50))]);
    let changes = json!({ "destinations": "VIE, LIS, OSL, SYD", "max_price": 60, "arrive_by": day(1).at(21, 0, 0, 0) });
    let reply = app.destinations(anywhere(1, changes)).await;
    assert_has(
        &reply,
        json!({ "estimates": [{ "code": "LIS", "kind": "filtered_out" }], "search_coverage": { "continue_with": null } }),
    );
    assert_eq!(codes(&reply), ["VIE"]);
    reply.assert_says(&["No flight that fits goes to OSL, SYD"]);
}

#[tokio::test(start_paused = true)]
async fn a_last_reply_says_that_earlier_ones_were_searched_in_part() {
    let app = TestApp::in_process();
    let first = app
        .destinations(anywhere(
            31,
            json!({ "destinations": "CPH, ZRH, AMS, VIE, BRU, STR, CGN, PRG, BUD", "seat_type": "business" }),
        ))
        .await;
    let last = app.destinations(first["search_coverage"]["continue_with"].clone()).await;
    assert_eq!((codes(&last), &last["search_coverage"]["truncated"]), (vec!["BUD"], &json!(true)));
    last.assert_says(&["only a part of 8 destinations"]);
}

#[tokio::test(start_paused = true)]
async fn schengen_is_a_group_of_countries() {
    let app = TestApp::in_process();
    let reply =
        app.destinations(anywhere(1, json!({ "from_airport": "Lisbon", "exclude_destinations": "Schengen" }))).await;
    assert_eq!(reply["query"]["excluded"], json!(["Schengen Area"]));
    assert!(
        countries(&reply).iter().all(|country| !["Portugal", "Spain", "France"].contains(country)),
        "{:?}",
        countries(&reply)
    );
}
