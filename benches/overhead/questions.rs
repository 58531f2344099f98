//! Arguments for the tools. The servers run on the real clock, so dates count from today.

use crate::support::merged;
use jiff::civil::Date;
use serde_json::{Value, json};
use shared::{
    clock::{Clock, utc_date},
    schedule::add_days,
};

pub const THIRTY_CITIES: [&str; 30] = [
    "Lisbon",
    "Porto",
    "Madrid",
    "Seville",
    "Malaga",
    "Marseille",
    "Lyon",
    "Zürich",
    "Vienna",
    "Prague",
    "Kraków",
    "Budapest",
    "Athens",
    "Thessaloniki",
    "Dublin",
    "Edinburgh",
    "Copenhagen",
    "Helsinki",
    "Riga",
    "Tallinn",
    "Vilnius",
    "Sofia",
    "Zagreb",
    "Naples, Italy",
    "Palermo",
    "Tel Aviv",
    "Cairo",
    "Marrakesh",
    "Portland, Oregon",
    "Singapore",
];

pub fn today() -> Date {
    utc_date(Clock::system().now())
}

/// `days` dates from tomorrow, under the names that begin with `prefix`.
fn range(prefix: &str, days: i64) -> Value {
    let day = |number| add_days(today(), number);
    json!({ format!("{prefix}_date_from"): day(1), format!("{prefix}_date_to"): day(days) })
}

pub fn flights(days: i64, changes: Value) -> Value {
    merged(merged(json!({ "from_airport": "BER", "to_airport": "FCO" }), range("departure", days)), changes)
}

pub fn stays(days: i64, changes: Value) -> Value {
    merged(merged(json!({ "nights": 3, "max_searches": 300 }), range("checkin", days)), changes)
}

pub fn one_stay(changes: Value) -> Value {
    merged(json!({ "checkin_date": add_days(today(), 30), "checkout_date": add_days(today(), 33) }), changes)
}
