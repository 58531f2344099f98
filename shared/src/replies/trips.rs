//! The reply of `search_trips`.

use super::{
    Occasion,
    flights::{ByPlace, Destination, FareRow, FlightCoverage, FlightsAsked, Lowest, PriceKind, by_destination},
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
use std::ptr;

#[derive(Serialize, JsonSchema)]
pub struct TripsBody {
    query: TripsAsked,
    #[schemars(with = "String")]
    fetched_at: Timestamp,
    #[serde(flatten)]
    pub results: Results<TripRow>,
    by_destination: ByPlace<TripDestination>,
    /// Where the hotel nights differ: the lowest trip of each length, since a shorter one is no better for costing less.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    by_nights: Vec<LowestOfLength>,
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
    /// The total over the hotel's nights.
    total_per_night: Option<Amount>,
    /// With several rooms: the total counts the priced room that many times.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    total_is_estimate: bool,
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
struct LowestOfLength {
    hotel_nights: usize,
    total_price_as_number: Option<Amount>,
    total_per_night: Option<Amount>,
    /// Its index in `results`. Null if `limit` left it out.
    row: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
struct TripDestination {
    #[serde(flatten)]
    flights: Destination,
    lowest_total: Option<Amount>,
    /// The route and dates of that trip, where it has no row.
    #[serde(skip_serializing_if = "Option::is_none")]
    lowest_trip: Option<Lowest>,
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
        let shown = shown_trips(trips);
        let rows = shown.iter().map(|trip| TripRow::new(trips, trip)).collect();
        let shown_flights = shown.iter().map(|trip| trip.offer()).collect_vec();

        let mut destinations = ByPlace::new();
        for (index, (code, flights)) in by_destination(&trips.flights, &shown_flights).into_iter().enumerate() {
            let lowest = trips.shortlisted.iter().find(|trip| trip.destination == index);
            let has_row = shown.iter().any(|trip| trip.destination == index);
            let destination = TripDestination {
                flights,
                lowest_total: lowest.and_then(Trip::total).map(|total| total.amount),
                lowest_trip: if has_row { None } else { lowest.and_then(|trip| as_lowest(trips, trip)) },
            };
            destinations.insert(code, destination);
        }
        Self {
            query: TripsAsked { flights: FlightsAsked::new(&trips.flights), hotel: trips.hotel.clone() },
            fetched_at: occasion.now,
            results: Results::new(rows, trips.within_max_total().count()),
            by_destination: destinations,
            by_nights: by_nights(trips, &shown),
            search_coverage: TripCoverage {
                flights: FlightCoverage::new(answer, &trips.flights, trips.continuation(), occasion),
                trips_shortlisted: trips.shortlisted.len(),
                stays_priced: trips.stays_priced,
            },
        }
    }
}

fn as_lowest(trips: &Trips, trip: &Trip) -> Option<Lowest> {
    let kind = if !trips.within_max_total().any(|other| ptr::eq(other, trip)) {
        PriceKind::FilteredOut
    } else if trips.guests.rooms > 1 {
        PriceKind::Estimate
    } else {
        PriceKind::Live
    };
    Some(Lowest::new(&trips.flights, trip.offer().cell, trip.total()?.amount, kind))
}

/// Lowest total first. Under a `limit`, each length's lowest comes before any length's second.
fn shown_trips(trips: &Trips) -> Vec<&Trip> {
    let lowest = trips.lowest_by_nights();
    let is_lowest = |trip: &Trip| lowest.values().any(|other| ptr::eq(*other, trip));
    let by_turn = trips.within_max_total().enumerate().sorted_by_key(|(_, trip)| !is_lowest(trip));
    let shown = by_turn.take(trips.flights.question.rows.most()).sorted_by_key(|(rank, _)| *rank);
    shown.map(|(_, trip)| trip).collect()
}

fn by_nights(trips: &Trips, shown: &[&Trip]) -> Vec<LowestOfLength> {
    let lowest = trips.lowest_by_nights();
    if lowest.len() < 2 {
        return Vec::new();
    }
    let summary = |(hotel_nights, trip): (usize, &Trip)| LowestOfLength {
        hotel_nights,
        total_price_as_number: trip.total().map(|total| total.amount),
        total_per_night: total_per_night(trip),
        row: shown.iter().position(|other| ptr::eq(*other, trip)),
    };
    lowest.into_iter().map(summary).collect()
}

fn total_per_night(trip: &Trip) -> Option<Amount> {
    Some(trip.total()?.per(trip.quote.stay.nights()).amount)
}

impl TripRow {
    fn new(trips: &Trips, trip: &Trip) -> Self {
        let (question, quote) = (&trips.flights.question, &*trip.quote);
        let guests = trips.guests;
        let showing = Showing { listing: Listing::Booking, guests, verbose: question.rows.verbose };
        Self {
            total_price_as_number: trip.total().map(|total| total.amount),
            total_per_night: total_per_night(trip),
            total_is_estimate: guests.rooms > 1,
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
