//! Prices the candidates live, up to four to a request, in price order.
//!
//! They share twenty rows, so a dear destination may get none. It then costs at least the last row, unless the upstream
//! withheld it, and so it is asked again when there is room. Only a search of its own can show that it has no flights.

use super::{DestinationWishes, totals::Totals};
use crate::{
    fanout::{Job, Outcome, Purpose},
    model::{Amount, Fare},
    schedule::Cell,
    search::flights::{
        Question,
        probe::{List, Probe, Scope},
        route::{Group, MOST_A_SIDE, MOST_PAIRS, Pair},
        searcher::{CALENDARS_BEFORE_QUOTA_IS_KNOWN, Searcher},
    },
    upstream::flights::{FareList, FareSearch},
};
use itertools::Itertools;
use std::{borrow::Cow, collections::BTreeMap};

const MOST_IN_A_WAVE: usize = 16;

/// One group of one cell's airports, waiting for a row.
#[derive(Clone, Copy)]
struct Ask {
    cell: Cell,
    group: usize,
    /// Its place among the asks, which follow the order of the candidates.
    rank: usize,
    /// From a cut list in which it had no row.
    floor: Option<Amount>,
    /// A list that was not cut had no row for it.
    goes_alone: bool,
}

/// Leaves `kept_back` requests unspent. Returns the floors of the cells that got no row.
pub(super) async fn buy(
    searcher: &mut Searcher<'_, '_>,
    wishes: &DestinationWishes,
    kept_back: usize,
) -> BTreeMap<Cell, Amount> {
    let question = searcher.question;
    let mut waiting = first_asks(question, MOST_A_SIDE * searcher.run.room());
    while !waiting.is_empty() && !searcher.run.is_failing() {
        let most = if searcher.run.knows_quota() { MOST_IN_A_WAVE } else { CALENDARS_BEFORE_QUOTA_IS_KNOWN };
        let room = searcher.run.room().saturating_sub(kept_back).min(most);
        let last_row = Totals::new(question, wishes, &searcher.findings).bar_for_a_new_row;
        waiting.sort_by_key(|ask| (ask.urgency(last_row), ask.rank));
        let bunches = take_bunches(question, &mut waiting, room, searcher.run.room());
        if bunches.is_empty() {
            break;
        }
        let job = |bunch: &Vec<Ask>| Job { search: search_for(question, bunch), purpose: Purpose::Live };
        let jobs = bunches.iter().map(job).collect_vec();
        let patience = question.patience_for(bunches.iter().flatten().map(|ask| ask.cell));
        let outcomes = searcher.run.send(&jobs, patience).await;
        for (bunch, outcome) in bunches.into_iter().zip(outcomes) {
            waiting.extend(record(searcher, bunch, outcome));
        }
    }
    waiting.into_iter().filter_map(|ask| Some((ask.cell, ask.floor?))).collect()
}

impl Ask {
    fn probe(self) -> Probe {
        Probe { cell: self.cell, scope: Scope::Group(self.group), list: List::Cheapest }
    }

    fn airports(self, question: &Question) -> &Group {
        &question.route(self.cell).groups[self.group]
    }

    fn covers(self, question: &Question, fare: &Fare) -> bool {
        Pair::flown_by(fare).is_some_and(|pair| self.airports(question).pairs.contains(&pair))
    }

    fn urgency(self, last_row: f64) -> Urgency {
        if self.goes_alone {
            return Urgency::Unpromising;
        }
        match self.floor {
            Some(floor) if floor.figure() < last_row => Urgency::CouldGetARow,
            Some(_) => Urgency::Unpromising,
            None => Urgency::New,
        }
    }
}

/// The most urgent first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    CouldGetARow,
    New,
    Unpromising,
}

/// Four candidates at a time, with all of their dates.
fn first_asks(question: &Question, most: usize) -> Vec<Ask> {
    let block = |route: usize| question.routes[route].destination / MOST_A_SIDE;
    let by_block = question.grid.series().sorted_by_key(|series| series.route).chunk_by(|series| block(series.route));
    let mut asks = Vec::new();
    for (_, series) in by_block.into_iter() {
        let cells = series.flat_map(|series| question.grid.cells_of(series));
        for cell in cells.sorted_by_key(|cell| (cell.date, cell.series.length)) {
            for group in 0..question.route(cell).groups.len() {
                asks.push(Ask { cell, group, rank: asks.len(), floor: None, goes_alone: false });
            }
        }
        if asks.len() >= most {
            break;
        }
    }
    asks
}

/// Places at like distances have like fares, and so share a list's rows most evenly. The bunches for these
/// `requests` are made up from all that the `room` left could reach.
fn take_bunches(question: &Question, waiting: &mut Vec<Ask>, requests: usize, room: usize) -> Vec<Vec<Ask>> {
    let next = waiting.drain(..waiting.len().min(MOST_A_SIDE * room)).enumerate();
    let by_distance = next.sorted_by_cached_key(|(_, ask)| question.km(question.route(ask.cell)).map(|km| km as u32));
    // With each bunch is the first turn of any of its asks.
    let mut bunches: Vec<(usize, Vec<Ask>)> = Vec::new();
    for (turn, ask) in by_distance {
        match bunches.iter_mut().find(|(_, bunch)| has_room_for(question, bunch, ask)) {
            Some((first_turn, bunch)) => {
                *first_turn = turn.min(*first_turn);
                bunch.push(ask);
            }
            None => bunches.push((turn, vec![ask])),
        }
    }
    bunches.sort_by_key(|(turn, _)| *turn);
    let mut bunches = bunches.into_iter().map(|(_, bunch)| bunch);
    let taken = bunches.by_ref().take(requests).collect();
    waiting.extend(bunches.flatten());
    taken
}

fn has_room_for(question: &Question, bunch: &[Ask], ask: Ask) -> bool {
    let (first, from) = (bunch[0], &ask.airports(question).from);
    let codes: usize = bunch.iter().chain([&ask]).map(|ask| ask.airports(question).to.len()).sum();
    let is_alike = first.cell.date == ask.cell.date
        && first.cell.series.length == ask.cell.series.length
        && first.airports(question).from == *from;
    is_alike && !first.goes_alone && !ask.goes_alone && codes <= MOST_A_SIDE && codes * from.len() <= MOST_PAIRS
}

fn search_for<'a>(question: &'a Question, bunch: &[Ask]) -> FareSearch<'a> {
    let own = question.fare_search(bunch[0].probe());
    if bunch.len() == 1 {
        return own;
    }
    FareSearch {
        to: bunch.iter().flat_map(|ask| ask.airports(question).to.iter().copied()).unique().collect(),
        multi_airport: true,
        rows: if question.is_slow(bunch[0].cell) { own.rows } else { FareSearch::MULTI_AIRPORT_ROWS },
        // The hour that a deadline leaves differs from route to route.
        terms: Cow::Borrowed(&question.terms),
        ..own
    }
}

/// Gives each ask its part of the outcome. Returns those that had no row.
fn record(searcher: &mut Searcher, bunch: Vec<Ask>, outcome: Outcome<FareList>) -> Vec<Ask> {
    let question = searcher.question;
    if let [only] = bunch[..] {
        searcher.findings.record(question, only.probe(), outcome);
        return Vec::new();
    }
    let mut silent = Vec::new();
    for &ask in &bunch {
        let own = match &outcome {
            Outcome::Failed(failure) => Outcome::Failed(failure.clone()),
            Outcome::NotSent(reason) => Outcome::NotSent(*reason),
            Outcome::Answered(list) => {
                let fares = list.fares.iter().filter(|fare| ask.covers(question, fare)).cloned().collect_vec();
                if fares.is_empty() {
                    let floor = floor_from(list, &bunch, question);
                    silent.push(Ask { floor: floor.max(ask.floor), goes_alone: floor.is_none(), ..ask });
                    continue;
                }
                Outcome::Answered(FareList { fares, cut: list.cut, incomplete: list.incomplete })
            }
        };
        searcher.findings.record(question, ask.probe(), own);
    }
    silent
}

/// The least that an ask with no row in this list costs. Only a cut list with a row for one of its asks can tell.
fn floor_from(list: &FareList, bunch: &[Ask], question: &Question) -> Option<Amount> {
    let has_a_known_row = list.fares.iter().any(|fare| bunch.iter().any(|ask| ask.covers(question, fare)));
    if !list.cut || !has_a_known_row {
        return None;
    }
    list.fares.last()?.amount()
}
