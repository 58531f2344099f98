//! `price_calendar`: the lowest known price of every date, and how it is known.

use crate::{
    model::Amount,
    places::Code,
    replies::size::bytes_of,
    schedule::{Cell, Series},
    search::flights::{Flights, State},
    upstream::flights::LinkFilters,
};
use itertools::Itertools;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;
use std::collections::{BTreeMap, HashMap};

/// Each letter of `states`, and its meaning.
const LETTERS: [(char, &str); 7] = [
    ('L', "live fare"),
    ('E', "estimate (not a bookable fare)"),
    ('X', "lowest fare, but filtered out"),
    ('N', "no flights"),
    ('F', "failed"),
    ('-', "not searched"),
    ('.', "not asked"),
];

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct PriceCalendar {
    /// The letters that `series` uses.
    legend: String,
    #[schemars(with = "Vec<String>")]
    dates: Vec<Date>,
    series: Vec<PriceSeries>,
    /// By route, as in "TLV-ROM": Google's search for one of its days. We have not priced it.
    links: BTreeMap<String, String>,
    /// Says so where dearer series were left out.
    note: Option<String>,
}

/// One route at one length.
#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
struct PriceSeries {
    from: Code,
    to: Code,
    nights: Option<usize>,
    /// One for each of `dates`.
    prices: Vec<Option<Amount>>,
    /// A letter for each of `dates`, as `legend` explains.
    states: String,
    #[serde(skip)]
    position: Series,
}

impl PriceCalendar {
    /// It has the cheapest series that fit in `room` bytes, and always one.
    pub fn new(flights: &Flights, room: usize) -> Self {
        let dates = flights.question.grid.dates();
        let cheapest_first = cheapest_first(flights);
        let (mut series, mut links) = (Vec::new(), BTreeMap::new());
        let mut used = bytes_of(&dates);
        for position in &cheapest_first {
            let line = PriceSeries::new(flights, *position, &dates);
            let route = &flights.question.routes[position.route].name;
            let link = if links.contains_key(route) { None } else { link_to_first_day(flights, *position) };
            used += bytes_of(&line) + link.as_ref().map_or(0, |link| bytes_of(&[route, link]));
            if used > room && !series.is_empty() {
                break;
            }
            series.push(line);
            links.extend(link.map(|link| (route.clone(), link)));
        }
        series.sort_by_key(|line| line.position);
        let (shown, all) = (series.len(), cheapest_first.len());
        let note = (shown < all).then(|| format!("Thinned to fit: the {shown} cheapest of {all} series."));
        let used = LETTERS.iter().filter(|(letter, _)| series.iter().any(|line| line.states.contains(*letter)));
        let legend = used.map(|(letter, meaning)| format!("{letter} {meaning}")).join(", ");
        Self { legend, dates, series, links, note }
    }
}

fn link_to_first_day(flights: &Flights, series: Series) -> Option<String> {
    let cell = flights.question.grid.cells_of(series).next()?;
    Some(flights.question.link_to(cell, LinkFilters::default()))
}

/// Series with no price follow, and those of which nothing is known come last.
fn cheapest_first(flights: &Flights) -> Vec<Series> {
    let mut lowest_of = HashMap::<Series, Option<Amount>>::new();
    for (cell, state) in flights.findings.known() {
        let lowest = lowest_of.entry(cell.series).or_default();
        *lowest = lowest.iter().copied().chain(state.price()).min();
    }
    let rank = |series: &Series| {
        let known = lowest_of.get(series);
        let price = known.copied().flatten();
        (known.is_none(), price.is_none(), price, *series)
    };
    flights.question.grid.series().sorted_by_cached_key(rank).collect()
}

impl PriceSeries {
    fn new(flights: &Flights, series: Series, dates: &[Date]) -> Self {
        let question = &flights.question;
        let route = &question.routes[series.route];
        let states = dates.iter().map(|&date| flights.shown_state(Cell { series, date })).collect_vec();
        Self {
            from: question.origins[route.origin].code,
            to: question.destinations[route.destination].code,
            nights: question.grid.length(series).fixed_nights(),
            prices: states.iter().map(|state| state.price()).collect(),
            states: states.into_iter().map(letter).collect(),
            position: series,
        }
    }
}

fn letter(state: State) -> char {
    match state {
        State::Live(_) => 'L',
        State::Estimated(_) => 'E',
        State::FilteredOut(_) => 'X',
        State::NoFlights => 'N',
        State::Failed => 'F',
        State::NotSearched => '-',
        State::NotAsked => '.',
    }
}
