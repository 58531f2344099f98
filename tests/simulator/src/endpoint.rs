//! Where a request is addressed.

/// A RapidAPI listing. Each has its own plan, quota and minute limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Listing {
    Flights,
    Booking,
    Airbnb,
}

impl Listing {
    pub const ALL: [Self; 3] = [Self::Flights, Self::Booking, Self::Airbnb];

    /// The value of `x-rapidapi-host` that selects it.
    pub fn host(self) -> &'static str {
        match self {
            Self::Flights => "google-flights-live-api.p.rapidapi.com",
            Self::Booking => "booking-live-api.p.rapidapi.com",
            Self::Airbnb => "airbnb-live-api.p.rapidapi.com",
        }
    }

    pub(crate) fn at(host: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|listing| listing.host() == host)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Endpoint {
    OneWay,
    RoundTrip,
    OneWayMulti,
    RoundTripMulti,
    Calendar,
    HotelSearch,
    HotelByName,
    AirbnbSearch,
    /// A host or path that the gateway does not know.
    Unknown,
}

impl Endpoint {
    /// One of the four live flight searches, as against the calendar or a stay.
    pub fn is_flight_search(self) -> bool {
        matches!(self, Self::OneWay | Self::RoundTrip | Self::OneWayMulti | Self::RoundTripMulti)
    }

    pub(crate) fn is_round_trip(self) -> bool {
        matches!(self, Self::RoundTrip | Self::RoundTripMulti)
    }

    pub(crate) fn is_multi_airport(self) -> bool {
        matches!(self, Self::OneWayMulti | Self::RoundTripMulti)
    }

    pub(crate) fn at(listing: Option<Listing>, path: &str) -> Self {
        match (listing, path) {
            (Some(Listing::Flights), "/api/google_flights/oneway/v1") => Self::OneWay,
            (Some(Listing::Flights), "/api/google_flights/roundtrip/v1") => Self::RoundTrip,
            (Some(Listing::Flights), "/api/google_flights/oneway_multi_airport/v1") => Self::OneWayMulti,
            (Some(Listing::Flights), "/api/google_flights/roundtrip_multi_airport/v1") => Self::RoundTripMulti,
            (Some(Listing::Flights), "/api/google_flights/cheapest_dates/v1") => Self::Calendar,
            (Some(Listing::Booking), "/search") => Self::HotelSearch,
            (Some(Listing::Booking), "/hotel_by_name") => Self::HotelByName,
            (Some(Listing::Airbnb), "/search") => Self::AirbnbSearch,
            _ => Self::Unknown,
        }
    }
}
