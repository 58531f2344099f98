//! `query.dates`: when a question's trips or stays start, and how long they last.

use crate::schedule::{Grid, Length, days_between};
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;

/// With neither `nights` nor `until`, a flight is one-way.
#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct DatesAsked {
    /// The first and last day of departure or check-in.
    #[schemars(with = "String")]
    first: Date,
    #[schemars(with = "String")]
    last: Date,
    /// How many days were asked for, where some between those were not.
    count: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nights: Vec<usize>,
    /// A fixed day of return or checkout.
    #[schemars(with = "Option<String>")]
    until: Option<Date>,
}

impl DatesAsked {
    pub fn of(grid: &Grid) -> Option<Self> {
        Some(Self {
            nights: grid.lengths().iter().filter_map(Length::fixed_nights).collect(),
            until: grid.lengths().iter().find_map(Length::fixed_end),
            ..Self::starting_on(&grid.dates())?
        })
    }

    /// `days` are in order.
    pub fn starting_on(days: &[Date]) -> Option<Self> {
        let (first, last) = (*days.first()?, *days.last()?);
        let has_gaps = days_between(first, last) as usize >= days.len();
        Some(Self { first, last, count: has_gaps.then_some(days.len()), nights: Vec::new(), until: None })
    }
}
