//! `compare_hotel_rates`: one stay, priced on each source that the caller has a key for.

use super::arguments::{Destination, Filters, OneStay, Party, SeenFrom};
use crate::{
    replies::{Reply, Shape},
    search::{
        Refusal,
        stays::{ComparisonQuestion, compare},
    },
    tools::{
        arguments::{Choice, List, OneOf, Problem, Schema, arguments, groups, read},
        context::Context,
        definition::{Definition, Effect},
    },
    upstream::Listing,
};
use itertools::Itertools;
use serde_json::Value;
use std::sync::LazyLock;

pub static COMPARE: Definition = Definition {
    name: "compare_hotel_rates",
    title: "Compare Booking.com and Airbnb",
    description: "Prices one stay on Booking.com and Airbnb at once, with the lowest and median total of each \
        source's first page. A source with no key is listed in providers_skipped, and a failed one as degraded. \
        caveats has what differs between the sources. limit is per source. It needs the caller's own key.",
    input_schema: LazyLock::new(Schema::of::<Asked>),
    shape: Shape::Comparison,
    effect: Effect::Searches,
    offered: |product, settings| product.has_hotels() && settings.offers_compare,
};

groups! {
    struct Asked {
        place: Destination,
        dates: OneStay,
        party: Party,
        sources: Sources,
        seen_from: SeenFrom,
    }
}

arguments! {
    struct Sources {
        /// Default both.
        providers: List<OneOf<Listing>, 8>,
        /// Applied to Booking.com only.
        filters: Filters,
    }
}

impl Choice for Listing {
    const NAMES: &[(&str, Self)] = &[("booking", Self::Booking), ("airbnb", Self::Airbnb)];
    const ALIASES: &[(&str, Self)] = &[("booking.com", Self::Booking)];
}

pub async fn answer(context: &Context<'_>, arguments: &Value) -> Result<Reply, Refusal> {
    let Asked { place, dates, party, sources, seen_from } = read(arguments)?;
    let listings = sources.providers.unwrap_or(vec![Listing::Booking, Listing::Airbnb]);
    let question = ComparisonQuestion {
        destination: place.destination,
        stay: dates.stay(context.today())?,
        guests: party.guests()?,
        currency: party.currency.unwrap_or_default(),
        sources: listings.into_iter().unique().collect(),
        filters: sources.filters.unwrap_or_default(),
        seen_from: seen_from.price_as_seen_from,
        rows: party.rows(place.limit),
    };
    if !question.sources.contains(&Listing::Booking)
        && let Some(name) = question.booking_only_arguments().first()
    {
        return Err(Problem::new(name, "applies to Booking.com only. Remove it, or add booking to providers").into());
    }
    Ok(context.reply(&compare(question, &context.wallet(None)).await))
}
