//! Refuses bags and fare brands, which the upstream cannot price, with a link to where they can be seen.

use super::arguments::Extras;
use crate::{search::flights::Question, tools::arguments::Problem, upstream::flights::LinkFilters};

pub fn check(extras: &Extras, question: &Question) -> Result<(), Problem> {
    let filters = LinkFilters {
        carry_on_bags: extras.carry_on_bags.unwrap_or(0),
        checked_bags: extras.checked_bags.unwrap_or(0),
        no_basic_economy: extras.exclude_basic_economy.unwrap_or(false),
    };
    let no_bags = "our fares do not say which bags they include";
    let no_brands = "our fares do not say which brand they are";
    let (argument, given, reason) = if filters.checked_bags > 0 {
        ("checked_bags", filters.checked_bags.to_string(), no_bags)
    } else if filters.carry_on_bags > 0 {
        ("carry_on_bags", filters.carry_on_bags.to_string(), no_bags)
    } else if filters.no_basic_economy {
        ("exclude_basic_economy", "true".into(), no_brands)
    } else if let Some(brand) = &extras.fare_brand {
        ("fare_brand", format!("{brand:?}"), no_brands)
    } else {
        return Ok(());
    };

    let offer = if argument == "fare_brand" {
        "lists a flight's brands once it is chosen"
    } else {
        "has a filter for it on some routes, which is set in this link"
    };
    let elsewhere = match question.grid.cells().next().map(|cell| question.link_to(cell, filters)) {
        Some(link) => format!(" Google Flights {offer} (first route and date): {link}"),
        None => String::new(),
    };
    let complaint =
        format!("{given} cannot be priced: {reason}.{elsewhere} To search here instead, remove the argument");
    Err(Problem::new(argument, complaint))
}
