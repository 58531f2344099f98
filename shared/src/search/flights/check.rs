//! A watch's look at its question: calendars first, and a live search only where an estimate beats the mark.

use super::{
    CalendarMemory, Flights, Method, Question,
    plan::{CalendarWindow, calendar_windows, requests_for},
    scout::Scout,
    searcher::Searcher,
};
use crate::{
    model::Amount,
    schedule::Cell,
    search::{Demand, Refusal, Spent, Wallet},
    upstream::Listing,
};
use itertools::Itertools;
use std::collections::BTreeMap;

/// Live searches in a check that reads calendars.
pub const MOST_LIVE: usize = 3;

/// The cells that earlier checks searched live, by label, with their estimates then. When more cells could beat the
/// mark than one check can search, the next check goes on with the others.
pub type Tried = BTreeMap<String, f64>;

pub struct Check {
    pub flights: Flights,
    pub spent: Spent,
    /// Empty once every cell that could beat the mark has had its turn.
    pub tried: Tried,
}

/// A calendar prices flights that the filters may rule out, so its low days need a live search even on a quiet day.
pub fn searches_dates_in_turn(question: &Question) -> bool {
    question.filters_more_than_price() && windows_worth_buying(question).is_some()
}

/// What a check can cost when nothing has dropped.
pub fn requests_a_check(question: &Question) -> usize {
    least_requests_a_check(question) + if searches_dates_in_turn(question) { MOST_LIVE } else { 0 }
}

pub fn least_requests_a_check(question: &Question) -> usize {
    match windows_worth_buying(question) {
        Some(windows) => requests_for(&windows),
        None => question.searches_to_scan(),
    }
}

/// `None` where live searches cost no more, or no calendar can answer.
fn windows_worth_buying(question: &Question) -> Option<Vec<CalendarWindow>> {
    let windows = calendar_windows(question);
    let requests = requests_for(&windows);
    (requests > 0 && requests < question.searches_to_scan()).then_some(windows)
}

/// The question's price mark is what a fare must beat. With none, the lowest fare is sought.
pub async fn check(
    question: Question,
    mut tried: Tried,
    most_requests: usize,
    wallet: &Wallet<'_>,
    memory: &CalendarMemory,
) -> Result<Check, Refusal> {
    let demand = Demand { combinations: most_requests, at_most: Some(most_requests), ..Demand::default() };
    let mut run = wallet.open(Listing::Flights, demand).await?.never_in_overage();
    let mut searcher = Searcher::new(&question, memory.of(wallet.payer()), &mut run);
    let windows = windows_worth_buying(&question);
    let method = if windows.is_some() { Method::Scout } else { Method::Scan };
    if let Some(mut windows) = windows {
        searcher.recall(&mut windows);
        searcher.buy_calendars(windows).await;
    } else {
        let scout = Scout::of_top_row(&question, &searcher.findings);
        let probes = question.grid.cells().flat_map(|cell| scout.every_probe(cell)).collect_vec();
        searcher.search(probes).await;
    }
    let has_had_its_turn = |cell: &Cell, estimate: &mut Amount| {
        tried.get(&question.grid.label(*cell)).is_some_and(|then| *then <= estimate.figure())
    };
    let set_aside = searcher.findings.estimates.extract_if(.., has_had_its_turn).collect_vec();
    // One at a time, since the first usually settles it and nobody is waiting.
    let is_round_over = loop {
        let scout = Scout::of_top_row(&question, &searcher.findings);
        let next = scout.contenders().take(1).collect_vec();
        if next.is_empty() {
            break true;
        }
        if searcher.run.is_failing() || !searcher.search(next).await {
            break false;
        }
    };
    let mut findings = searcher.findings;
    findings.estimates.extend(set_aside);
    for cell in findings.searched_cells().filter(|cell| findings.failure(*cell).is_none()) {
        if let Some(estimate) = findings.estimates.get(&cell) {
            tried.insert(question.grid.label(cell), estimate.figure());
        }
    }
    if is_round_over {
        tried.clear();
    }
    let spent = wallet.close(run).await;
    Ok(Check { flights: Flights { question, method, findings, continuation: None }, spent, tried })
}
