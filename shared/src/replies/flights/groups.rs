//! The findings by destination, origin and month, so that every paid search shows somewhere.

use super::summary::FareSummary;
use crate::{
    model::Amount,
    places::Code,
    schedule::Cell,
    search::flights::{Flights, Offer, State, cheapest},
};
use indexmap::IndexMap;
use itertools::Itertools;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;
use std::{
    collections::{BTreeMap, HashMap},
    hash::Hash,
};

/// By airport or city code, in the order asked.
pub type ByPlace<T> = IndexMap<Code, T>;

#[derive(Serialize, JsonSchema)]
pub struct Destination {
    /// Whether any of its dates was searched live.
    searched: bool,
    reason: DestinationState,
    /// Its cheapest live fare.
    cheapest: Option<FareSummary>,
    /// Its lowest estimate, among the dates that were not searched live.
    estimate: Option<Lowest>,
    /// With `filtered_out`, the lowest fare that was seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    lowest_filtered_out: Option<Amount>,
}

#[derive(PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum DestinationState {
    Ok,
    SearchFailed,
    /// It has fares, and none of them can pass the filters.
    FilteredOut,
    EstimateOnly,
    NoFlights,
    /// Also where only some of its dates were searched, and had nothing.
    NotSearched,
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct Origin {
    #[serde(flatten)]
    lowest: Lowest,
    /// For an airport that `nearby_km` added.
    distance_km: Option<u32>,
}

/// The lowest price of a group of dates. With none, `price` is null and the other keys are absent.
#[skip_serializing_none]
#[derive(Default, Serialize, JsonSchema)]
pub struct Lowest {
    #[serialize_always]
    price: Option<Amount>,
    kind: Option<PriceKind>,
    /// "TLV-ROM".
    route: Option<String>,
    #[schemars(with = "Option<String>")]
    departure_date: Option<Date>,
    nights: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PriceKind {
    Live,
    Estimate,
    /// A live fare that did not pass the filters, where none did.
    FilteredOut,
}

type Known = Vec<(Cell, State)>;

/// `shown` are the rows of `results`.
pub fn by_destination(flights: &Flights, shown: &[Offer]) -> ByPlace<Destination> {
    let Flights { question, findings, .. } = flights;
    let destination_of = |cell| question.route(cell).destination;
    let mut known = known_by(flights, destination_of);
    let mut offers = findings.offers().into_group_map_by(|offer| destination_of(offer.cell));
    let mut destinations = ByPlace::new();
    for (index, place) in question.destinations.iter().enumerate() {
        let known = known.remove(&index).unwrap_or_default();
        let offers = offers.remove(&index).unwrap_or_default();
        let estimates = known.iter().copied().filter(|(_, state)| matches!(state, State::Estimated(_)));
        let reason = DestinationState::of(&known, question.cells_to(index), flights.is_settled(index));
        let filtered_out = known.iter().filter_map(|(_, state)| match state {
            State::FilteredOut(lowest) if reason == DestinationState::FilteredOut => Some(*lowest),
            _ => None,
        });
        let destination = Destination {
            lowest_filtered_out: filtered_out.min(),
            searched: known.iter().any(|(cell, _)| findings.was_searched(*cell)),
            reason,
            cheapest: cheapest(offers.into_iter()).map(|offer| FareSummary::new(question, offer, shown)),
            estimate: Lowest::among(flights, estimates),
        };
        destinations.insert(place.code, destination);
    }
    destinations
}

pub fn by_origin(flights: &Flights) -> Option<ByPlace<Origin>> {
    let question = &flights.question;
    if question.origins.len() < 2 {
        return None;
    }
    let mut known = known_by(flights, |cell| question.route(cell).origin);
    let mut origins = ByPlace::new();
    for (index, place) in question.origins.iter().enumerate() {
        let lowest = Lowest::among(flights, known.remove(&index).unwrap_or_default()).unwrap_or_default();
        origins.insert(place.code, Origin { lowest, distance_km: place.distance_km });
    }
    Some(origins)
}

pub fn by_month(flights: &Flights) -> Option<BTreeMap<String, Lowest>> {
    let months = flights.question.grid.dates().into_iter().map(Date::first_of_month).dedup().collect_vec();
    if months.len() < 2 {
        return None;
    }
    let mut known = known_by(flights, |cell| cell.date.first_of_month());
    let mut lowest_of = BTreeMap::new();
    for month in months {
        let lowest = Lowest::among(flights, known.remove(&month).unwrap_or_default());
        lowest_of.insert(month.strftime("%Y-%m").to_string(), lowest.unwrap_or_default());
    }
    Some(lowest_of)
}

fn known_by<Group: Hash + Eq>(flights: &Flights, group: impl Fn(Cell) -> Group) -> HashMap<Group, Known> {
    flights.findings.known().into_group_map_by(|(cell, _)| group(*cell))
}

impl DestinationState {
    fn of(known: &Known, cells_asked: usize, is_settled: bool) -> Self {
        let any = |wanted: fn(&State) -> bool| known.iter().any(|(_, state)| wanted(state));
        if any(|state| matches!(state, State::Live(_))) {
            Self::Ok
        } else if any(|state| *state == State::Failed) {
            Self::SearchFailed
        } else if is_settled && any(|state| matches!(state, State::FilteredOut(_))) {
            Self::FilteredOut
        } else if any(|state| matches!(state, State::Estimated(_))) {
            Self::EstimateOnly
        } else if !known.is_empty() && known.len() == cells_asked {
            Self::NoFlights
        } else {
            Self::NotSearched
        }
    }
}

impl Lowest {
    /// A live fare wins a tie with an estimate.
    fn among(flights: &Flights, cells: impl IntoIterator<Item = (Cell, State)>) -> Option<Self> {
        let cells: Known = cells.into_iter().collect();
        let has_fares = cells.iter().any(|(_, state)| matches!(state, State::Live(_)));
        let priced = cells.into_iter().filter_map(|(cell, state)| match state {
            State::Live(price) => Some((price?, PriceKind::Live, cell.date, cell)),
            State::Estimated(price) => Some((price, PriceKind::Estimate, cell.date, cell)),
            State::FilteredOut(price) if !has_fares => Some((price, PriceKind::FilteredOut, cell.date, cell)),
            _ => None,
        });
        let (price, kind, _, cell) = priced.min()?;
        Some(Self::new(flights, cell, price, kind))
    }

    pub fn new(flights: &Flights, cell: Cell, price: Amount, kind: PriceKind) -> Self {
        Self {
            price: Some(price),
            kind: Some(kind),
            route: Some(flights.question.route(cell).name.clone()),
            departure_date: Some(cell.date),
            nights: flights.question.grid.nights(cell),
        }
    }
}
