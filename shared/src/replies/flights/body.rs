//! The keys of a flight reply.

use super::{
    FareRow, FlightsAsked,
    calendar::PriceCalendar,
    groups::{ByPlace, Destination, Lowest, Origin, by_destination, by_month, by_origin},
    summary::FareSummary,
};
use crate::{
    places::Code,
    replies::{
        Occasion,
        coverage::SearchCoverage,
        results::{Results, Row},
        size,
    },
    search::{
        Answer,
        flights::{Choice, FlightQuery, Flights, Method, Offer, State, Why, cheapest, choose, fastest, ranked},
    },
};
use itertools::Itertools;
use jiff::{Timestamp, civil::Date};
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;
use std::collections::{BTreeMap, BTreeSet};

/// Five or six round trips. A month of three lengths to three cities then passes 14 KB only if rows that cannot be spared do.
const CHOICES_BYTES: usize = 7500;

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct FlightsBody {
    query: FlightsAsked,
    #[schemars(with = "String")]
    fetched_at: Timestamp,
    #[serde(flatten)]
    pub results: Results<Row<FareRow>>,
    highlights: Highlights,
    by_destination: ByPlace<Destination>,
    /// With several origins.
    by_origin: Option<ByPlace<Origin>>,
    /// With several months, by "2027-05".
    by_month: Option<BTreeMap<String, Lowest>>,
    search_coverage: FlightCoverage<FlightQuery>,
    /// With several dates.
    price_calendar: Option<PriceCalendar>,
}

/// Of all the fares found, whatever `limit` and `sort_by` are.
#[derive(Serialize, JsonSchema)]
struct Highlights {
    cheapest: Option<FareSummary>,
    fastest: Option<FareSummary>,
    cheapest_nonstop: Option<FareSummary>,
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{Query}Coverage")]
pub struct FlightCoverage<Query> {
    #[serde(flatten)]
    common: SearchCoverage,
    method: Method,
    /// Priced by a calendar, and not searched live.
    estimated_combinations: usize,
    #[schemars(with = "Vec<String>")]
    departure_dates_searched: BTreeSet<Date>,
    destinations_searched: BTreeSet<Code>,
    /// Whole arguments for the same tool, which search what is missing.
    continue_with: Option<Query>,
}

impl FlightsBody {
    pub fn new(answer: &Answer<Flights>, occasion: &Occasion) -> Self {
        let flights = &answer.found;
        let Flights { question, findings, .. } = flights;
        let offers = ranked(findings.offers(), question.sort).collect_vec();
        let choices = without_spare_rows(flights, choose(question, &offers));
        let shown = choices.iter().map(|(offer, _)| *offer).collect_vec();
        let rows = choices.into_iter().map(|(_, row)| row).collect();

        let summary = |offer: Option<Offer>| Some(FareSummary::new(question, offer?, &shown));
        let nonstops = findings.offers().filter(|offer| offer.fare.stops == Some(0));
        let mut body = Self {
            query: FlightsAsked::new(flights),
            fetched_at: occasion.now,
            results: Results::new(rows, offers.len()),
            highlights: Highlights {
                cheapest: summary(cheapest(findings.offers())),
                fastest: summary(fastest(findings.offers())),
                cheapest_nonstop: summary(cheapest(nonstops)),
            },
            by_destination: by_destination(flights, &shown),
            by_origin: by_origin(flights),
            by_month: by_month(flights),
            search_coverage: FlightCoverage::new(answer, flights, flights.continuation.clone(), occasion),
            price_calendar: None,
        };
        if question.grid.dates().len() > 1 {
            body.price_calendar = Some(PriceCalendar::new(flights, size::room_beside(&body)));
        }
        body
    }
}

/// Each choice with its row. Those that only fill the list come while there is room.
fn without_spare_rows<'a>(flights: &Flights, choices: Vec<Choice<'a>>) -> Vec<(Offer<'a>, Row<FareRow>)> {
    let is_spare = |choice: &Choice| matches!(choice.why[..], [Why::OtherDates | Why::RunnerUp]);
    let rows = choices.iter().map(|choice| FareRow::new(flights, choice.offer, choice.why.clone())).collect_vec();

    let mut room = CHOICES_BYTES;
    let mut spare_rows = Vec::new();
    for (choice, row) in choices.iter().zip(&rows) {
        if is_spare(choice) {
            spare_rows.push(row);
        } else {
            room = room.saturating_sub(size::bytes_of(row));
        }
    }
    let mut spares_left = size::keep_within(room, spare_rows).len();

    let mut kept = Vec::new();
    for (choice, row) in choices.iter().zip(rows) {
        if is_spare(choice) {
            if spares_left == 0 {
                continue;
            }
            spares_left -= 1;
        }
        kept.push((choice.offer, row));
    }
    kept
}

impl<Query> FlightCoverage<Query> {
    pub fn new<Found>(
        answer: &Answer<Found>,
        flights: &Flights,
        continue_with: Option<Query>,
        occasion: &Occasion,
    ) -> Self {
        let Flights { question, findings, method, .. } = flights;
        let destination = |cell| question.destinations[question.route(cell).destination].code;
        Self {
            common: SearchCoverage::new(answer, occasion),
            method: *method,
            estimated_combinations: findings.known().filter(|(_, state)| matches!(state, State::Estimated(_))).count(),
            departure_dates_searched: findings.searched_cells().map(|cell| cell.date).collect(),
            destinations_searched: findings.searched_cells().map(destination).collect(),
            continue_with,
        }
    }
}
