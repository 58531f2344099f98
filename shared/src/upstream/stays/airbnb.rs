//! An Airbnb search.

use super::{Page, page::Asked};
use crate::{
    model::{Amount, Currency, Guests, Stay},
    upstream::{Failure, Listing, Response, Search, search::body_of},
};
use serde::Serialize;
use serde_json::{Map, Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum RoomType {
    #[serde(rename = "Entire home/apt")]
    EntireHome,
    #[serde(rename = "Private room")]
    PrivateRoom,
    #[serde(rename = "Shared room")]
    SharedRoom,
    #[serde(rename = "Hotel room")]
    HotelRoom,
}

/// Under the upstream's names. Its `sort` is not among them: it only reorders the page, and by nightly price.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct HomeFilters {
    pub infants: Option<usize>,
    pub pets: Option<usize>,
    pub price_min: Option<Amount>,
    pub price_max: Option<Amount>,
    pub min_bedrooms: Option<usize>,
    pub min_beds: Option<usize>,
    pub min_bathrooms: Option<f64>,
    pub min_rating: Option<f64>,
    pub room_types: Vec<RoomType>,
}

impl HomeFilters {
    pub fn are_set(&self) -> bool {
        *self != Self::default()
    }
}

pub struct HomeSearch<'a> {
    pub destination: &'a str,
    pub stay: Stay,
    pub guests: Guests,
    pub currency: Currency,
    pub filters: &'a HomeFilters,
}

impl Search for HomeSearch<'_> {
    type Answer = Page;

    fn path(&self) -> &'static str {
        "/search"
    }

    fn body(&self) -> Map<String, Value> {
        let parts = [
            json!({ "destination": self.destination }),
            json!(self.stay),
            json!(self.guests),
            json!({ "currency": self.currency }),
            json!(self.filters),
        ];
        parts.into_iter().flat_map(body_of).collect()
    }

    fn read(&self, response: &Response) -> Result<Page, Failure> {
        Page::read(response, Asked { listing: Listing::Airbnb, stay: self.stay, currency: self.currency })
    }

    fn has_rows(answer: &Page) -> bool {
        !answer.properties.is_empty()
    }
}
