//! `query`: a flight question as it was understood.

use crate::{
    model::{Cabin, Currency, Party},
    places::{Code, Place},
    replies::dates::DatesAsked,
    search::flights::{FlightFilters, Flights, Sort, tours::Tours},
};
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;
use std::collections::BTreeSet;

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct FlightsAsked {
    from: Vec<PlaceAsked>,
    /// Absent where the destinations are the question.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    to: Vec<PlaceAsked>,
    /// For a tour, those of its first leg.
    dates: Option<DatesAsked>,
    party: Party,
    cabin: Cabin,
    currency: Currency,
    sort_by: Sort,
    /// What the prices include.
    prices: &'static str,
    filters: Option<FlightFilters>,
    /// A city's airports that no live search took in.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    airports_left_out: BTreeSet<Code>,
}

#[derive(Serialize, JsonSchema)]
struct PlaceAsked {
    code: Code,
    /// Null for a code that our table lacks.
    name: Option<String>,
    /// For a city.
    #[serde(skip_serializing_if = "Option::is_none")]
    airports: Option<Vec<Code>>,
    /// How to ask for this place again, where `code` alone would mean something else.
    #[serde(skip_serializing_if = "Option::is_none")]
    argument: Option<String>,
}

impl FlightsAsked {
    pub fn new(flights: &Flights) -> Self {
        let question = &flights.question;
        let filters = question.filters();
        Self {
            from: question.origins.iter().map(PlaceAsked::new).collect(),
            to: question.destinations.iter().map(PlaceAsked::new).collect(),
            dates: DatesAsked::of(&question.grid),
            party: question.terms.party,
            cabin: question.terms.cabin,
            currency: question.terms.currency,
            sort_by: question.sort,
            prices: "totals for the whole party; bags unknown",
            filters: (filters != FlightFilters::default()).then_some(filters),
            airports_left_out: flights.airports_left_out(),
        }
    }

    pub fn without_destinations(flights: &Flights) -> Self {
        Self { to: Vec::new(), airports_left_out: BTreeSet::new(), ..Self::new(flights) }
    }

    pub fn of_tour(tours: &Tours) -> Self {
        Self { dates: DatesAsked::starting_on(tours.wishes.start_dates()), ..Self::new(&tours.flights) }
    }
}

impl PlaceAsked {
    fn new(place: &Place) -> Self {
        Self {
            code: place.code,
            name: place.name(),
            airports: place.is_city().then(|| place.airports.clone()),
            argument: Some(place.argument()).filter(|argument| argument != place.code.as_str()),
        }
    }
}
