//! `price_calendar`: the lowest known price of every date, and how it is known.

use crate::{
    model::Amount,
    places::Code,
    replies::size::{bytes_of, keep_within},
    schedule::{Cell, Series},
    search::flights::{Flights, State},
    upstream::flights::LinkFilters,
};
use itertools::Itertools;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;
use std::collections::{BTreeMap, HashMap, HashSet};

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

/// What one more series adds to a calendar. Only a route's first has a link.
#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    series: PriceSeries,
    #[serde(flatten)]
    link: BTreeMap<String, String>,
}

impl PriceCalendar {
    /// It has the cheapest series that fit in `room` bytes, and always one.
    pub fn new(flights: &Flights, room: usize) -> Self {
        let dates = flights.question.grid.dates();
        let cheapest_first = cheapest_first(flights);
        let mut linked_routes = HashSet::new();
        let mut lines = cheapest_first.iter().map(|series| Line::new(flights, *series, &dates, &mut linked_routes));
        let mut kept = lines.next().into_iter().collect_vec();
        kept.extend(keep_within(room.saturating_sub(bytes_of(&dates) + bytes_of(&kept)), lines));

        let (mut series, mut links) = (Vec::new(), BTreeMap::new());
        for line in kept {
            series.push(line.series);
            links.extend(line.link);
        }
        series.sort_by_key(|line| line.position);
        let (shown, all) = (series.len(), cheapest_first.len());
        let note = (shown < all).then(|| format!("Thinned to fit: the {shown} cheapest of {all} series."));
        let used = LETTERS.iter().filter(|(letter, _)| series.iter().any(|line| line.states.contains(*letter)));
        let legend = used.map(|(letter, meaning)| format!("{letter} {meaning}")).join(", ");
        Self { legend, dates, series, links, note }
    }
}

impl Line {
    fn new(flights: &Flights, series: Series, dates: &[Date], linked_routes: &mut HashSet<usize>) -> Self {
        let question = &flights.question;
        let mut link = BTreeMap::new();
        if let Some(first_day) = question.grid.cells_of(series).next()
            && linked_routes.insert(series.route)
        {
            link.insert(question.route(first_day).name.clone(), question.link_to(first_day, LinkFilters::default()));
        }
        Self { series: PriceSeries::new(flights, series, dates), link }
    }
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
