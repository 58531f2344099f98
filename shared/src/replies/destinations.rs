//! The reply of `find_destinations`.

use super::{
    Occasion,
    coverage::SearchCoverage,
    flights::{FareRow, FlightsAsked},
    results::Results,
    size,
};
use crate::{
    model::{Amount, Currency},
    places::{Climate, Code, Place},
    schedule::{Cell, Series},
    search::{
        Answer,
        flights::{
            Method, Question,
            destinations::{Destinations, Expected, PriceKind, Total},
        },
    },
    upstream::flights::LinkFilters,
};
use itertools::Itertools;
use jiff::{Timestamp, civil::Date};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;

/// With the rest of a reply, these stay under 14 KB and under the most for any reply.
const USUAL_BYTES_OF_ROWS: usize = 10_500;
const MOST_BYTES_OF_ROWS: usize = 36_000;
/// However many rows there are, the nearest misses are worth this much.
const LEAST_BYTES_FOR_ESTIMATES: usize = 1300;
/// A link takes the room of one more estimate.
const ESTIMATES_WITH_LINKS: usize = 3;

#[derive(Serialize, JsonSchema)]
pub struct DestinationsBody {
    query: DestinationsAsked,
    #[schemars(with = "String")]
    fetched_at: Timestamp,
    #[serde(flatten)]
    pub results: Results<DestinationRow>,
    /// The other destinations that were priced, cheapest first, for as many as fit.
    estimates: Vec<OtherDestination>,
    search_coverage: DestinationCoverage,
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
struct DestinationsAsked {
    #[serde(flatten)]
    flights: FlightsAsked,
    /// With `meet_from`: how many parties fly, each from its own origin.
    parties: Option<usize>,
    /// With `meet_from`: each party's origin, as an argument.
    origins: Option<Vec<String>>,
    /// What `destinations` was taken to mean.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    among: Vec<String>,
    min_temperature_c: Option<f64>,
    /// What `exclude_destinations` was taken to mean.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    excluded: Vec<String>,
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct DestinationRow {
    destination: NamedPlace,
    /// For every party together.
    total_price_as_number: Amount,
    currency: Currency,
    #[schemars(with = "String")]
    departure_date: Date,
    #[schemars(with = "Option<String>")]
    return_date: Option<Date>,
    nights: Option<usize>,
    /// The mean of day and night in the month of departure, where it is known.
    temperature_c: Option<f64>,
    /// One for each party that has to fly.
    flights: Vec<FareRow>,
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
struct NamedPlace {
    code: Code,
    /// Absent for a code that our table lacks.
    name: Option<&'static str>,
    country: Option<&'static str>,
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
struct OtherDestination {
    code: Code,
    name: Option<&'static str>,
    price: Amount,
    kind: PriceKind,
    /// The dates are absent where the question has only one choice of them.
    #[schemars(with = "Option<String>")]
    departure_date: Option<Date>,
    #[schemars(with = "Option<String>")]
    return_date: Option<Date>,
    /// How to ask for this place, where `code` alone would mean something else.
    argument: Option<String>,
    /// For the first few, from one origin: Google's search for those dates.
    link: Option<String>,
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
struct DestinationCoverage {
    #[serde(flatten)]
    common: SearchCoverage,
    method: Method,
    /// The destinations that were worth pricing, less those of earlier calls.
    candidates: usize,
    /// With a live fare, an estimate, or a floor that rules them out.
    candidates_priced: usize,
    /// Whole arguments for the same tool, which go on to the next candidates.
    continue_with: Option<Map<String, Value>>,
}

impl DestinationsBody {
    pub fn new(answer: &Answer<Destinations>, occasion: &Occasion) -> Self {
        let found = &answer.found;
        let question = &found.flights.question;
        let most_bytes = if question.rows.limit.is_some() { MOST_BYTES_OF_ROWS } else { USUAL_BYTES_OF_ROWS };
        let totals = found.rows();
        let mut rows: Vec<_> = totals.iter().filter_map(|total| DestinationRow::new(found, total)).collect();
        rows.truncate(size::keep_within(most_bytes, &rows).len().max(1));
        let others = found.others(&totals[..rows.len()]);
        let live = rows.len() + others.iter().filter(|other| other.kind == PriceKind::Live).count();
        let is_meeting = found.wishes.travellers > 1;
        let mut body = Self {
            query: DestinationsAsked {
                flights: FlightsAsked::without_destinations(&found.flights),
                parties: is_meeting.then_some(found.wishes.travellers),
                origins: is_meeting.then(|| found.wishes.origins_as_arguments(question)),
                among: found.wishes.among.clone(),
                min_temperature_c: found.wishes.min_temperature_c,
                excluded: found.wishes.excluded.clone(),
            },
            fetched_at: occasion.now,
            results: Results::new(rows, live),
            estimates: Vec::new(),
            search_coverage: DestinationCoverage {
                common: SearchCoverage::new(answer, occasion),
                method: found.flights.method,
                candidates: found.candidates(),
                candidates_priced: found.candidates_priced(),
                continue_with: found.continuation.clone(),
            },
        };
        let room = size::USUAL_BODY_BYTES.saturating_sub(size::bytes_of(&body)).max(LEAST_BYTES_FOR_ESTIMATES);
        let has_choice_of_dates = question.grid.lengths().len() > 1 || question.grid.dates().len() > 1;
        let others = others.iter().enumerate().map(|(rank, other)| OtherDestination {
            link: if rank < ESTIMATES_WITH_LINKS { link_to(question, other) } else { None },
            ..OtherDestination::new(question, other, has_choice_of_dates)
        });
        body.estimates = size::keep_within(room, others);
        body
    }
}

impl DestinationRow {
    fn new(found: &Destinations, total: &Total) -> Option<Self> {
        let question = &found.flights.question;
        let (place, cell) = (&question.destinations[total.destination], total.offers.first()?.cell);
        let climate = Climate::near(place).filter(|climate| climate.is_its_own());
        Some(Self {
            destination: NamedPlace::new(place),
            total_price_as_number: total.price.amount,
            currency: total.price.currency,
            departure_date: cell.date,
            return_date: question.grid.end(cell),
            nights: question.grid.nights(cell),
            temperature_c: climate.map(|climate| climate.in_month(cell.date.month())),
            flights: total.offers.iter().map(|offer| FareRow::brief(&found.flights, *offer)).collect(),
        })
    }
}

impl NamedPlace {
    fn new(place: &Place) -> Self {
        Self { code: place.code, name: place.city_name(), country: place.country() }
    }
}

impl OtherDestination {
    fn new(question: &Question, other: &Expected, with_dates: bool) -> Self {
        let (place, date) = (&question.destinations[other.slot.destination], other.slot.date);
        Self {
            code: place.code,
            name: place.city_name(),
            price: other.price.amount,
            kind: other.kind,
            departure_date: with_dates.then_some(date),
            return_date: if with_dates { question.grid.lengths()[other.slot.length].end(date) } else { None },
            argument: place.code_misleads().then(|| place.argument()),
            link: None,
        }
    }
}

/// `None` where several routes lead there, since the price does not say which is meant.
fn link_to(question: &Question, Expected { slot, .. }: &Expected) -> Option<String> {
    let routes = question.routes.iter().positions(|route| route.destination == slot.destination);
    let series = Series { route: routes.exactly_one().ok()?, length: slot.length };
    Some(question.link_to(Cell { series, date: slot.date }, LinkFilters::default()))
}
