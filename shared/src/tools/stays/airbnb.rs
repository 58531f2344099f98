//! `search_airbnb`.

use super::{
    arguments::{Destination, OneStay, Party},
    single::{self, Listed},
};
use crate::{
    stays::{self, Ranking},
    tools::{
        Definition,
        arguments::{Amount, Bound, Choice, Int, List, OneOf, Problem, Schema, ZeroIsUnset, arguments, read},
        context::Context,
        refusals,
        reply::{Reply, output_schema},
    },
    upstream::{
        Listing,
        stays::{HomeFilters, HomeSearch, RoomType},
    },
};
use serde_json::{Value, json};
use std::sync::LazyLock;

pub static AIRBNB: Definition = Definition {
    name: "search_airbnb",
    title: "Search Airbnb stays",
    description: "Live Airbnb prices in a destination for one stay, from the first page of 20-30 homes. Rows are \
        ranked by the stay's total with fees, not by the nightly rate. Ratings are out of 5, and whether taxes are \
        included is unknown. It needs the caller's own key.",
    input_schema: LazyLock::new(Schema::of::<Asked>),
    output_schema: LazyLock::new(|| output_schema(&[("query", "object")])),
    offered: |product, settings| product.has_hotels() && settings.offers_airbnb,
    answer: |context, arguments| Box::pin(answer(context, arguments)),
};

type Asked = ((Destination, OneStay), (Party, Home));
type Few = ZeroIsUnset<Int<1, 16>>;

arguments! {
    struct Home {
        /// Under 2.
        infants: Few,
        /// Pets coming along.
        pets: Few,
        /// Lowest nightly rate, before fees.
        price_min: Amount,
        /// Highest nightly rate, before fees.
        price_max: Amount,
        /// Fewest bedrooms.
        min_bedrooms: Few,
        /// Fewest beds.
        min_beds: Few,
        /// Fewest bathrooms.
        min_bathrooms: Bound<16>,
        /// Lowest rating, out of 5. It drops unrated homes.
        min_rating: Bound<5>,
        /// Only these kinds of place.
        room_types: List<OneOf<RoomType>, 8>,
        /// Default price_asc, by total.
        sort: OneOf<Ranking>,
    }
}

impl Choice for RoomType {
    const NAMES: &[(&str, Self)] = &[
        ("Entire home/apt", Self::EntireHome),
        ("Private room", Self::PrivateRoom),
        ("Shared room", Self::SharedRoom),
        ("Hotel room", Self::HotelRoom),
    ];
    const ALIASES: &[(&str, Self)] = &[("entire home", Self::EntireHome), ("entire place", Self::EntireHome)];
}

impl Choice for Ranking {
    const NAMES: &[(&str, Self)] =
        &[("price_asc", Self::LowestTotal), ("price_desc", Self::HighestTotal), ("rating_desc", Self::HighestRating)];
    const ALIASES: &[(&str, Self)] = &[("price", Self::LowestTotal), ("rating", Self::HighestRating)];
}

async fn answer(context: &Context<'_>, arguments: &Value) -> Result<Reply, Reply> {
    let (((place, dates), (party, home)), _) = read::<Asked>(arguments)?;
    let (stay, guests) = (dates.stay(context.today())?, party.guests());
    if let Some((least, most)) = home.price_min.zip(home.price_max).filter(|(least, most)| least > most) {
        return Err(Problem::new("price_min", format!("{least} is above price_max ({most}). Swap them")).into());
    }
    let Home {
        infants,
        pets,
        price_min,
        price_max,
        min_bedrooms,
        min_beds,
        min_bathrooms,
        min_rating,
        room_types,
        sort,
    } = home;
    let room_types = room_types.unwrap_or_default();
    let filters = HomeFilters {
        infants,
        pets,
        price_min,
        price_max,
        min_bedrooms,
        min_beds,
        min_bathrooms,
        min_rating,
        room_types,
    };

    let mut run = context.own_run(Listing::Airbnb).ok_or_else(|| refusals::no_key(context, Listing::Airbnb))?;
    let search = HomeSearch { destination: &place.destination, stay, guests, filters: &filters };
    let quote = stays::search_one(&mut run, search, guests.currency).await;
    let report = run.finish().await;

    let mut reply = Reply::default();
    reply.set(
        "query",
        json!({
            "destination": place.destination,
            "destination_matched": quote.page().and_then(|page| page.destination_matched.as_ref()?.get("name")),
            "checkin_date": stay.checkin_date,
            "checkout_date": stay.checkout_date,
            "party": { "adults": guests.adults, "children": guests.children },
            "currency": guests.currency,
            "prices": "totals for the whole stay with fees; taxes unknown",
        }),
    );
    if let Some(applied) = quote.page().and_then(|page| page.applied_filters.as_ref()) {
        reply.set("filters_applied", applied);
    }
    if quote.currency != guests.currency {
        reply.say(format!("Airbnb answered in {}, not {}. Nothing was converted.", quote.currency, guests.currency));
    }
    let listed =
        Listed { ranking: sort.unwrap_or(Ranking::LowestTotal), limit: place.rows(), verbose: party.is_verbose() };
    single::write(
        context,
        reply,
        stay,
        &quote,
        listed,
        &report,
        "Airbnb has no priced home that fits on these dates.".into(),
    )
}
