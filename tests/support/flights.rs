//! Flight questions and rows to build tests from. All are LHR to JFK in March 2027 until changed.

use super::{Reply, TestApp, merged};
use jiff::civil::{Date, date};
use serde_json::{Value, json};
use simulator::{Fault, Rule};

pub const ONE_WAY: &str = "search_oneway_flights";
pub const ROUND_TRIP: &str = "search_roundtrip_flights";
pub const VERDICT: &str = "price_range_in_relation_to_other_periods";
/// As many places as a side may have.
pub const THIRTY_AIRPORTS: &str = "JFK,FCO,ARN,MXP,CDG,AMS,MAD,BCN,LIS,ATH,VIE,PRG,BUD,WAW,CPH,\
    OSL,HEL,DUB,ZRH,GVA,MUC,FRA,BRU,OPO,NCE,LAX,SFO,ORD,BOS,MIA";
/// With those, 31 lengths and 119 days, they make just under a million combinations.
pub const NINE_ORIGINS: &str = "LHR,MAN,EDI,GLA,BHX,BRS,NCL,BFS,LPL";

/// Day 1 is Monday 1 March 2027, and later days run on past the month's end.
pub fn day(number: usize) -> Date {
    shared::schedule::add_days(date(2027, 2, 28), number as i64)
}

/// A question about day 1.
pub fn one_day(changes: Value) -> Value {
    merged(json!({ "from_airport": "LHR", "to_airport": "JFK", "departure_date": day(1) }), changes)
}

/// A question about days 1 to `count`, which the server may answer by any method.
pub fn days(count: usize, changes: Value) -> Value {
    let range = json!({ "departure_date": null, "departure_date_from": day(1), "departure_date_to": day(count) });
    merged(one_day(range), changes)
}

/// Like [`days`], with a live search for each cell.
pub fn scan(count: usize, changes: Value) -> Value {
    merged(days(count, json!({ "exhaustive": true })), changes)
}

/// A one-way row for day 1, in a band of 400 to 600. Each stop is two hours at KEF.
pub fn fare(price: u32, hours: u32, stops: usize) -> Value {
    json!({
        VERDICT: "typical",
        "price_insights_low": 400,
        "price_insights_high": 600,
        "from_airport": "London (LHR)",
        "to_airport": "New York (JFK)",
        "departure_date": day(1),
        "price": format!("${price}"),
        "price_as_number": price,
        "duration": format!("{hours} hr"),
        "duration_seconds": hours * 3600,
        "airline": "Example Air",
        "stops": stops,
        "stops_info": vec![json!({ "stop_airport": "KEF", "stop_duration_seconds": 7200 }); stops],
        "buy_link": format!("https://flights.example/book?id={price}-{hours}-{stops}&curr=USD"),
    })
}

/// A complete answer with these rows.
pub fn answer(rows: &[Value]) -> Fault {
    Fault::json(200, &[("x-search-status", "ok")], &rows.into())
}

pub fn on_day(number: usize, fault: Fault) -> Rule {
    Rule::new(fault).with("departure_date", day(number).to_string())
}

/// What a live search asked for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Searched {
    pub from: String,
    pub to: String,
    pub nights: Option<usize>,
    /// As [`day`] counts.
    pub day: usize,
}

impl TestApp {
    pub async fn one_way(&self, arguments: Value) -> Reply {
        self.client().call(ONE_WAY, arguments).await
    }

    pub async fn round_trip(&self, arguments: Value) -> Reply {
        self.client().call(ROUND_TRIP, arguments).await
    }

    /// A round trip if the arguments say when it ends, else a one-way.
    pub async fn flights(&self, arguments: Value) -> Reply {
        let returns = arguments.get("nights").or(arguments.get("return_date")).is_some();
        self.client().call(if returns { ROUND_TRIP } else { ONE_WAY }, arguments).await
    }

    /// The live searches among [`Self::take_sent`], in order of arrival.
    pub fn take_searched(&self) -> Vec<Searched> {
        let searched = |body: &Value| {
            let day_of = |key: &str| {
                let date = body[key].as_str()?.parse().unwrap();
                Some(shared::schedule::days_between(day(0), date) as usize)
            };
            let day = day_of("departure_date")?;
            let [from, to] = ["from_airport", "to_airport"].map(|key| body[key].to_string().replace('"', ""));
            Some(Searched { from, to, nights: day_of("return_date").map(|back| back - day), day })
        };
        self.take_sent().iter().filter_map(searched).collect()
    }
}
