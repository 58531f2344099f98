//! `price_calendar`: the lowest known price of every date, and how it is known.

use crate::{
    flights::{Findings, Question, State},
    money::Price,
    schedule::{Cell, Length, Series, spread},
};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

const LEGEND: &str =
    "A letter for each date: L live fare, E estimate (not a bookable fare), N nothing found, F failed, - not searched";
/// Upper estimates of the JSON's size.
const BYTES_A_SERIES: usize = 70;
const BYTES_A_DATE: usize = 13;

#[derive(Serialize)]
struct Line<'a> {
    from: &'a str,
    to: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    nights: Option<usize>,
    prices: Vec<Option<Price>>,
    states: String,
}

pub(super) fn price_of(state: State) -> Option<Price> {
    match state {
        State::Live(price) => price,
        State::Estimated(price) => Some(price),
        _ => None,
    }
}

/// `None` for a single date. Past `most_bytes` the dearer series are left out, then dates, and `note` says so.
pub(super) fn price_calendar(question: &Question, findings: &Findings, most_bytes: usize) -> Option<Value> {
    let mut dates = question.grid.dates();
    if dates.len() < 2 {
        return None;
    }
    let lowest = findings.known().map(|(cell, state)| (cell.series, price_of(state))).into_grouping_map();
    let lowest = lowest.min_by_key(|_, price| (price.is_none(), *price));
    let dearest = findings.known().filter_map(|(_, state)| price_of(state)).max();
    let bytes_a_price = dearest.map_or(0, |price| price.to_string().len()).max(4) + 2;

    let (all_series, all_dates) = (question.grid.series().count(), dates.len());
    let most_dates = (most_bytes / (BYTES_A_DATE + bytes_a_price + 1)).max(2);
    dates = spread(dates.len(), most_dates).into_iter().map(|position| dates[position]).collect();
    let most_series =
        most_bytes.saturating_sub(dates.len() * BYTES_A_DATE) / (BYTES_A_SERIES + dates.len() * bytes_a_price);
    let rank = |series: &Series| lowest.get(series).map_or((2, None), |price| (usize::from(price.is_none()), *price));
    let shown = question.grid.series().k_smallest_by_key(most_series.max(1), |series| (rank(series), *series)).sorted();

    let line = |series: Series| {
        let route = &question.routes[series.route];
        let states = dates.iter().map(|&date| findings.state(Cell { series, date })).collect_vec();
        Line {
            from: question.origins[route.origin].code.as_str(),
            to: question.destinations[route.destination].code.as_str(),
            nights: if let Length::Nights(nights) = question.grid.length(series) { Some(nights) } else { None },
            prices: states.iter().copied().map(price_of).collect(),
            states: states.into_iter().map(letter).collect(),
        }
    };
    let series = shown.map(line).collect_vec();
    let mut calendar = json!({ "legend": LEGEND, "dates": dates, "series": series });
    if series.len() < all_series || dates.len() < all_dates {
        let note = format!(
            "Thinned to fit: the {} cheapest of {all_series} series, on {} of {all_dates} dates.",
            series.len(),
            dates.len()
        );
        calendar["note"] = note.into();
    }
    Some(calendar)
}

fn letter(state: State) -> char {
    match state {
        State::Live(_) => 'L',
        State::Estimated(_) => 'E',
        State::Empty => 'N',
        State::Failed => 'F',
        State::NotSearched => '-',
    }
}
