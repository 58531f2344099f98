//! Google's price calendar: an estimate of the lowest fare on each of up to 61 dates, for one request.

use crate::{
    model::{Amount, Currency},
    places::Code,
    upstream::{Failure, Response, Search, loose::Loose, search::body_of},
};
use jiff::civil::Date;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

/// Each date's estimate. It is `None` where Google shows no price.
pub type Calendar = BTreeMap<Date, Option<Amount>>;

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
struct Body<'a> {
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
    type Answer = Calendar;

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

    fn read(&self, response: &Response) -> Result<Self::Answer, Failure> {
        let calendar: Body = response.json()?;
        if calendar.currency.text().is_some_and(|code| Currency::parse(code) != Some(self.currency)) {
            return Err(Failure::lasting("prices in another currency"));
        }
        let mut prices: Self::Answer =
            calendar.dates.iter().map(|day| (day.departure_date, day.price.amount())).collect();
        match response.header("x-search-status") {
            Some("degraded") => return Err(Failure::retryable("unfinished calendar")),
            // A gap may be a lost price, not a day without flights.
            Some("partial") => prices.retain(|_, price| price.is_some()),
            Some("empty") if prices.is_empty() => {
                let days = self.first.series(jiff::Span::new().days(1)).take_while(|day| *day <= self.last);
                prices.extend(days.map(|day| (day, None)));
            }
            _ => {}
        }
        Ok(prices)
    }

    fn has_rows(_: &Self::Answer) -> bool {
        false
    }
}
