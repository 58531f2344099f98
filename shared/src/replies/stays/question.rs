//! `query`, and the other keys that say what a question about stays was taken to mean.

use crate::{
    model::{Amount, Currency, Guests, Stay},
    replies::{dates::DatesAsked, schema::keys_may_be_null},
    search::stays::{Homes, HotelQuestion, Hotels, Ranking, StayState},
    upstream::stays::{HotelOrder, Target},
};
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct StaysAsked {
    #[serde(flatten)]
    sought: Sought,
    /// For one stay.
    #[serde(flatten)]
    stay: Option<Stay>,
    /// For several stays.
    dates: Option<DatesAsked>,
    party: Room,
    currency: Currency,
    /// What the prices include.
    prices: &'static str,
    price_as_seen_from: Option<&'static str>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Sought {
    Hotels { destination: String, sort_by: HotelOrder, filters: Vec<&'static str>, budget_per_night: Option<Amount> },
    Hotel { hotel_name: String, area: Option<String>, free_cancellation: bool },
    Homes { destination: String, destination_matched: Option<String> },
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
struct Room {
    #[serde(flatten)]
    guests: Guests,
    /// For hotels.
    rooms: Option<usize>,
}

/// How Booking.com took the question.
#[skip_serializing_none]
#[derive(Default, Serialize, JsonSchema)]
pub struct HotelsMatched {
    /// Where filters were asked for, those that Booking.com says it applied.
    applied_filters: Option<Vec<String>>,
    #[serde(flatten)]
    by_name: Option<ByName>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(transform = keys_may_be_null)]
struct ByName {
    /// The hotel that was priced.
    matched_name: Option<String>,
    /// Null where nothing is known.
    availability: Option<Availability>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Availability {
    Available,
    SoldOut,
    /// It has no rate with free cancellation, and may have others.
    NoSuchRate,
    NotFound,
}

impl StaysAsked {
    pub fn of_hotels(question: &HotelQuestion, stay: Option<Stay>) -> Self {
        let sought = match question.target.clone() {
            Target::Destination { name, filters, budget_per_night, order } => {
                Sought::Hotels { destination: name, sort_by: order, filters, budget_per_night }
            }
            Target::Hotel { name, area, free_cancellation } => {
                Sought::Hotel { hotel_name: name, area, free_cancellation }
            }
        };
        Self {
            sought,
            stay,
            dates: if stay.is_none() { DatesAsked::of(&question.grid) } else { None },
            party: Room { guests: question.guests, rooms: Some(question.guests.rooms) },
            currency: question.currency,
            prices: match question.guests.rooms {
                1 => "totals for the whole stay, taxes included",
                _ => "totals for the whole stay in one room, the fullest, taxes included",
            },
            price_as_seen_from: question.seen_from,
        }
    }

    pub fn of_homes(Homes { question, quote }: &Homes) -> Self {
        let destination_matched = quote.page().and_then(|page| page.destination_matched.clone());
        Self {
            sought: Sought::Homes { destination: question.destination.clone(), destination_matched },
            stay: Some(question.stay),
            dates: None,
            party: Room { guests: question.guests, rooms: None },
            currency: question.currency,
            prices: "totals for the whole stay with fees; taxes unknown; nightly_rate_before_fees is before discounts too",
            price_as_seen_from: None,
        }
    }
}

impl HotelsMatched {
    pub fn new(hotels: &Hotels) -> Self {
        match &hotels.question.target {
            Target::Destination { filters, .. } if filters.is_empty() => Self::default(),
            Target::Destination { .. } => Self {
                applied_filters: hotels.quotes.values().find_map(|quote| quote.page()?.applied_filters.clone()),
                by_name: None,
            },
            target @ Target::Hotel { .. } => {
                let matched_name = hotels.matched_names().into_iter().next();
                let availability = Availability::of(target, hotels.best_state());
                Self { applied_filters: None, by_name: Some(ByName { matched_name, availability }) }
            }
        }
    }
}

impl Availability {
    /// A by-name stay's state, in the traveller's terms.
    pub fn of(target: &Target, state: StayState) -> Option<Self> {
        let Target::Hotel { free_cancellation, .. } = *target else { return None };
        match state {
            StayState::Ok => Some(Self::Available),
            StayState::NoPrice if free_cancellation => Some(Self::NoSuchRate),
            StayState::NoPrice => Some(Self::SoldOut),
            StayState::NoAvailability => Some(Self::NotFound),
            StayState::SearchFailed | StayState::NotSearched => None,
        }
    }
}

pub fn ranking_for(target: &Target) -> Ranking {
    match target {
        Target::Destination { order, .. } => (*order).into(),
        Target::Hotel { .. } => Ranking::AsListed,
    }
}
