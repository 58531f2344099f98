//! The reply of `search_trips`.

use super::{
    Occasion,
    flights::{ByPlace, Destination, FareRow, FlightCoverage, FlightsAsked, by_destination},
    results::{Results, Row},
    stays::{PropertyRow, Showing},
};
use crate::{
    model::{Amount, Currency, Stay},
    search::{
        Answer,
        stays::StayState,
        trips::{HotelWishes, Trip, TripQuery, Trips},
    },
    upstream::Listing,
};
use itertools::Itertools;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct TripsBody {
    query: TripsAsked,
    #[schemars(with = "String")]
    fetched_at: Timestamp,
    #[serde(flatten)]
    pub results: Results<TripRow>,
    by_destination: ByPlace<TripDestination>,
    search_coverage: TripCoverage,
}

#[derive(Serialize, JsonSchema)]
struct TripsAsked {
    #[serde(flatten)]
    flights: FlightsAsked,
    #[serde(flatten)]
    hotel: HotelWishes,
}

#[derive(Serialize, JsonSchema)]
pub struct TripRow {
    /// Flight and hotel together. Null if the hotel has no price.
    total_price_as_number: Option<Amount>,
    currency: Currency,
    city: String,
    #[serde(flatten)]
    stay: Stay,
    hotel_nights: usize,
    /// What became of the hotel search.
    hotel_reason: StayState,
    flight: Row<FareRow>,
    /// The cheapest that matches.
    hotel: Option<Row<PropertyRow>>,
}

#[derive(Serialize, JsonSchema)]
struct TripDestination {
    #[serde(flatten)]
    flights: Destination,
    lowest_total: Option<Amount>,
}

#[derive(Serialize, JsonSchema)]
struct TripCoverage {
    #[serde(flatten)]
    flights: FlightCoverage<TripQuery>,
    /// Flights that got a hotel search.
    trips_shortlisted: usize,
    stays_priced: usize,
}

impl TripsBody {
    pub fn new(answer: &Answer<Trips>, occasion: &Occasion) -> Self {
        let trips = &answer.found;
        let question = &trips.flights.question;
        let shown = trips.within_max_total().take(question.rows.most()).collect_vec();
        let rows = shown.iter().map(|trip| TripRow::new(trips, trip)).collect();
        let shown_flights = shown.iter().map(|trip| trip.offer()).collect_vec();

        let mut destinations = ByPlace::new();
        for (index, (code, flights)) in by_destination(&trips.flights, &shown_flights).into_iter().enumerate() {
            let lowest = trips.shortlisted.iter().find(|trip| trip.destination == index).and_then(Trip::total);
            destinations.insert(code, TripDestination { flights, lowest_total: lowest.map(|total| total.amount) });
        }
        Self {
            query: TripsAsked { flights: FlightsAsked::new(&trips.flights), hotel: trips.hotel.clone() },
            fetched_at: occasion.now,
            results: Results::new(rows, trips.within_max_total().count()),
            by_destination: destinations,
            search_coverage: TripCoverage {
                flights: FlightCoverage::new(answer, &trips.flights, trips.continuation(), occasion),
                trips_shortlisted: trips.shortlisted.len(),
                stays_priced: trips.stays_priced,
            },
        }
    }
}

impl TripRow {
    fn new(trips: &Trips, trip: &Trip) -> Self {
        let (question, quote) = (&trips.flights.question, &*trip.quote);
        let guests = question.terms.party.as_guests();
        let showing = Showing { listing: Listing::Booking, guests, verbose: question.rows.verbose };
        Self {
            total_price_as_number: trip.total().map(|total| total.amount),
            currency: question.terms.currency,
            city: trips.cities[trip.destination].clone(),
            stay: quote.stay,
            hotel_nights: quote.stay.nights(),
            hotel_reason: quote.state(),
            flight: FareRow::new(&trips.flights, trip.offer(), Vec::new()),
            hotel: showing.cheapest(quote),
        }
    }
}
