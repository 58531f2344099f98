//! A question about whole trips, and the same written down as its tool's arguments.

use crate::{
    model::{Amount, Guests},
    search::flights::{FlightQuery, Question},
};
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;

pub struct TripQuestion {
    pub flights: Question,
    pub hotel: HotelWishes,
    /// Where to sleep, for each of the flights' destinations.
    pub cities: Vec<String>,
    pub guests: Guests,
}

#[skip_serializing_none]
#[derive(Clone, Serialize, JsonSchema)]
pub struct HotelWishes {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hotel_filters: Vec<&'static str>,
    /// For flight and hotel together.
    pub max_total: Option<Amount>,
    pub hotel_destination: Option<String>,
    pub rooms: Option<usize>,
}

/// Whole arguments for `search_trips`. Defaults are left out.
#[derive(Clone, Serialize, JsonSchema)]
pub struct TripQuery {
    #[serde(flatten)]
    pub flights: FlightQuery,
    #[serde(flatten)]
    pub hotel: HotelWishes,
}
