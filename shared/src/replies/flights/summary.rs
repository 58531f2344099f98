//! A fare that is mentioned outside `results`. It is shown in full only once.

use crate::{
    model::Amount,
    search::flights::{Offer, Question},
};
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;

/// A fare's price, places and dates, and either its `row` or its link.
#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct FareSummary {
    /// Its index in `results`, from 0.
    row: Option<usize>,
    from_airport: Option<String>,
    to_airport: Option<String>,
    #[schemars(with = "String")]
    departure_date: Date,
    #[schemars(with = "Option<String>")]
    return_date: Option<Date>,
    /// A one-way has the first of each of these pairs, and a round trip the second.
    price_as_number: Option<Amount>,
    total_price_as_number: Option<Amount>,
    /// These come only with a fare that is not in `results`.
    duration_seconds: Option<u32>,
    total_duration_seconds: Option<u32>,
    stops: Option<u32>,
    total_stops: Option<u32>,
    buy_link: Option<String>,
}

impl FareSummary {
    /// `shown` are the rows of `results`.
    pub fn new(question: &Question, offer: Offer, shown: &[Offer]) -> Self {
        let fare = offer.fare;
        let row = shown.iter().position(|other| other.fare.id == fare.id);
        let (seconds, stops, link) = match row {
            Some(_) => (None, None, None),
            None => (fare.seconds, fare.stops, fare.link.as_deref()),
        };
        let mut summary = Self {
            row,
            from_airport: fare.wording.from.as_deref().map(String::from),
            to_airport: fare.wording.to.as_deref().map(String::from),
            departure_date: offer.cell.date,
            return_date: question.grid.end(offer.cell),
            price_as_number: None,
            total_price_as_number: None,
            duration_seconds: None,
            total_duration_seconds: None,
            stops: None,
            total_stops: None,
            buy_link: link.map(String::from),
        };
        if question.is_round_trip() {
            summary.total_price_as_number = fare.amount();
            summary.total_duration_seconds = seconds;
            summary.total_stops = stops;
        } else {
            summary.price_as_number = fare.amount();
            summary.duration_seconds = seconds;
            summary.stops = stops;
        }
        summary
    }
}
