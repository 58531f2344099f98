//! The reply for one stay.

use super::{
    PropertyRow, Showing,
    question::{HotelsMatched, StaysAsked, ranking_for},
};
use crate::{
    replies::{
        Occasion,
        results::{Results, Row},
    },
    search::stays::{Homes, Hotels, Quote, Ranking, StayState},
    upstream::Listing,
};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use serde_with::skip_serializing_none;

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct StayBody {
    query: StaysAsked,
    #[serde(flatten)]
    matched: HotelsMatched,
    /// Airbnb's own account of each filter.
    #[schemars(with = "Option<serde_json::Map<String, Value>>")]
    filters_applied: Option<Value>,
    /// What became of the search.
    reason: StayState,
    #[schemars(with = "String")]
    fetched_at: Timestamp,
    #[serde(flatten)]
    pub results: Results<Row<PropertyRow>>,
    /// Where the rows are in another order than price.
    cheapest: Option<Row<PropertyRow>>,
}

impl StayBody {
    pub fn of_hotels(hotels: &Hotels, quote: &Quote, occasion: &Occasion) -> Self {
        let question = &hotels.question;
        let showing = Showing { listing: Listing::Booking, guests: question.guests, verbose: question.rows.verbose };
        let ranking = ranking_for(&question.target);
        Self {
            query: StaysAsked::of_hotels(question, Some(quote.stay)),
            matched: HotelsMatched::new(hotels),
            filters_applied: None,
            reason: quote.state(),
            fetched_at: occasion.now,
            results: showing.results(quote, ranking, question.rows.most()),
            cheapest: cheapest_unless_first(showing, quote, ranking),
        }
    }

    pub fn of_homes(homes: &Homes, occasion: &Occasion) -> Self {
        let Homes { question, quote } = homes;
        let showing = Showing { listing: Listing::Airbnb, guests: question.guests, verbose: question.rows.verbose };
        Self {
            query: StaysAsked::of_homes(homes),
            matched: HotelsMatched::default(),
            filters_applied: quote.page().and_then(|page| page.filter_report.clone()).filter(Value::is_object),
            reason: quote.state(),
            fetched_at: occasion.now,
            results: showing.results(quote, question.ranking, question.rows.most()),
            cheapest: cheapest_unless_first(showing, quote, question.ranking),
        }
    }
}

fn cheapest_unless_first(showing: Showing, quote: &Quote, ranking: Ranking) -> Option<Row<PropertyRow>> {
    if ranking == Ranking::LowestTotal || quote.properties().len() < 2 {
        return None;
    }
    showing.cheapest(quote)
}
