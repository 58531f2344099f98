//! `search_hotels` and `find_hotel_by_name`.

use super::{
    arguments::{Destination, Filters, ManyStays, Party, SeenFrom},
    range::{Range, stay_of},
    single::{self, Listed},
};
use crate::{
    fanout::Budget,
    stays::{self, Quote, Ranking, Reason},
    text::excerpt,
    tools::{
        Definition,
        arguments::{Amount, Choice, Flag, Given, OneOf, Required, Schema, Text, arguments, read},
        context::{Context, Demand},
        reply::{Reply, Status, output_schema},
    },
    upstream::{
        Listing,
        stays::{HotelOrder, HotelSearch, Target},
    },
};
use itertools::Itertools;
use serde_json::{Value, json};
use std::sync::LazyLock;

pub static HOTELS: Definition = Definition {
    name: "search_hotels",
    title: "Search hotels",
    description: "Live Booking.com prices in a destination, for one stay or for many check-in dates and lengths in \
        one call. Prices are totals for the whole stay in one room, taxes included, with booking links. For \
        several stays the reply has each one's lowest and median total, and the hotels of the cheapest stay.",
    input_schema: LazyLock::new(Schema::of::<((Destination, Wishes), Common)>),
    output_schema: LazyLock::new(hotels_schema),
    offered: |product, _| product.has_hotels(),
    answer: |context, arguments| Box::pin(search_hotels(context, arguments)),
};

pub static BY_NAME: Definition = Definition {
    name: "find_hotel_by_name",
    title: "Find one hotel by name",
    description: "The live Booking.com price of one named hotel, for one stay or for many check-in dates and \
        lengths in one call. matched_name is the hotel that was priced, since a chain's name can match another \
        city. availability tells a sold-out hotel from a name that matched nothing.",
    input_schema: LazyLock::new(Schema::of::<(Named, Common)>),
    output_schema: LazyLock::new(hotels_schema),
    offered: |product, _| product.has_hotels(),
    answer: |context, arguments| Box::pin(find_by_name(context, arguments)),
};

type Common = (ManyStays, (Party, SeenFrom));

arguments! {
    struct Wishes {
        /// Only hotels that match all of these.
        filters: Filters,
        /// Highest price a night, in currency.
        budget_per_night: Amount,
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

fn hotels_schema() -> Value {
    output_schema(&[("query", "object"), ("stays", "array"), ("search_coverage", "object")])
}

async fn search_hotels(context: &Context<'_>, arguments: &Value) -> Result<Reply, Reply> {
    let (((place, wishes), common), given) = read::<((Destination, Wishes), Common)>(arguments)?;
    let target = |is_single| Target::Destination {
        name: place.destination.clone(),
        filters: wishes.filters.iter().flatten().copied().unique().collect(),
        budget_per_night: wishes.budget_per_night,
        order: wishes.sort_by.unwrap_or(if is_single { HotelOrder::Best } else { HotelOrder::Price }),
    };
    answer(context, common, &given, place.rows(), target).await
}

async fn find_by_name(context: &Context<'_>, arguments: &Value) -> Result<Reply, Reply> {
    let ((named, common), given) = read::<(Named, Common)>(arguments)?;
    let free_cancellation = named.free_cancellation.unwrap_or_default();
    answer(context, common, &given, 1, |_| Target::Hotel {
        name: named.hotel_name,
        area: named.area,
        free_cancellation,
    })
    .await
}

async fn answer(
    context: &Context<'_>,
    common: Common,
    given: &Given,
    limit: usize,
    target: impl FnOnce(bool) -> Target,
) -> Result<Reply, Reply> {
    let (when, (party, SeenFrom { price_as_seen_from: seen_from })) = common;
    let mut notes = Vec::new();
    let (grid, is_single) = when.grid(context.today(), &mut notes)?;
    let (target, guests) = (target(is_single), party.guests());

    let max_searches = if is_single { Some(Budget::ONE_AND_A_RETRY) } else { when.max_searches };
    let demand = Demand { calendars: 0, cells: grid.size(), max_searches };
    let mut run = context.run(Listing::Booking, demand).await?;
    let cells = grid.sample(run.room_for(grid.size()).max(is_single.into()), |_| true);
    let searches =
        cells.iter().map(|cell| HotelSearch { target: &target, stay: stay_of(&grid, *cell), guests, seen_from });
    let quotes = stays::search(&mut run, searches, guests.currency).await;
    let report = run.finish().await;

    let mut reply = Reply::with_notes(notes);
    let (mut query, ranking, nothing) = match &target {
        Target::Destination { name, filters, budget_per_night, order } => {
            let query = json!({ "destination": name, "sort_by": order, "filters": filters, "budget_per_night": budget_per_night });
            (
                query,
                (*order).into(),
                describe_destination(&mut reply, filters, budget_per_night.is_some(), *order, &quotes),
            )
        }
        Target::Hotel { name, area, .. } => {
            (json!({ "hotel_name": name, "area": area }), Ranking::AsListed, describe_match(&mut reply, &quotes))
        }
    };
    query["party"] = json!({ "adults": guests.adults, "children": guests.children, "rooms": 1 });
    query["currency"] = json!(guests.currency);
    query["prices"] = "totals for the whole stay, taxes included".into();
    if let Some(country) = seen_from {
        query["price_as_seen_from"] = country.into();
    }
    let listed = Listed { ranking, limit, verbose: party.is_verbose() };
    if let ([cell], [quote], true) = (&cells[..], &quotes[..], is_single) {
        let stay = stay_of(&grid, *cell);
        (query["checkin_date"], query["checkout_date"]) = (json!(stay.checkin_date), json!(stay.checkout_date));
        reply.set("query", query);
        let mut reply = single::write(context, reply, stay, quote, listed, &report, nothing)?;
        // One priced stay keeps the shape that it has always had, which has no status.
        reply.status = reply.status.filter(|status| *status != Status::Ok);
        return Ok(reply);
    }
    reply.set("query", query);
    let by_name = matches!(target, Target::Hotel { .. });
    Range { grid: &grid, quotes: cells.into_iter().zip(quotes).collect(), listed, by_name, given }
        .write(context, reply, &report, nothing)
}

/// Writes what to know of the rows, and returns what to say if no price was found.
fn describe_destination(
    reply: &mut Reply,
    filters: &[&str],
    has_budget: bool,
    order: HotelOrder,
    quotes: &[Quote],
) -> String {
    let applied = quotes.iter().find_map(|quote| quote.page()?.applied_filters.as_ref()?.as_array());
    if let Some(applied) = applied.filter(|_| !filters.is_empty()) {
        reply.set("applied_filters", applied);
        let ignored = filters.iter().filter(|filter| !applied.iter().any(|other| other == **filter)).join(", ");
        if !ignored.is_empty() {
            reply.admit(format!("Booking.com did not apply {ignored}, so the rows may not match it."));
        }
    }
    if order != HotelOrder::Price && quotes.iter().any(|quote| quote.reason() == Reason::Ok) {
        reply.say("The cheapest row here is not the destination's cheapest hotel; sort_by price finds that.");
    }
    let nothing = match quotes.iter().any(|quote| quote.reason() == Reason::NoPrice) {
        true => "Booking.com listed properties, but none with a price.",
        false if filters.is_empty() && !has_budget => {
            "Booking.com has no rooms for this destination on the dates searched."
        }
        false => "Booking.com has no rooms that fit the filters and budget on the dates searched.",
    };
    nothing.into()
}

/// Writes which hotel was matched, and returns what to say if no price was found.
fn describe_match(reply: &mut Reply, quotes: &[Quote]) -> String {
    let name = |row: serde_json::Map<String, Value>| {
        Some(excerpt(["matched_name", "name"].iter().find_map(|key| row.get(*key)?.as_str())?, 200))
    };
    let names = quotes.iter().flat_map(Quote::properties).filter_map(|hotel| name(hotel.row())).unique().collect_vec();
    let best = [Reason::Ok, Reason::NoPrice, Reason::NoAvailability]
        .into_iter()
        .find(|reason| quotes.iter().any(|quote| quote.reason() == *reason));
    reply.set("matched_name", names.first());
    reply.set("availability", best.and_then(availability));
    if names.len() > 1 {
        reply.say(format!(
            "The name matched different hotels on different dates: {}. area narrows it.",
            names.iter().take(5).join("; ")
        ));
    }
    match names.first() {
        Some(name) => format!("{name} is sold out on the dates searched."),
        None => "No hotel on Booking.com matched this name. Its full name, or area, may find it.".into(),
    }
}

/// A by-name stay's reason, in the traveller's terms.
pub(super) fn availability(reason: Reason) -> Option<&'static str> {
    match reason {
        Reason::Ok => Some("available"),
        Reason::NoPrice => Some("sold_out"),
        Reason::NoAvailability => Some("not_found"),
        Reason::SearchFailed | Reason::NotSearched => None,
    }
}
