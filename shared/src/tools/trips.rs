//! `search_trips`: a flight and a hotel, ranked by their total.

use super::{
    arguments::{Price, Problem, Schema, Text, arguments, groups, read},
    context::Context,
    definition::{Definition, Effect},
    flights::RoundTrip,
    stays::{Filters, Rooms},
};
use crate::{
    places::{self, Place},
    replies::{Reply, Shape},
    search::{
        Refusal,
        flights::Sort,
        trips::{self, HotelWishes, TripQuestion},
    },
};
use itertools::Itertools;
use serde_json::Value;
use std::sync::LazyLock;

pub static TRIPS: Definition = Definition {
    name: "search_trips",
    title: "Search flight and hotel together",
    description: "Prices whole trips: a round-trip flight plus a Booking.com hotel, over flexible dates and several \
        cities, ranked by their total. It shortlists flights, then prices the cheapest matching hotel for each, \
        from the night the flight lands. Totals cover the whole party; by_nights has each length's lowest. \
        It also takes every filter of search_roundtrip_flights.",
    input_schema: LazyLock::new(|| Schema::without::<Trip>(&UNLISTED)),
    shape: Shape::Trips,
    effect: Effect::Searches,
    offered: |product, _| product.has_flights() && product.has_hotels(),
};

const UNLISTED: [&str; 19] = [
    "nearby_km",
    "departure_dates",
    "max_departure_stops",
    "max_return_stops",
    "departure_airline_codes",
    "return_airline_codes",
    "arrival_time_min",
    "arrival_time_max",
    "return_arrival_time_min",
    "return_arrival_time_max",
    "returns_per_outbound",
    "max_price",
    "max_layover_hours",
    "exclude_layover_airports",
    "infants_in_seat",
    "passengers",
    "exhaustive",
    "verbose",
    "use_fallback",
];
/// A hotel farther than this from the airport is in another place than the flight goes to.
const FARTHEST_HOTEL_KM: f64 = 600.0;

groups! {
    struct Trip {
        flights: RoundTrip,
        hotel: Hotel,
        rooms: Rooms,
    }
}

arguments! {
    struct Hotel {
        /// Where to sleep, if that is not the place in to_airport.
        hotel_destination: Text,
        /// Filters for the hotel. With none, the cheapest room is often in a hostel.
        hotel_filters: Filters,
        /// Highest total for flight and hotel together, in currency.
        max_total: Price,
    }
}

pub async fn answer(context: &Context<'_>, arguments: &Value) -> Result<Reply, Refusal> {
    let Trip { mut flights, hotel, rooms } = read(arguments)?;
    // The best flight could pass the ceiling where the cheapest does not.
    if hotel.max_total.is_some() {
        flights.options.sort_by.get_or_insert(Sort::Price);
    }
    let mut notes = Vec::new();
    let flights = flights.question(context.into(), &mut notes)?;
    if flights.max_searches == Some(1) {
        return Err(Problem::new("max_searches", "1 cannot price both a flight and a hotel. Give at least 2").into());
    }
    let city = |place| match &hotel.hotel_destination {
        Some(name) => within_reach(name, place),
        None => city_to_sleep_in(place),
    };
    let cities = flights.destinations.iter().map(city).try_collect()?;
    let guests = rooms.hold(flights.terms.party.as_guests(), &mut notes)?;
    let hotel = HotelWishes {
        hotel_filters: hotel.hotel_filters.unwrap_or_default(),
        max_total: hotel.max_total,
        hotel_destination: hotel.hotel_destination,
        rooms: rooms.rooms,
    };
    let wallet = context.wallet(flights.max_searches);
    let question = TripQuestion { flights, hotel, cities, guests };
    let answer = trips::search(question, context.today(), &wallet, &context.app.calendars).await?;
    Ok(context.reply(&answer.after(notes)))
}

/// A name that we cannot place, such as a district's, is left to Booking.com.
fn within_reach(name: &str, airport: &Place) -> Result<String, Problem> {
    let near_the_hotel = places::resolve(name).unwrap_or_default();
    let distances = near_the_hotel.iter().filter_map(|near| near.km_to(airport));
    match distances.min_by(f64::total_cmp) {
        Some(km) if km > FARTHEST_HOTEL_KM => {
            let fix = "Add its city or country, or ask for that destination in a call of its own";
            let complaint = format!("{name:?} is about {km:.0} km from {}. {fix}", airport.code);
            Err(Problem::new("hotel_destination", complaint))
        }
        _ => Ok(name.to_owned()),
    }
}

fn city_to_sleep_in(place: &Place) -> Result<String, Problem> {
    if let (Some(first), Some(second)) = (place.where_to_sleep(), &place.shared_with) {
        let complaint =
            format!("{first} and {second} share {}. Ask for a trip to each in a call of its own", place.code);
        return Err(Problem::new("to_airport", complaint));
    }
    place.where_to_sleep().ok_or_else(|| {
        let complaint =
            format!("{} is not in our airport table, so its city is unknown. Give hotel_destination", place.code);
        Problem::new("to_airport", complaint)
    })
}
