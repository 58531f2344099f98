//! A Booking.com search, of a destination or for one hotel by name.

use super::{Page, page::Asked};
use crate::{
    model::{Amount, Currency, Guests, Stay},
    upstream::{Failure, Listing, Response, Search, search::body_of},
};
use axum::http::StatusCode;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value, json};

/// Booking.com's filters. The upstream ignores any other, which would be a silently wrong answer.
pub const FILTERS: [&str; 24] = [
    "free_cancellation",
    "breakfast_included",
    "breakfast_and_lunch",
    "breakfast_and_dinner",
    "all_meals_included",
    "all_inclusive",
    "free_wifi",
    "swimming_pool",
    "gym",
    "parking",
    "front_desk_24h",
    "review_score_7",
    "review_score_8",
    "review_score_9",
    "private_bathroom",
    "air_conditioning",
    "stars_3",
    "stars_4",
    "stars_5",
    "pets_allowed",
    "adults_only",
    "sauna",
    "very_good_breakfast",
    "accepts_online_payment",
];

/// Booking sorts the whole destination before it cuts the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum HotelOrder {
    /// Popularity, whose cheapest row is not the cheapest hotel.
    Best,
    Price,
    Rating,
}

#[derive(Clone, Debug)]
pub enum Target {
    Destination { name: String, filters: Vec<&'static str>, budget_per_night: Option<Amount>, order: HotelOrder },
    Hotel { name: String, area: Option<String>, free_cancellation: bool },
}

pub struct HotelSearch<'a> {
    pub target: &'a Target,
    pub stay: Stay,
    pub guests: Guests,
    pub currency: Currency,
    /// The two-letter code of the country to see prices from.
    pub seen_from: Option<&'a str>,
}

impl Search for HotelSearch<'_> {
    type Answer = Page;

    fn path(&self) -> &'static str {
        match self.target {
            Target::Destination { .. } => "/search",
            Target::Hotel { .. } => "/hotel_by_name",
        }
    }

    fn body(&self) -> Map<String, Value> {
        let mut body = body_of(match self.target {
            Target::Destination { name, filters, budget_per_night, order } => json!({
                "destination": name,
                "filters": filters,
                "budget_per_night": budget_per_night,
                "sort": match order {
                    HotelOrder::Best => None,
                    HotelOrder::Price => Some("price_asc"),
                    HotelOrder::Rating => Some("rating_desc"),
                },
            }),
            Target::Hotel { name, area, free_cancellation } => {
                json!({ "hotel_name": name, "area": area, "free_cancellation": free_cancellation.then_some(true) })
            }
        });
        let parts = [
            json!(self.stay),
            json!(self.guests.fullest_room()),
            json!({ "currency": self.currency, "proxy_country": self.seen_from.map(str::to_lowercase) }),
        ];
        body.extend(parts.into_iter().flat_map(body_of));
        body
    }

    fn read(&self, response: &Response) -> Result<Page, Failure> {
        let is_not_found = response.status == StatusCode::NOT_FOUND;
        if is_not_found && String::from_utf8_lossy(&response.body).contains("No properties found") {
            return Ok(Page::default());
        }
        let asked = Asked { listing: Listing::Booking, stay: self.stay, currency: self.currency };
        match self.target {
            Target::Destination { .. } => Page::read(response, asked),
            Target::Hotel { .. } => Page::read_by_name(response, asked),
        }
    }

    fn has_rows(answer: &Page) -> bool {
        !answer.properties.is_empty()
    }
}
