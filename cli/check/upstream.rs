//! Tries what we assume of the live upstream, through the deployment's own tools.

use super::checker::{Checker, note};
use serde_json::{Value, json};
use shared::{
    clock::{Clock, utc_date},
    schedule::add_days,
};

/// Every call below has `max_searches`, so this cannot be exceeded.
pub const COST: &str = "at most 6 flight and 2 Booking requests";

const ONE_WAY: &str = "search_oneway_flights";

fn day(days_ahead: i64) -> Value {
    json!(add_days(utc_date(Clock::system().now()), days_ahead))
}

fn with(mut arguments: Value, more: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut arguments, more) {
        fields.extend(more);
    }
    arguments
}

fn rows(reply: &Value) -> &[Value] {
    reply["results"].as_array().map_or(&[], Vec::as_slice)
}

/// What the server said, and where the assumption lives.
fn fix(reply: &Value, place: &str) -> String {
    let said = ["partial", "message"].map(|key| reply[key].as_str().unwrap_or_default()).join(" ");
    format!("See {place}. The reply: {}", said.trim())
}

impl Checker {
    pub(super) async fn upstream(&mut self, key: &str) {
        note(&format!("Trying the live upstream, with {COST}."));
        let tools = self.tools().await;
        let mut replies = Vec::new();
        if tools.iter().any(|tool| tool == ONE_WAY) {
            replies.extend(self.flights(key).await);
        }
        if tools.iter().any(|tool| tool == "search_hotels") {
            replies.extend(self.hotels(key).await);
        }
        let used: u64 =
            replies.iter().filter_map(|reply| reply["api_usage"]["requests_used_by_this_call"].as_u64()).sum();
        note(&format!("That used {used} requests. Whether a 5xx or a 429 is billed cannot be tried on demand."));
    }

    async fn flights(&mut self, key: &str) -> Vec<Value> {
        let route = json!({ "from_airport": "LHR", "to_airport": "JFK", "departure_date": day(45), "max_searches": 1 });
        let ask = |more| with(route.clone(), more);
        let alone = self.call(key, ONE_WAY, ask(json!({}))).await;
        let is_read =
            rows(&alone).first().is_some_and(|row| row["departs_at"].is_string() && row["price_as_number"].is_number());
        if !self.expect(
            is_read,
            "A one-way search gives fares with prices and times",
            &fix(&alone, "shared/src/upstream/flights"),
        ) {
            return vec![alone];
        }
        let has_quota = alone["api_usage"]["plan_requests_remaining"].is_number();
        self.expect(
            has_quota,
            "The plan's quota is reported",
            "Without x-ratelimit-requests-remaining, a default budget cannot stop at the quota.",
        );

        let pair = self.call(key, ONE_WAY, ask(json!({ "adults": 2 }))).await;
        let cheapest = |reply: &Value| reply["highlights"]["cheapest"]["price_as_number"].as_f64().unwrap_or(f64::NAN);
        let prices = format!(
            "One adult costs {} and two {}. If fares are per person, every party's total is wrong.",
            cheapest(&alone),
            cheapest(&pair)
        );
        self.expect(cheapest(&pair) > 1.5 * cheapest(&alone), "A fare for two adults is their total", &prices);

        let filtered = self
            .call(
                key,
                ONE_WAY,
                ask(json!({ "currency": "EUR", "arrival_time_min": 12, "arrival_time_max": 20, "limit": 50 })),
            )
            .await;
        let in_euros =
            rows(&filtered).first().is_some_and(|row| row["price"].as_str().is_some_and(|text| !text.contains('$')));
        self.expect(
            in_euros,
            "Fares come in the currency asked for",
            &fix(&filtered, "shared/src/upstream/flights/row.rs"),
        );
        let lands_in_window = |row: &Value| {
            row["arrives_at"].as_str().and_then(|at| at.get(11..13)).is_some_and(|hour| ("12"..="20").contains(&hour))
        };
        self.expect(
            !rows(&filtered).is_empty() && rows(&filtered).iter().all(lands_in_window),
            "The arrival window filters",
            &fix(&filtered, "LegFilter's field names"),
        );

        let last_dates = json!({ "departure_date": null, "departure_date_from": day(310), "departure_date_to": day(330), "max_searches": 2 });
        let scouted = self.call(key, ONE_WAY, ask(last_dates)).await;
        let estimated = scouted["search_coverage"]["estimated_combinations"].as_u64() > Some(0);
        self.expect(
            estimated,
            "A one-way calendar answers, up to 330 days ahead",
            &fix(&scouted, "shared/src/upstream/flights/calendar.rs"),
        );

        let cities = self.call(key, ONE_WAY, ask(json!({ "from_airport": "LON", "to_airport": "PAR" }))).await;
        self.expect(
            !rows(&cities).is_empty(),
            "City codes work on the multi-airport endpoint",
            &fix(&cities, "shared/src/search/flights/route.rs"),
        );
        vec![alone, pair, filtered, scouted, cities]
    }

    async fn hotels(&mut self, key: &str) -> Vec<Value> {
        let stay = |destination| json!({ "destination": destination, "checkin_dates": [day(45)], "nights": 2, "max_searches": 1 });
        let found = self.call(key, "search_hotels", stay("Lisbon")).await;
        let priced = found["cheapest_overall"]["total"].is_number();
        if !self.expect(priced, "A hotel search gives totals", &fix(&found, "shared/src/upstream/stays")) {
            return vec![found];
        }
        let nowhere = self.call(key, "search_hotels", stay("Qzxwv Nowhere")).await;
        let is_answer = nowhere["search_status"] == "empty" || nowhere["search_status"] == "ok";
        self.expect(
            is_answer,
            "A place with no hotels is an answer, not a failure",
            &fix(&nowhere, "the 404 in shared/src/upstream/stays/booking.rs"),
        );
        vec![found, nowhere]
    }
}
