//! One hotel or home in an answer.

use super::Stay;
use crate::{
    money::{Currency, Price},
    upstream::{Failure, bodies::MOST_ROWS, loose::Loose},
};
use bytes::Bytes;
use serde::Deserialize;
use serde_json::{Map, Value, value::RawValue};

#[derive(Clone, Debug)]
pub struct Property {
    raw: Bytes,
    /// For the whole stay. The price text is never parsed: its format varies.
    pub total: Option<Price>,
    /// Booking states none, and prices in the currency asked for.
    pub currency: Option<Currency>,
    pub rating: Option<f64>,
    /// Airbnb prices other dates where the ones asked for are taken.
    pub is_for_other_dates: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Row<'a> {
    name: Loose<'a>,
    price: Loose<'a>,
    price_total: Loose<'a>,
    currency: Loose<'a>,
    review_score: Loose<'a>,
    rating: Loose<'a>,
    nights: Loose<'a>,
    available: Loose<'a>,
}

impl Property {
    /// `text` is a part of `body`. An object with neither a name nor a price is not a property.
    pub(super) fn read(text: &str, body: &Bytes, stay: Stay) -> Option<Self> {
        let row: Row = serde_json::from_str(text).ok().filter(|_| text.trim_start().starts_with('{'))?;
        let total = row.price_total.price().or(row.price.price()).filter(|_| row.available.parse() != Some(false));
        (total.is_some() || row.name.text().is_some()).then(|| Self {
            raw: body.slice_ref(text.as_bytes()),
            total,
            currency: row.currency.text().and_then(|code| Currency::parse(&code)),
            rating: row.rating.or(row.review_score).number(),
            is_for_other_dates: row.nights.count().is_some_and(|nights| nights as usize != stay.nights()),
        })
    }

    /// The upstream's row, untouched.
    pub fn row(&self) -> Map<String, Value> {
        serde_json::from_slice(&self.raw).unwrap_or_default()
    }
}

/// The answer for one stay.
#[derive(Debug, Default)]
pub struct Page {
    pub properties: Vec<Property>,
    /// The filters that the upstream says it applied, where it says.
    pub applied_filters: Option<Value>,
    /// The place that Airbnb took the destination for.
    pub destination_matched: Option<Value>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Envelope<'a> {
    properties: Vec<&'a RawValue>,
    #[serde(alias = "filters_applied")]
    applied_filters: Option<Value>,
    destination_matched: Option<Value>,
    search_status: Option<String>,
}

impl Page {
    pub(super) fn read(text: &str, body: &Bytes, stay: Stay) -> Result<Self, Failure> {
        let envelope: Envelope = serde_json::from_str(text).map_err(|_| Failure::unreadable())?;
        let properties: Vec<_> = envelope
            .properties
            .iter()
            .take(MOST_ROWS)
            .filter_map(|row| Property::read(row.get(), body, stay))
            .collect();
        let unfinished = envelope.search_status.is_some_and(|status| status != "ok" && status != "empty");
        if properties.is_empty() && (unfinished || !envelope.properties.is_empty()) {
            return Err(Failure::unreadable());
        }
        Ok(Self {
            properties,
            applied_filters: envelope.applied_filters,
            destination_matched: envelope.destination_matched,
        })
    }
}
