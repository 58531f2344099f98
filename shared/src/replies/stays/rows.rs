//! A hotel or home as a reply shows it.

use crate::{
    model::{Amount, Currency, Guests, Home, NameMatch, Property},
    replies::{
        results::{Results, Row},
        schema::keys_may_be_null,
    },
    search::stays::{Quote, Ranking, StayState},
    upstream::{Listing, stays::booking_link},
};
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct PropertyRow {
    #[serialize_always]
    name: Option<String>,
    /// For the whole stay.
    #[serialize_always]
    price: Option<Amount>,
    #[serialize_always]
    price_string: Option<String>,
    /// `price` over the nights.
    #[serialize_always]
    price_per_night: Option<Amount>,
    /// With several rooms: `price` times their number. The hotel may not have so many at that price.
    estimated_price_for_all_rooms: Option<Amount>,
    currency: Currency,
    nights: usize,
    /// It is priced for other dates than were asked, ranks last and counts in no figure.
    dates_shifted: Option<bool>,
    available: Option<bool>,
    /// Out of 10 on Booking.com, and out of 5 on Airbnb.
    #[serialize_always]
    review_score: Option<f64>,
    #[serialize_always]
    review_count: Option<u32>,
    #[serialize_always]
    room_type: Option<String>,
    location: Option<String>,
    #[serialize_always]
    link: Option<String>,
    /// For a home, and in a comparison.
    pub(super) provider: Option<Listing>,
    pub(super) rating_scale: Option<u8>,
    #[serde(flatten)]
    matched: Option<Matched>,
    #[serde(flatten)]
    home: Option<HomeDetails>,
}

/// For a hotel by name.
#[derive(Serialize, JsonSchema)]
#[schemars(transform = keys_may_be_null)]
struct Matched {
    matched_name: Option<String>,
    match_confidence: Option<f64>,
    matched_via: Option<String>,
}

/// For an Airbnb home.
#[derive(Serialize, JsonSchema)]
#[schemars(transform = keys_may_be_null)]
struct HomeDetails {
    /// The same as `price`.
    price_total: Option<Amount>,
    /// Airbnb's listed rate. It is before fees and before discounts, so it need not add up to the total.
    nightly_rate_before_fees: Option<Amount>,
    /// The total before a discount.
    price_original_total: Option<Amount>,
    /// Airbnb never says.
    taxes_included: Option<bool>,
    rating: Option<f64>,
    bedrooms: Option<u32>,
    beds: Option<u32>,
    baths: Option<f64>,
}

/// The same words as `search_status`, for one stay of several.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StayStatus {
    Ok,
    Empty,
    Degraded,
    NotSearched,
}

impl From<StayState> for StayStatus {
    fn from(state: StayState) -> Self {
        match state {
            StayState::Ok => Self::Ok,
            StayState::NoAvailability | StayState::NoPrice => Self::Empty,
            StayState::SearchFailed => Self::Degraded,
            StayState::NotSearched => Self::NotSearched,
        }
    }
}

/// How one listing's properties are shown.
#[derive(Clone, Copy)]
pub struct Showing {
    pub listing: Listing,
    pub guests: Guests,
    pub verbose: bool,
}

impl Showing {
    pub fn results(self, quote: &Quote, ranking: Ranking, most: usize) -> Results<Row<PropertyRow>> {
        let rows = quote.ranked(ranking).into_iter().take(most).map(|property| self.row(property, quote));
        Results::new(rows.collect(), quote.properties().len())
    }

    pub fn cheapest(self, quote: &Quote) -> Option<Row<PropertyRow>> {
        Some(self.row(quote.cheapest()?, quote))
    }

    pub fn rating_scale(self) -> u8 {
        if self.listing == Listing::Airbnb { 5 } else { 10 }
    }

    pub fn link(self, property: &Property, quote: &Quote) -> Option<String> {
        booking_link(property, quote.stay, self.guests)
    }

    fn row(self, property: &Property, quote: &Quote) -> Row<PropertyRow> {
        let is_home = property.home.is_some();
        Row::new(self.verbose, &property.source, || PropertyRow {
            name: property.name.as_deref().map(String::from),
            price: property.total.map(|total| total.amount),
            price_string: property.total_wording.as_deref().map(String::from),
            price_per_night: property.total.map(|total| total.per(property.nights).amount),
            estimated_price_for_all_rooms: match self.guests.rooms {
                1 => None,
                rooms => property.total.map(|total| total.times(rooms).amount),
            },
            currency: quote.currency,
            nights: property.nights,
            dates_shifted: property.is_for_other_dates.then_some(true),
            available: property.is_available,
            review_score: property.rating,
            review_count: property.review_count,
            room_type: property.room_type.as_deref().map(String::from),
            location: property.location.as_deref().map(String::from),
            link: self.link(property, quote),
            provider: is_home.then_some(self.listing),
            rating_scale: is_home.then_some(self.rating_scale()),
            matched: property.matched.as_ref().map(Matched::new),
            home: property.home.as_ref().map(|home| HomeDetails::new(property, home)),
        })
    }
}

impl Matched {
    fn new(matched: &NameMatch) -> Self {
        Self {
            matched_name: matched.name.as_deref().map(String::from),
            match_confidence: matched.confidence,
            matched_via: matched.method.as_deref().map(String::from),
        }
    }
}

impl HomeDetails {
    fn new(property: &Property, home: &Home) -> Self {
        Self {
            price_total: property.total.map(|total| total.amount),
            nightly_rate_before_fees: home.listed_nightly_rate,
            price_original_total: home.total_before_discount,
            taxes_included: None,
            rating: property.rating,
            bedrooms: home.bedrooms,
            beds: home.beds,
            baths: home.baths,
        }
    }
}
