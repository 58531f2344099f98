//! Dates, airlines and argument names as people and other tools write them, and what we cannot do.

use crate::{
    bad_arguments::assert_refused,
    hotels::one_stay,
    sources::with_every_tool,
    support::{
        TestApp, assert_has,
        flights::{ONE_WAY, ROUND_TRIP, day, one_day},
        items,
        journeys::{DESTINATIONS, TOURS, Tour},
        merged,
    },
};
use serde_json::{Value, json};

const HOTELS: &str = "search_hotels";
const AIRBNB: &str = "search_airbnb";

/// What the upstream was asked, in a fixed order.
async fn requests(app: &TestApp, tool: &str, arguments: Value) -> Vec<Value> {
    // Past the reuse of calendars, and into a new minute for the rate limits.
    app.advance(20 * 60);
    tokio::time::advance(std::time::Duration::from_secs(20 * 60)).await;
    let reply = app.client().call(tool, arguments.clone()).await;
    assert!(!reply.is_error, "{tool} {arguments}: {}", reply.warnings());
    let mut sent = app.take_sent();
    assert!(!sent.is_empty(), "{tool} {arguments}");
    sent.sort_by_key(Value::to_string);
    sent
}

#[tokio::test(start_paused = true)]
async fn a_date_with_one_reading_is_understood() {
    let app = with_every_tool().in_process();
    let spellings = [
        "14/03/2027",
        "03/14/2027",
        "14.3.2027",
        "14-03-2027",
        "2027/3/14",
        "2027年3月14日",
        "14 Mar 2027",
        "14-MAR-2027",
        "14Mar2027",
        "March 14th, 2027",
        "Mar. 14, 2027",
        "the 14th of March 2027",
        "Sun 14 March 2027",
        "Sunday, March 14, 2027 at 9:30 PM",
        "Sun, 14 Mar 2027 09:00:00 GMT",
        "2027-03-14 (Sun)",
        "20270314",
        "20270314T093000Z",
        "2027-03-14T23:30:00.000Z",
        "2027-03-14T23:30:00-08:00[America/Los_Angeles]",
        "3/14/2027 0:00",
    ];
    let others = [("03/03/2027", "2027-03-03"), ("Sat 03/04/2027", "2027-04-03"), ("1st Sept 2027", "2027-09-01")];
    for (spelling, date) in spellings.map(|spelling| (spelling, "2027-03-14")).into_iter().chain(others) {
        let sent = requests(&app, ONE_WAY, one_day(json!({ "departure_date": spelling }))).await;
        assert_eq!(sent[0]["departure_date"], date, "{spelling}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_list_of_dates_takes_the_same_spellings() {
    let app = with_every_tool().in_process();
    let listing = |dates: &Value| one_day(json!({ "departure_date": null, "departure_dates": dates }));
    let expected = requests(&app, ONE_WAY, listing(&json!([day(14), day(21)]))).await;
    let lists = json!([
        ["March 14th, 2027", "21/03/2027"],
        "March 14, 2027, March 21, 2027",
        "Sun, 14 Mar 2027, Sun, 21 Mar 2027",
        "14 Mar 2027 or 21 Mar 2027",
        "14/03/2027 21/03/2027",
        "14.3.2027; 21.3.2027",
        "2027-03-14 / 2027-03-21",
        "2027-03-14T09:00:00,20270321",
        [20270314, 20270321],
    ]);
    for list in items(&lists) {
        assert_eq!(requests(&app, ONE_WAY, listing(list)).await, expected, "{list}");
    }
}

#[tokio::test(start_paused = true)]
async fn an_airlines_name_means_all_of_its_codes() {
    let app = with_every_tool().in_process();
    let cases = [
        ("El Al or BA", "LY BA"),
        ("EL AL OR BA", "LY BA"),
        ("Ryanair", "FR RK"),
        ("wizz air", "W6 W4 W9"),
        ("Wizz", "W6 W4 W9"),
        ("Easy Jet", "U2 EC DS"),
        ("Lufthansa, Air France", "LH AF"),
        ("Delta, United, and American Airlines", "DL UA AA"),
        ("Aeromexico / Turkish", "AM TK"),
        ("Air China; China Airlines", "CA CI"),
        ("ba af", "BA AF"),
        ("BA, OR", "BA OR"),
    ];
    for (names, codes) in cases {
        let sent = requests(&app, ONE_WAY, one_day(json!({ "exclude_airline_codes": names }))).await;
        assert_eq!(sent[0]["exclude_airline_codes"], codes.split(' ').collect::<Value>(), "{names}");
    }
    let each_way = json!({ "nights": 3, "departure_airline_codes": "KLM", "return_airline_codes": ["Iberia"] });
    let sent = requests(&app, ROUND_TRIP, one_day(each_way)).await;
    assert_has(&sent[0], json!({ "departure_airline_codes": ["KL"], "return_airline_codes": ["IB"] }));
}

#[tokio::test(start_paused = true)]
async fn other_tools_names_are_understood() {
    let app = with_every_tool().in_process();
    let business = json!({ "seat_type": "business", "max_stops": 0, "adults": 2, "limit": 3 });
    let cases = [
        (
            ONE_WAY,
            one_day(business.clone()),
            json!({
                "origin": "LHR", "destination": "JFK", "date": day(1),
                "cabin_class": "business", "nonstop": true, "guests": 2, "max_results": 3,
            }),
        ),
        (
            ROUND_TRIP,
            one_day(merged(business, json!({ "return_date": day(8) }))),
            json!({
                "from": "LHR", "to": "JFK", "departDate": day(1), "return-date": day(8),
                "travelClass": "BUSINESS", "direct": "yes", "numAdults": 2, "maxResults": 3,
            }),
        ),
        (
            ONE_WAY,
            one_day(json!({})),
            one_day(json!({
                "origin": "lhr", "nonstop": false, "checked_bags": 0, "rooms": 1, "nights": 0, "return_date": "",
            })),
        ),
        (
            HOTELS,
            one_stay(json!({ "adults": 3 })),
            json!({ "location": "Rome", "check_in": day(1), "checkOut": day(4), "guests": 3, "rooms": 1 }),
        ),
        (
            HOTELS,
            one_stay(json!({ "adults": 2, "children": 1 })),
            one_stay(json!({ "adults": 2, "children": 1, "guests": 3 })),
        ),
    ];
    for (tool, ours, theirs) in cases {
        assert_eq!(requests(&app, tool, theirs.clone()).await, requests(&app, tool, ours).await, "{theirs}");
    }
}

#[tokio::test(start_paused = true)]
async fn airbnb_takes_sort_by() {
    let app = with_every_tool().in_process();
    let by_sort = app.client().call(AIRBNB, one_stay(json!({ "sort": "rating_desc" }))).await;
    let by_sort_by = app.client().call(AIRBNB, one_stay(json!({ "sort_by": "rating" }))).await;
    assert!(!by_sort.rows().is_empty());
    assert_eq!(by_sort_by.rows(), by_sort.rows());
}

#[tokio::test(start_paused = true)]
async fn what_is_doubtful_or_impossible_gets_a_true_answer() {
    let app = with_every_tool().in_process();
    let cases = [
        (ONE_WAY, "departure_date", json!("03/04/2027"), "2027-04-03 (3 April) or 2027-03-04 (4 March)"),
        (ONE_WAY, "departure_date", json!("Mon 14 March 2027"), "2027-03-14 is a Sunday"),
        (ONE_WAY, "departure_date", json!("14/03/27"), "four-digit year"),
        (ONE_WAY, "departure_date", json!("31 April 2027"), "not a day of the calendar"),
        (ONE_WAY, "departure_date", json!("March 2027"), "not a date"),
        (ONE_WAY, "departure_date", json!("2027-03-14 09:00 2027-03-15 09:00"), "not a date"),
        (ONE_WAY, "departure_dates", json!("14/03/2027, 03/04/2027"), "\"03/04/2027\", which is ambiguous"),
        (ONE_WAY, "departure_weekdays", json!([0]), "The choices are monday"),
        (ONE_WAY, "airlines", json!("Virgin"), "Virgin Atlantic (VS)"),
        (ONE_WAY, "airline_codes", json!("China"), "Did you mean"),
        (ONE_WAY, "airline_codes", json!("El Al BA"), "commas"),
        (ONE_WAY, "airline_codes", json!("Star Alliance"), "List its airlines"),
        (ONE_WAY, "cabin", json!("luxury"), "is not known. The choices are"),
        (ONE_WAY, "min_price", json!(100), "(given 100). Remove it."),
        (ONE_WAY, "stops", json!(0), "max_stops, where 0 is nonstop"),
        (ONE_WAY, "arrive_by", json!("09:00"), "2027-05-03T09:00, with its date"),
        (ONE_WAY, "back_by", json!("2027-03-08"), ROUND_TRIP),
        (ONE_WAY, "return_date", json!("2027-03-08"), ROUND_TRIP),
        (ONE_WAY, "nights", json!(7), ROUND_TRIP),
        (ONE_WAY, "checked_bags", json!(true), "https://www.google.com/travel/flights?tfs="),
        (ONE_WAY, "fare_brand", json!("Main Cabin"), "which brand"),
        (HOTELS, "rooms", json!(3), "more than adults (2)"),
        (HOTELS, "max_price", json!(200), "budget_per_night"),
        (AIRBNB, "rooms", json!(2), "min_bedrooms"),
    ];
    for (tool, field, value, words) in cases {
        let question = if tool == ONE_WAY { one_day } else { one_stay };
        let reply = app.client().call(tool, question(json!({ field: value }))).await;
        assert_refused(&app, &reply, &[field]);
        reply.assert_says(&[words]);
    }
}

#[tokio::test(start_paused = true)]
async fn two_spellings_that_disagree_are_refused() {
    let app = with_every_tool().in_process();
    let cases = [
        (ONE_WAY, one_day(json!({ "origin": "LGW" })), "from_airport", "origin \"LGW\""),
        (ONE_WAY, one_day(json!({ "nonstop": true, "max_stops": 1 })), "max_stops", "nonstop"),
        (HOTELS, one_stay(json!({ "guests": 3, "adults": 2 })), "guests", "adults"),
        (HOTELS, one_stay(json!({ "guests": 3, "children": 1 })), "guests", "may or may not"),
    ];
    for (tool, arguments, field, words) in cases {
        let reply = app.client().call(tool, arguments).await;
        assert_refused(&app, &reply, &[field]);
        reply.assert_says(&[words]);
    }
}

#[tokio::test(start_paused = true)]
async fn bags_are_refused_with_a_link_that_has_them() {
    let app = with_every_tool().in_process();
    let question = json!({
        "from_airport": "JFK", "to_airport": "LAX", "departure_date": day(5), "nights": 7, "max_stops": 0,
        "adults": 2, "children": 1, "checked_bags": 1, "carry_on_bags": 1, "exclude_basic_economy": true,
    });
    let reply = app.round_trip(question).await;
    assert_refused(&app, &reply, &["checked_bags"]);
    let tfs =
        "GhwSCjIwMjctMDMtMDUoAGoFEgNKRktyBRIDTEFYGhwSCjIwMjctMDMtMTIoAGoFEgNMQVhyBRIDSkZLQgMBAQJIAWoEEAEYAZgBAcgBAQ";
    reply.assert_says(&[&format!("?tfs={tfs}&curr=USD ")]);
}

#[tokio::test(start_paused = true)]
async fn every_optional_argument_can_be_filled_with_a_placeholder() {
    let app = with_every_tool().in_process();
    let listed = app.anonymous().rpc("tools/list", json!({})).await;
    for tool in items(&listed["result"]["tools"]) {
        let name = tool["name"].as_str().unwrap();
        let properties = tool["inputSchema"]["properties"].as_object().unwrap();
        let mut clean = match name {
            ONE_WAY => one_day(json!({})),
            DESTINATIONS => one_day(json!({ "destinations": "JFK, BOS" })),
            TOURS => Tour::new("BER", &["LIS"], &[3], 1).arguments(),
            ROUND_TRIP | "search_trips" => one_day(json!({ "return_date": day(4) })),
            _ => one_stay(json!({ "hotel_name": "Hotel Artemide" })),
        };
        clean.as_object_mut().unwrap().retain(|argument, value| properties.contains_key(argument) && !value.is_null());
        let expected = requests(&app, name, clean.clone()).await;

        for placeholder in [json!(0), json!(""), json!([]), json!(null), json!(false)] {
            let is_meant = |argument: &str| match argument {
                "max_stops" | "max_departure_stops" | "max_return_stops" => placeholder == 0,
                "use_fallback" => placeholder == false,
                _ => false,
            };
            let unused = properties.keys().filter(|argument| !is_meant(argument));
            let filled: Value = unused.map(|argument| (argument, placeholder.clone())).collect();
            assert_eq!(requests(&app, name, merged(filled, clean.clone())).await, expected, "{name}: {placeholder}");
        }
    }
}
