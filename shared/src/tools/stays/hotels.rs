//! `search_hotels` and `find_hotel_by_name`.

use super::arguments::{Destination, Filters, ManyStays, Party, Rooms, SeenFrom};
use crate::{
    fanout::Budget,
    replies::{Reply, Shape},
    search::{
        Refusal,
        stays::{self, HotelQuestion},
    },
    tools::{
        arguments::{Choice, Flag, OneOf, Price, Required, Schema, Text, arguments, groups, read},
        context::Context,
        definition::{Definition, Effect},
    },
    upstream::stays::{HotelOrder, Target},
};
use serde_json::Value;
use std::sync::LazyLock;

pub static HOTELS: Definition = Definition {
    name: "search_hotels",
    title: "Search hotels",
    description: "Live Booking.com prices in a destination, for one stay or for many check-in dates and lengths in \
        one call. Prices are totals for the whole stay in one room, taxes included, with booking links. For \
        several stays the reply has each one's lowest and median total, and the hotels of the cheapest stay.",
    input_schema: LazyLock::new(Schema::of::<InDestination>),
    shape: Shape::Hotels,
    effect: Effect::Searches,
    offered: |product, _| product.has_hotels(),
};

pub static BY_NAME: Definition = Definition {
    name: "find_hotel_by_name",
    title: "Find one hotel by name",
    description: "The live Booking.com price of one named hotel, for one stay or for many check-in dates and \
        lengths in one call. matched_name is the hotel that was priced, since a chain's name can match another \
        city. availability tells a sold-out hotel from a name that matched nothing.",
    input_schema: LazyLock::new(Schema::of::<ByName>),
    shape: Shape::Hotels,
    effect: Effect::Searches,
    offered: |product, _| product.has_hotels(),
};

groups! {
    struct InDestination {
        place: Destination,
        wishes: Wishes,
        common: Common,
    }
}

groups! {
    struct ByName {
        hotel: Named,
        common: Common,
    }
}

groups! {
    struct Common {
        when: ManyStays,
        party: Party,
        rooms: Rooms,
        seen_from: SeenFrom,
    }
}

arguments! {
    struct Wishes {
        /// Only hotels that match all of these.
        filters: Filters,
        /// Highest price for a room a night, in currency.
        budget_per_night: Price,
        /// best is Booking.com's popularity order, and the default for one stay. Several stays default to price.
        sort_by: OneOf<HotelOrder>,
    }
}

arguments! {
    struct Named {
        /// The hotel's name.
        hotel_name: Required<Text>,
        /// Its city or district, which tells a chain's hotels apart.
        area: Text,
        /// Only rates that can be cancelled for free.
        free_cancellation: Flag,
    }
}

impl Choice for HotelOrder {
    const NAMES: &[(&str, Self)] = &[("best", Self::Best), ("price", Self::Price), ("rating", Self::Rating)];
    const ALIASES: &[(&str, Self)] = &[
        ("popularity", Self::Best),
        ("cheapest", Self::Price),
        ("price_asc", Self::Price),
        ("rating_desc", Self::Rating),
    ];
}

pub async fn search_hotels(context: &Context<'_>, arguments: &Value) -> Result<Reply, Refusal> {
    let InDestination { place, wishes, common } = read(arguments)?;
    let target = |is_single| Target::Destination {
        name: place.destination,
        filters: wishes.filters.unwrap_or_default(),
        budget_per_night: wishes.budget_per_night,
        order: wishes.sort_by.unwrap_or(if is_single { HotelOrder::Best } else { HotelOrder::Price }),
    };
    answer(context, common, place.limit, target).await
}

pub async fn find_by_name(context: &Context<'_>, arguments: &Value) -> Result<Reply, Refusal> {
    let ByName { hotel, common } = read(arguments)?;
    let free_cancellation = hotel.free_cancellation.unwrap_or_default();
    let target = |_| Target::Hotel { name: hotel.hotel_name, area: hotel.area, free_cancellation };
    answer(context, common, None, target).await
}

/// `target` is told whether the question is about one stay.
async fn answer(
    context: &Context<'_>,
    Common { when, party, rooms, seen_from }: Common,
    limit: Option<usize>,
    target: impl FnOnce(bool) -> Target,
) -> Result<Reply, Refusal> {
    let mut notes = Vec::new();
    let (grid, is_single) = when.grid(context.today(), &mut notes)?;
    let question = HotelQuestion {
        target: target(is_single),
        grid,
        is_single,
        guests: rooms.hold(party.guests()?, &mut notes)?,
        currency: party.currency.unwrap_or_default(),
        seen_from: seen_from.price_as_seen_from,
        max_searches: when.max_searches,
        rows: party.rows(limit),
    };
    let wallet = context.wallet(if is_single { Some(Budget::ONE_AND_A_RETRY) } else { when.max_searches });
    Ok(context.reply(&stays::search_hotels(question, &wallet).await?.after(notes)))
}
