//! A fare as the reply shows it.

use crate::{
    flights::{Findings, Offer, Question},
    upstream::flights::local_time,
};
use jiff::civil::{Date, DateTime};
use serde_json::{Map, Value, json};

const VERDICT: &str = "price_range_in_relation_to_other_periods";

/// What a highlight or a destination's cheapest keeps of a row: enough to quote it and to book it.
const BRIEF_KEYS: [&str; 16] = [
    "from_airport",
    "to_airport",
    "departure_date",
    "return_date",
    "price",
    "price_as_number",
    "total_price",
    "total_price_as_number",
    "duration_seconds",
    "total_duration_seconds",
    "stops",
    "total_stops",
    "airline",
    "departure_flight_airline",
    "return_flight_airline",
    "buy_link",
];

pub struct Rows<'a> {
    pub question: &'a Question,
    pub findings: &'a Findings,
    pub verbose: bool,
}

impl Rows<'_> {
    pub fn full(&self, offer: Offer) -> Map<String, Value> {
        let mut row = offer.fare.row();
        if self.verbose {
            return row;
        }
        let (grid, terms, price) = (&self.question.grid, &self.question.terms, offer.fare.price);
        // The upstream repeats one verdict on every row of a search. This one is about this fare.
        let band = self.findings.band(offer);
        row.insert(VERDICT.into(), json!(band.zip(price).map(|(band, price)| band.verdict(price))));
        row.insert("price_insights_low".into(), json!(band.map(|band| band.low)));
        row.insert("price_insights_high".into(), json!(band.map(|band| band.high)));
        if price.is_none() {
            row.iter_mut()
                .filter(|(key, _)| key.ends_with("price") || key.ends_with("price_as_number"))
                .for_each(|(_, value)| *value = Value::Null);
        }

        let outbound = if self.question.is_round_trip() { "departure_flight_" } else { "" };
        let times = [
            ("departs_at", outbound, "departure", Some(offer.cell.date)),
            ("arrives_at", outbound, "arrival", Some(offer.cell.date)),
            ("return_departs_at", "return_flight_", "departure", grid.end(offer.cell)),
            ("return_arrives_at", "return_flight_", "arrival", grid.end(offer.cell)),
        ];
        let times = times.map(|(key, leg, event, near)| {
            let time = near.and_then(|near| time_in(&row, &format!("{leg}{event}_description"), near));
            (key, json!(time.map(|time| time.strftime("%Y-%m-%dT%H:%M").to_string())))
        });
        let travellers = terms.party.travellers();
        let extras = [
            ("currency", json!(terms.currency)),
            ("nights", json!(grid.nights(offer.cell))),
            ("price_per_person", json!(price.filter(|_| travellers > 1).map(|price| price.per(travellers)))),
            (
                "airport_change",
                json!(offer.fare.layovers.iter().any(|layover| layover.airports.len() > 1).then_some(true)),
            ),
        ];
        row.extend(
            extras
                .into_iter()
                .chain(times)
                .filter(|(_, value)| !value.is_null())
                .map(|(key, value)| (key.into(), value)),
        );
        row
    }

    pub fn brief(&self, offer: Offer) -> Map<String, Value> {
        let mut row = offer.fare.row();
        if !self.verbose {
            row.retain(|key, _| BRIEF_KEYS.contains(&key.as_str()));
        }
        row
    }
}

fn time_in(row: &Map<String, Value>, key: &str, near: Date) -> Option<DateTime> {
    local_time(row.get(key)?.as_str()?, near)
}
