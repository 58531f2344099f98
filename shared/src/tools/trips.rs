//! `search_trips`: a flight and a hotel, ranked by their total.

use super::{
    arguments::{Price, Problem, Schema, arguments, groups, read},
    context::Context,
    definition::Definition,
    flights::RoundTrip,
    stays::Filters,
};
use crate::{
    places::Place,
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
        from the night the flight lands. The total covers the whole party in one room. sort_by chooses \
        each date's flight.",
    input_schema: LazyLock::new(Schema::of::<Trip>),
    shape: Shape::Trips,
    offered: |product, _| product.has_flights() && product.has_hotels(),
};

groups! {
    struct Trip {
        flights: RoundTrip,
        hotel: Hotel,
    }
}

arguments! {
    struct Hotel {
        /// Filters for the hotel. With none, the cheapest room is often in a hostel.
        hotel_filters: Filters,
        /// Highest total for flight and hotel together, in currency.
        max_total: Price,
    }
}

pub async fn answer(context: &Context<'_>, arguments: &Value) -> Result<Reply, Refusal> {
    let Trip { mut flights, hotel } = read(arguments)?;
    // The best flight could pass the ceiling where the cheapest does not.
    if hotel.max_total.is_some() {
        flights.options.sort_by.get_or_insert(Sort::Price);
    }
    let mut notes = Vec::new();
    let flights = flights.question(context, &mut notes)?;
    if flights.max_searches == Some(1) {
        return Err(Problem::new("max_searches", "1 cannot price both a flight and a hotel. Give at least 2").into());
    }
    let cities = flights.destinations.iter().map(city_to_sleep_in).try_collect()?;
    let hotel_filters = hotel.hotel_filters.into_iter().flatten().unique().collect();
    let wallet = context.wallet(flights.max_searches);
    let question = TripQuestion { flights, hotel: HotelWishes { hotel_filters, max_total: hotel.max_total }, cities };
    let answer = trips::search(question, context.today(), &wallet, &context.app.calendars).await?;
    Ok(context.reply(&answer.after(notes)))
}

fn city_to_sleep_in(place: &Place) -> Result<String, Problem> {
    if let (Some(first), Some(second)) = (place.where_to_sleep(), &place.shared_with) {
        let complaint =
            format!("{first} and {second} share {}. Ask for a trip to each in a call of its own", place.code);
        return Err(Problem::new("to_airport", complaint));
    }
    place.where_to_sleep().ok_or_else(|| {
        let complaint =
            format!("{} is not in our airport table, so its city is unknown. Give the city's name", place.code);
        Problem::new("to_airport", complaint)
    })
}
