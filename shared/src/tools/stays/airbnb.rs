//! `search_airbnb`.

use super::arguments::{Destination, OneStay, Party};
use crate::{
    replies::{Reply, Shape},
    search::{
        Refusal,
        stays::{HomeQuestion, Ranking, search_homes},
    },
    tools::{
        arguments::{Bound, Choice, Int, List, OneOf, Price, Problem, Schema, arguments, groups, read},
        context::Context,
        definition::{Definition, Effect},
    },
    upstream::stays::{HomeFilters, RoomType},
};
use serde_json::Value;
use std::sync::LazyLock;

pub static AIRBNB: Definition = Definition {
    name: "search_airbnb",
    title: "Search Airbnb stays",
    description: "Live Airbnb prices in a destination for one stay, from the first page of 20-30 homes. Rows are \
        ranked by the stay's total with fees, not by the nightly rate. Ratings are out of 5, and whether taxes are \
        included is unknown. It needs the caller's own key.",
    input_schema: LazyLock::new(Schema::of::<Asked>),
    shape: Shape::Homes,
    effect: Effect::Searches,
    offered: |product, settings| product.has_hotels() && settings.offers_airbnb,
};

groups! {
    struct Asked {
        place: Destination,
        dates: OneStay,
        party: Party,
        home: Home,
    }
}

type Few = Int<1, 16>;

arguments! {
    struct Home {
        /// Under 2.
        infants: Few,
        /// Pets coming along.
        pets: Few,
        /// Lowest nightly rate, before fees and discounts.
        price_min: Price,
        /// Highest nightly rate, before fees and discounts.
        price_max: Price,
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
    const ALIASES: &[(&str, Self)] =
        &[("price", Self::LowestTotal), ("cheapest", Self::LowestTotal), ("rating", Self::HighestRating)];
}

pub async fn answer(context: &Context<'_>, arguments: &Value) -> Result<Reply, Refusal> {
    let Asked { place, dates, party, home } = read(arguments)?;
    let question = HomeQuestion {
        destination: place.destination,
        stay: dates.stay(context.today())?,
        guests: party.guests()?,
        currency: party.currency.unwrap_or_default(),
        ranking: home.sort.unwrap_or(Ranking::LowestTotal),
        filters: home.filters()?,
        rows: party.rows(place.limit),
    };
    Ok(context.reply(&search_homes(question, &context.wallet(None)).await?))
}

impl Home {
    fn filters(self) -> Result<HomeFilters, Problem> {
        if let (Some(least), Some(most)) = (self.price_min, self.price_max)
            && least > most
        {
            return Err(Problem::new("price_min", format!("{least} is above price_max ({most}). Swap them")));
        }
        Ok(HomeFilters {
            infants: self.infants,
            pets: self.pets,
            price_min: self.price_min,
            price_max: self.price_max,
            min_bedrooms: self.min_bedrooms,
            min_beds: self.min_beds,
            min_bathrooms: self.min_bathrooms,
            min_rating: self.min_rating,
            room_types: self.room_types.unwrap_or_default(),
        })
    }
}
