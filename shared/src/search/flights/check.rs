//! A watch's look at its question: calendars first, and a live search only where an estimate beats the mark.

use super::{
    CalendarMemory, Flights, Method, Question, TopRow,
    plan::{CalendarWindow, calendar_windows},
    scout::Scout,
    searcher::Searcher,
};
use crate::{
    search::{Demand, Refusal, Spent, Wallet},
    upstream::Listing,
};
use itertools::Itertools;

/// What a check costs when nothing has dropped.
pub fn requests_a_check(question: &Question) -> usize {
    match windows_worth_buying(question) {
        Some(windows) => windows.iter().map(|window| window.requests).sum(),
        None => question.searches_to_scan(),
    }
}

/// `None` where live searches cost no more, or no calendar can answer.
fn windows_worth_buying(question: &Question) -> Option<Vec<CalendarWindow>> {
    let windows = calendar_windows(question);
    let requests: usize = windows.iter().map(|window| window.requests).sum();
    (requests > 0 && requests < question.searches_to_scan()).then_some(windows)
}

/// The question's price mark is what a fare must beat. With none, the lowest fare is sought.
pub async fn check(
    question: Question,
    most_requests: usize,
    wallet: &Wallet<'_>,
    memory: &CalendarMemory,
) -> Result<(Flights, Spent), Refusal> {
    let demand = Demand { combinations: most_requests, at_most: Some(most_requests), ..Demand::default() };
    let mut run = wallet.open(Listing::Flights, demand).await?.never_in_overage();
    let mut searcher = Searcher::new(&question, memory.of(wallet.payer()), &mut run);
    let windows = windows_worth_buying(&question);
    let method = if windows.is_some() { Method::Scout } else { Method::Scan };
    if let Some(mut windows) = windows {
        searcher.recall(&mut windows);
        searcher.buy_calendars(windows).await;
    } else {
        let scout = Scout::new(&question, &searcher.findings, TopRow::new(&question, &searcher.findings));
        let probes = question.grid.cells().flat_map(|cell| scout.every_probe(cell)).collect_vec();
        searcher.search(probes).await;
    }
    // One at a time, since the first usually settles it and nobody is waiting.
    loop {
        let scout = Scout::new(&question, &searcher.findings, TopRow::new(&question, &searcher.findings));
        let next = scout.contenders().take(1).collect_vec();
        if searcher.run.is_failing() || !searcher.search(next).await {
            break;
        }
    }
    let findings = searcher.findings;
    let spent = wallet.close(run).await;
    Ok((Flights { question, method, findings, continuation: None }, spent))
}
