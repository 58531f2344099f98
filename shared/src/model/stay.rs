//! Nights away, and a hotel or home priced for them.

use super::{Amount, Money, Source, Text};
use crate::schedule::days_between;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
pub struct Stay {
    #[schemars(with = "String")]
    pub checkin_date: Date,
    #[schemars(with = "String")]
    pub checkout_date: Date,
}

impl Stay {
    pub fn nights(self) -> usize {
        days_between(self.checkin_date, self.checkout_date) as usize
    }
}

/// A hotel or a home.
#[derive(Clone, Debug)]
pub struct Property {
    pub name: Option<Text>,
    /// For the whole stay.
    pub total: Option<Money>,
    /// The total as the upstream words it.
    pub total_wording: Option<Text>,
    /// The nights that the total is for.
    pub nights: usize,
    /// Airbnb prices other dates where the ones asked for are taken.
    pub is_for_other_dates: bool,
    pub is_available: Option<bool>,
    /// Out of 10 for a hotel, and out of 5 for a home.
    pub rating: Option<f64>,
    pub review_count: Option<u32>,
    pub room_type: Option<Text>,
    pub location: Option<Text>,
    pub link: Option<Text>,
    /// Set for a hotel that was asked for by name.
    pub matched: Option<NameMatch>,
    /// Set for an Airbnb home.
    pub home: Option<Home>,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub struct NameMatch {
    pub name: Option<Text>,
    /// From 0 to 1.
    pub confidence: Option<f64>,
    pub method: Option<Text>,
}

/// Its amounts are in the currency of the property's total.
#[derive(Clone, Debug)]
pub struct Home {
    /// Before fees and before discounts, so the nights need not add up to the total.
    pub listed_nightly_rate: Option<Amount>,
    pub total_before_discount: Option<Amount>,
    pub bedrooms: Option<u32>,
    pub beds: Option<u32>,
    pub baths: Option<f64>,
}

impl Property {
    /// The two letters that a Booking.com link files a hotel under, as in `/hotel/nl/`.
    pub fn country(&self) -> Option<&str> {
        let (_site, path) = self.link.as_deref()?.split_once("booking.com/hotel/")?;
        path.split('/').next()
    }

    /// A total that can stand beside others for the dates that were asked.
    pub fn comparable_total(&self) -> Option<Money> {
        if self.is_for_other_dates { None } else { self.total }
    }
}
