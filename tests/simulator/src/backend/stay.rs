//! What Booking and Airbnb requests have in common. Both ignore fields that they do not know.

use super::fields::{Fields, Read, nights_until, require, require_not_past};
use super::{Call, Invalid};
use crate::market::{currency::Currency, lodging::Stay};
use jiff::civil::Date;
use serde_json::Value;

pub(super) struct StayRequest<'a> {
    /// The destination or the hotel's name.
    pub place: &'a str,
    pub stay: Stay,
    pub checkout: Date,
    pub currency: Currency,
    shows_prices: bool,
}

impl<'a> StayRequest<'a> {
    pub fn read(call: &Call, fields: &mut Fields<'a>, place_field: &str) -> Result<Self, Invalid> {
        let place = fields.required(place_field, Fields::text)?;
        require(!place.trim().is_empty(), place_field, "must not be blank")?;
        let checkin = fields.required("checkin_date", Fields::date)?;
        let checkout = fields.required("checkout_date", Fields::date)?;
        require_not_past("checkin_date", checkin, call.today)?;
        let stay = Stay {
            checkin,
            nights: nights_until("checkout_date", checkin, checkout)?,
            adults: fields.count("adults")?.unwrap_or(2),
            children: fields.count("children")?.unwrap_or(0),
        };
        require(stay.adults > 0, "adults", "must be 1 or more")?;
        let is_country = |code: &&str| code.len() == 2 && code.bytes().all(|letter| letter.is_ascii_lowercase());
        fields.get("proxy_country", "two lowercase letters", |value| value.as_str().filter(is_country))?;
        let shows_prices = !call.market.lodging.unpriced.has(place, checkin);
        Ok(Self { place, stay, checkout, currency: fields.currency()?, shows_prices })
    }

    /// `value`, unless this stay's prices are hidden.
    pub fn priced<T>(&self, value: T) -> Option<T> {
        self.shows_prices.then_some(value)
    }

    /// Rows say null for none.
    pub fn children(&self) -> Option<u32> {
        Some(self.stay.children).filter(|&children| children > 0)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Sort {
    PriceUp,
    PriceDown,
    Rating,
}

impl Sort {
    pub fn read(fields: &mut Fields) -> Read<Self> {
        let sort = |value: &Value| match value.as_str()?.to_lowercase().as_str() {
            "price_asc" | "price" => Some(Self::PriceUp),
            "price_desc" => Some(Self::PriceDown),
            "rating_desc" | "rating" => Some(Self::Rating),
            _ => None,
        };
        fields.get("sort", "price_asc, price_desc or rating_desc", sort)
    }

    pub fn apply<T>(self, rows: &mut [T], price: impl Fn(&T) -> f64, rating: impl Fn(&T) -> Option<f64>) {
        let key = |row: &T| match self {
            Self::PriceUp => price(row),
            Self::PriceDown => -price(row),
            Self::Rating => -rating(row).unwrap_or(0.0),
        };
        rows.sort_by(|one, other| key(one).total_cmp(&key(other)));
    }
}
