//! A watch's question: from `watch_fare`'s arguments to what is stored, and back again on each day.

use crate::{
    model::Cabin,
    places::Place,
    schedule::{Length, add_days},
    search::{
        Notice,
        flights::{FlightQuery, Question, Sort, requests_a_check},
    },
    settings::Settings,
    text::counted,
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
    let query = query_of(question).ok_or_else(|| Problem::new("departure_date", "leaves nothing to watch"))?;
    Ok(NewWatch {
        question_digest: digest(question),
        question: json!(query),
        title: title(question),
        origin: origin.into(),
        currency: question.terms.currency.to_string(),
        target_price,
        requests_a_check,
        last_date: question.grid.cells().map(|cell| cell.date).max().unwrap_or_default(),
    })
}

fn query_of(question: &Question) -> Option<FlightQuery> {
    // Both would go stale as dates pass. The deadlines that they came from are kept.
    Some(FlightQuery { skip_combinations: None, sort_by: None, ..question.whole_query()? })
}

/// It goes by airports, whatever they were called and in whatever order.
pub fn digest(question: &Question) -> Vec<u8> {
    let airports = |places: &[Place]| places.iter().flat_map(|place| &place.airports).sorted().dedup().join(",");
    let (from_airport, to_airport) = (airports(&question.origins), airports(&question.destinations));
    let query = query_of(question).map(|query| FlightQuery { from_airport, to_airport, ..query });
    Sha256::digest(json!(query).to_string()).to_vec()
}

/// "Berlin to Lisbon or Porto, 3 to 5 nights, leaving 1 Mar to 31 Mar 2027, 2 travellers".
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
    let route = format!("{} to {}", names(&question.origins), names(&question.destinations));
    let mut parts = vec![route, length_of(question), dates_of(question)];
    let travellers = question.terms.party.travellers();
    if travellers > 1 {
        parts.push(format!("{travellers} travellers"));
    }
    if question.terms.cabin != Cabin::default() {
        parts.extend(json!(question.terms.cabin).as_str().map(|cabin| cabin.replace('_', " ")));
    }
    if question.filters_more_than_price() {
        parts.push("with filters".into());
    }
    parts.join(", ")
}

fn length_of(Question { grid, .. }: &Question) -> String {
    if let [Length::Until(end)] = grid.lengths() {
        return end.strftime("back on %-d %b").to_string();
    }
    let nights = grid.cells().filter_map(|cell| grid.nights(cell)).sorted().dedup().collect_vec();
    match nights[..] {
        [] => "one-way".into(),
        [only] => counted(only, "night"),
        [fewest, .., most] if most - fewest < nights.len() => format!("{fewest} to {most} nights"),
        _ => format!("{} nights", nights.iter().join(" or ")),
    }
}

fn dates_of(question: &Question) -> String {
    let dates = question.grid.cells().map(|cell| cell.date).sorted().dedup().collect_vec();
    let [first, .., last] = dates[..] else {
        return dates.iter().map(|only| only.strftime("leaving %-d %b %Y")).join("");
    };
    let range = format!("{} to {}", first.strftime("%-d %b"), last.strftime("%-d %b %Y"));
    let is_every_day = add_days(first, dates.len() as i64 - 1) == last;
    if is_every_day { format!("leaving {range}") } else { format!("leaving on {} dates from {range}", dates.len()) }
}
