//! A watch's question: from `watch_fare`'s arguments to what is stored, and back again on each day.

use crate::{
    places::Place,
    schedule::Length,
    search::{
        Notice,
        flights::{Question, Sort, requests_a_check},
    },
    settings::Settings,
    tools::{
        arguments::{Problem, read_within},
        flights::{AnyTrip, Today},
    },
    watches::NewWatch,
};
use itertools::Itertools;
use jiff::civil::Date;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// The free plan's share allows a check of this size about twice a month.
const MOST_REQUESTS_A_CHECK: usize = 12;
const MOST_PLACES_IN_A_TITLE: usize = 3;

/// By price, whatever the arguments say.
pub fn read(trip: AnyTrip, today: Date, settings: &Settings, notes: &mut Vec<Notice>) -> Result<Question, Problem> {
    let question = trip.question(Today { date: today, rows_per_search: settings.rows_per_search }, notes)?;
    Ok(Question { sort: Sort::Price, ..question })
}

/// Without the dates that have passed.
pub fn read_stored(arguments: &Value, today: Date, settings: &Settings) -> Result<Question, Problem> {
    read(read_within(arguments)?, today, settings, &mut Vec::new())
}

pub fn to_store(question: &Question, target_price: Option<f64>, origin: &str) -> Result<NewWatch, Problem> {
    let requests_a_check = requests_a_check(question);
    if requests_a_check > MOST_REQUESTS_A_CHECK {
        let complaint = format!(
            "these places, dates and lengths take {requests_a_check} requests a check, and a watch may take \
             {MOST_REQUESTS_A_CHECK}. In economy, each route and trip length takes one for every 61 days; in another \
             cabin, or up to a fixed return_date, one for every date. Ask for fewer"
        );
        return Err(Problem::new("to_airport", complaint));
    }
    let mut query = question.whole_query().ok_or_else(|| Problem::new("departure_date", "leaves nothing to watch"))?;
    // Both would go stale as dates pass. The deadlines that they came from are kept.
    (query.skip_combinations, query.sort_by) = (None, None);
    for places in [&mut query.from_airport, &mut query.to_airport] {
        *places = places.split("; ").sorted().join("; ");
    }
    let arguments = json!(query);
    Ok(NewWatch {
        question_digest: Sha256::digest(arguments.to_string()).to_vec(),
        question: arguments,
        title: title(question),
        origin: origin.into(),
        currency: question.terms.currency.to_string(),
        target_price,
        requests_a_check,
        last_date: question.grid.cells().map(|cell| cell.date).max().unwrap_or_default(),
    })
}

/// "Berlin to Lisbon or Porto, 3 to 5 nights, leaving 1 Mar to 31 Mar 2027".
fn title(question: &Question) -> String {
    let names = |places: &[Place]| {
        let names = places
            .iter()
            .map(|place| place.city_name().map_or(place.code.to_string(), String::from))
            .unique()
            .collect_vec();
        let more = if names.len() > MOST_PLACES_IN_A_TITLE { " or others" } else { "" };
        names.iter().take(MOST_PLACES_IN_A_TITLE).join(" or ") + more
    };
    let length = match question.grid.lengths() {
        [Length::Nights(1)] => "1 night".into(),
        [Length::Nights(nights)] => format!("{nights} nights"),
        [Length::Nights(fewest), .., Length::Nights(most)] => format!("{fewest} to {most} nights"),
        [Length::Until(end)] => end.strftime("back on %-d %b").to_string(),
        _ => "one-way".into(),
    };
    let dates = match question.grid.dates()[..] {
        [first, .., last] => format!("{} to {}", first.strftime("%-d %b"), last.strftime("%-d %b %Y")),
        [only] => only.strftime("%-d %b %Y").to_string(),
        [] => String::new(),
    };
    format!("{} to {}, {length}, leaving {dates}", names(&question.origins), names(&question.destinations))
}
