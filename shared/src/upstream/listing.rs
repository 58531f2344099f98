//! The RapidAPI products, and where they are reached.

use schemars::JsonSchema;
use serde::Serialize;

/// One RapidAPI product. Each has its own subscription, quota and rate limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Listing {
    Flights,
    Booking,
    Airbnb,
}

impl Listing {
    pub const ALL: [Self; 3] = [Self::Flights, Self::Booking, Self::Airbnb];

    pub fn id(self) -> &'static str {
        ["flights", "booking", "airbnb"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Google Flights Live API", "Booking Live API", "Airbnb Live API"][self as usize]
    }

    fn slug(self) -> &'static str {
        ["google-flights-live-api", "booking-live-api", "airbnb-live-api"][self as usize]
    }

    pub fn default_host(self) -> String {
        format!("{}.p.rapidapi.com", self.slug())
    }

    pub fn signup_url(self) -> String {
        format!("https://rapidapi.com/mtnrabi/api/{}", self.slug())
    }
}

#[derive(Clone, Debug)]
pub struct Endpoint {
    /// With no final slash.
    pub base_url: String,
    pub host: String,
}
