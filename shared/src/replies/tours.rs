//! The reply of `search_multi_city`.

use super::{
    Occasion,
    coverage::SearchCoverage,
    flights::{FareRow, FlightsAsked},
    results::Results,
    size,
};
use crate::{
    model::{Amount, Currency},
    places::Code,
    search::{
        Answer, LegState,
        flights::{
            Flights, Method,
            tours::{LegFindings, Tour, Tours},
        },
    },
};
use itertools::Itertools;
use jiff::{Timestamp, civil::Date};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct ToursBody {
    /// `from` and `to` have the legs' places, in the order asked.
    query: FlightsAsked,
    #[schemars(with = "String")]
    fetched_at: Timestamp,
    #[serde(flatten)]
    pub results: Results<TourRow>,
    /// Google's search for the first row's legs and dates on one ticket. We have not priced it.
    through_fare_link: Option<String>,
    /// For there and back: the cheapest ordinary return on the first row's dates.
    return_ticket: Option<FareRow>,
    /// With `return_ticket`. A tie goes to the return, which is one ticket.
    cheaper: Option<Cheaper>,
    /// Where no tour is whole: what was found for each leg.
    legs: Option<Vec<LegRow>>,
    search_coverage: TourCoverage,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Cheaper {
    ReturnTicket,
    SeparateTickets,
}

#[derive(Serialize, JsonSchema)]
pub struct TourRow {
    /// All of the tickets, for the whole party.
    total_price_as_number: Amount,
    currency: Currency,
    /// Between each ticket and the next, from the day of landing.
    nights: Vec<i32>,
    /// In the order flown.
    tickets: Vec<FareRow>,
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
struct LegRow {
    from: Vec<Code>,
    to: Vec<Code>,
    state: LegState,
    cheapest: Option<FareRow>,
    /// Without a live fare: the calendar's lowest price, and its date.
    estimate: Option<Amount>,
    #[schemars(with = "Option<String>")]
    estimate_date: Option<Date>,
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
struct TourCoverage {
    /// A combination is one leg on one date.
    #[serde(flatten)]
    common: SearchCoverage,
    method: Method,
    /// The orders of the stops that were compared.
    orders: usize,
    /// Whole arguments for the same tool, which search the start dates that could still win.
    continue_with: Option<Map<String, Value>>,
}

impl ToursBody {
    pub fn new(answer: &Answer<Tours>, occasion: &Occasion) -> Self {
        let found = &answer.found;
        let tours = found.ranked();
        let return_ticket = found.return_ticket();
        let return_price = return_ticket.and_then(|(_, offer)| offer.fare.price);
        let cheaper = match (return_price, tours.first()) {
            (Some(price), Some(tour)) if price <= tour.price => Some(Cheaper::ReturnTicket),
            (Some(_), Some(_)) => Some(Cheaper::SeparateTickets),
            _ => None,
        };
        let legs = || found.legs().into_iter().map(|leg| LegRow::new(&found.flights, leg)).collect();
        let mut body = Self {
            query: FlightsAsked::of_tour(found),
            fetched_at: occasion.now,
            results: Results::new(Vec::new(), 0),
            through_fare_link: tours.first().map(|tour| found.through_fare_link(tour)),
            return_ticket: return_ticket.map(|(flights, offer)| FareRow::brief(flights, offer)),
            cheaper,
            legs: tours.is_empty().then(legs),
            search_coverage: TourCoverage {
                common: SearchCoverage::new(answer, occasion),
                method: found.flights.method,
                orders: found.wishes.orders.len(),
                continue_with: found.continuation.clone(),
            },
        };
        let has_limit = found.flights.question.rows.limit.is_some();
        let most_bytes = if has_limit { size::MOST_BODY_BYTES } else { size::USUAL_BODY_BYTES };
        let rows = tours.iter().map(|tour| TourRow::new(&found.flights, tour)).collect_vec();
        let room_for_one = rows.first().map_or(0, size::bytes_of) + ",".len();
        let room = most_bytes.saturating_sub(size::bytes_of(&body)).max(room_for_one);
        body.results = Results::new(size::keep_within(room, rows), tours.len());
        body
    }
}

impl TourRow {
    fn new(flights: &Flights, tour: &Tour) -> Self {
        let legs = tour.offers.iter().map(|offer| &offer.fare.outbound);
        let stays = legs.tuple_windows().filter_map(|(one, next)| Some(next.departs?.date() - one.arrives?.date()));
        Self {
            total_price_as_number: tour.price.amount,
            currency: tour.price.currency,
            nights: stays.map(|stay| stay.get_days()).collect(),
            tickets: tour.offers.iter().map(|offer| FareRow::brief(flights, *offer)).collect(),
        }
    }
}

impl LegRow {
    fn new(flights: &Flights, leg: LegFindings) -> Self {
        let (estimate, estimate_date) = leg.lowest_estimate.unzip();
        let cheapest = leg.cheapest.map(|offer| FareRow::brief(flights, offer));
        Self { from: leg.from, to: leg.to, state: leg.state, cheapest, estimate, estimate_date }
    }
}
