//! An itinerary with its price.

use super::{Amount, Leg, Money, Source, Text};
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug)]
pub struct Fare {
    /// The same for two rows that are the same itinerary.
    pub id: u64,
    /// For the whole party.
    pub price: Option<Money>,
    pub band: Option<Band>,
    pub departure_date: Option<Date>,
    pub return_date: Option<Date>,
    pub outbound: Leg,
    /// `None` on a one-way.
    pub inbound: Option<Leg>,
    /// Both legs together, layovers included.
    pub seconds: Option<u32>,
    pub stops: Option<u32>,
    pub link: Option<Text>,
    pub wording: FareWording,
    pub source: Source,
}

/// The same facts as the upstream words them: "Tel Aviv (TLV)", "$983".
#[derive(Clone, Debug)]
pub struct FareWording {
    pub from: Option<Text>,
    pub to: Option<Text>,
    pub price: Option<Text>,
}

impl Fare {
    pub fn legs(&self) -> impl Iterator<Item = &Leg> {
        std::iter::once(&self.outbound).chain(&self.inbound)
    }

    /// For ranking among fares that are known to share a currency.
    pub fn amount(&self) -> Option<Amount> {
        self.price.map(|price| price.amount)
    }

    pub fn has_same_airports(&self, other: &Self) -> bool {
        self.outbound.from == other.outbound.from && self.outbound.to == other.outbound.to
    }
}

/// Google's usual range of prices for a route and date, in the fare's currency.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub low: Amount,
    pub high: Amount,
}

/// A fare against Google's usual range.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Low,
    Typical,
    High,
}

impl Band {
    pub fn verdict(self, price: Amount) -> Verdict {
        if price < self.low {
            Verdict::Low
        } else if price > self.high {
            Verdict::High
        } else {
            Verdict::Typical
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cabin {
    #[default]
    Economy,
    PremiumEconomy,
    Business,
    First,
}
