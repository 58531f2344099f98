//! Google's price calendar: an estimate of the lowest fare on each of up to 61 dates, for one request.

use crate::{
    money::{Currency, Price},
    places::Code,
    upstream::{Failure, Reply, Search, body_of, loose::Loose},
};
use jiff::civil::Date;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

pub struct CalendarSearch {
    pub from: Code,
    pub to: Code,
    pub first: Date,
    pub last: Date,
    /// `None` for a one-way.
    pub nights: Option<usize>,
    pub adults: usize,
    pub currency: Currency,
}

impl CalendarSearch {
    pub const MOST_DAYS: i64 = 61;
    pub const MOST_NIGHTS: usize = 30;
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Calendar<'a> {
    #[serde(default)]
    currency: Loose<'a>,
    dates: Vec<Day<'a>>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Day<'a> {
    departure_date: Date,
    #[serde(default)]
    price: Loose<'a>,
}

impl Search for CalendarSearch {
    /// `None` where Google has no fare.
    type Answer = BTreeMap<Date, Option<Price>>;

    fn path(&self) -> &'static str {
        "/api/google_flights/cheapest_dates/v1"
    }

    fn body(&self) -> Map<String, Value> {
        body_of(json!({
            "from_airport": self.from,
            "to_airport": self.to,
            "departure_date_from": self.first,
            "departure_date_to": self.last,
            "nights": self.nights,
            "adults": self.adults,
            "currency": self.currency,
        }))
    }

    fn read(&self, reply: &Reply) -> Result<Self::Answer, Failure> {
        let calendar: Calendar = serde_json::from_str(reply.success()?).map_err(|_| Failure::unreadable())?;
        if calendar.currency.text().is_some_and(|code| Currency::parse(&code) != Some(self.currency)) {
            return Err(Failure::Failed { reason: "prices in another currency".into(), retry: false });
        }
        let mut prices: Self::Answer =
            calendar.dates.iter().map(|day| (day.departure_date, day.price.price())).collect();
        match reply.header("x-search-status") {
            Some("degraded") => return Err(Failure::retryable("unfinished calendar")),
            // A gap may be a lost price, not a day without flights.
            Some("partial") => prices.retain(|_, price| price.is_some()),
            Some("empty") if prices.is_empty() => {
                prices.extend(
                    self.first
                        .series(jiff::Span::new().days(1))
                        .take_while(|day| *day <= self.last)
                        .map(|day| (day, None)),
                );
            }
            _ => {}
        }
        Ok(prices)
    }

    fn has_rows(_: &Self::Answer) -> bool {
        false
    }
}
