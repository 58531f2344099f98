//! Reads an answer about one stay into its properties.

use super::price_text::currency_of;
use crate::{
    model::{Currency, Home, NameMatch, Property, Source, Stay},
    upstream::{Failure, Listing, Response, loose::Loose},
};
use serde::Deserialize;
use serde_json::Value;

#[derive(Debug, Default)]
pub struct Page {
    pub properties: Vec<Property>,
    /// The filters that Booking.com says it applied, where it says.
    pub applied_filters: Option<Vec<String>>,
    /// Airbnb's account of each filter, which we pass on unread.
    pub filter_report: Option<Value>,
    /// The place that Airbnb took the destination for.
    pub destination_matched: Option<String>,
}

/// What was asked for, which fills in what a row leaves unsaid.
#[derive(Clone, Copy)]
pub(super) struct Asked {
    pub listing: Listing,
    pub stay: Stay,
    pub currency: Currency,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Envelope<'a> {
    properties: Loose<'a, Box<Row<'a>>>,
    applied_filters: Loose<'a>,
    filters_applied: Option<Value>,
    destination_matched: Loose<'a, Box<Named<'a>>>,
    search_status: Loose<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Named<'a> {
    name: Loose<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Row<'a> {
    name: Loose<'a>,
    price: Loose<'a>,
    price_string: Loose<'a>,
    review_score: Loose<'a>,
    review_count: Loose<'a>,
    room_type: Loose<'a>,
    location: Loose<'a>,
    link: Loose<'a>,
    nights: Loose<'a>,
    available: Loose<'a>,

    matched_name: Loose<'a>,
    match_confidence: Loose<'a>,
    matched_via: Loose<'a>,

    price_total: Loose<'a>,
    price_per_night: Loose<'a>,
    price_original_total: Loose<'a>,
    currency: Loose<'a>,
    rating: Loose<'a>,
    bedrooms: Loose<'a>,
    beds: Loose<'a>,
    baths: Loose<'a>,
}

impl Page {
    /// A destination's properties.
    pub(super) fn read(response: &Response, asked: Asked) -> Result<Self, Failure> {
        let envelope: Loose<Envelope> = response.json()?;
        let Loose::Object(envelope) = envelope else { return Err(Failure::unreadable()) };
        let rows = envelope.properties.list().ok_or_else(Failure::unreadable)?;
        let mut properties = Vec::with_capacity(rows.len());
        for (position, row) in rows.iter().enumerate() {
            let source = Source { answer: response.body.clone(), position: Some(position) };
            properties.extend(row.object().and_then(|row| row.property(asked, source)));
        }
        let is_unfinished = !matches!(envelope.search_status.text(), None | Some("ok" | "empty"));
        if properties.is_empty() && (is_unfinished || !rows.is_empty()) {
            return Err(Failure::unreadable());
        }
        let names = |filters: &[Loose]| filters.iter().filter_map(Loose::text).map(String::from).collect();
        let matched = envelope.destination_matched.object().and_then(|place| place.name.text());
        Ok(Self {
            properties,
            applied_filters: envelope.applied_filters.list().map(names),
            destination_matched: matched.map(String::from),
            filter_report: envelope.filters_applied,
        })
    }

    /// No property if the name matched nothing, and one without a price if it has no such room.
    pub(super) fn read_by_name(response: &Response, asked: Asked) -> Result<Self, Failure> {
        let row: Loose<Row> = response.json()?;
        let row = row.object().ok_or_else(Failure::unreadable)?;
        let is_available = row.available.flag().ok_or_else(Failure::unreadable)?;
        let source = Source { answer: response.body.clone(), position: None };
        let Some(mut hotel) = row.property(asked, source) else {
            return if is_available { Err(Failure::unreadable()) } else { Ok(Self::default()) };
        };
        hotel.matched = Some(NameMatch {
            name: row.matched_name.kept_from(&response.body),
            confidence: row.match_confidence.number(),
            method: row.matched_via.kept_from(&response.body),
        });
        Ok(Self { properties: vec![hotel], ..Self::default() })
    }
}

impl Row<'_> {
    /// An object with neither a name nor a price is not a property.
    fn property(&self, asked: Asked, source: Source) -> Option<Property> {
        let answer = &source.answer;
        let is_available = self.available.flag();
        let amount = if is_available == Some(false) { None } else { self.price_total.amount().or(self.price.amount()) };
        let name = self.name.kept_from(answer);
        if amount.is_none() && name.is_none() {
            return None;
        }
        let currency = match self.currency.text().and_then(Currency::parse) {
            Some(stated) => stated,
            None => currency_of(self.price_string.text().unwrap_or_default(), asked.currency),
        };
        let nights = self.nights.count().map_or(asked.stay.nights(), |nights| nights as usize);
        Some(Property {
            name,
            total: amount.map(|amount| amount.of(currency)),
            total_wording: self.price_string.kept_from(answer),
            nights,
            is_for_other_dates: nights != asked.stay.nights(),
            is_available,
            rating: self.rating.number().or(self.review_score.number()),
            review_count: self.review_count.count(),
            room_type: self.room_type.kept_from(answer),
            location: self.location.kept_from(answer),
            link: self.link.kept_from(answer),
            matched: None,
            home: (asked.listing == Listing::Airbnb).then(|| self.home()),
            source,
        })
    }

    fn home(&self) -> Home {
        Home {
            listed_nightly_rate: self.price_per_night.amount(),
            total_before_discount: self.price_original_total.amount(),
            bedrooms: self.bedrooms.count(),
            beds: self.beds.count(),
            baths: self.baths.number(),
        }
    }
}
