//! Answers a flight question, and takes stock of what its searches found.

use super::{Findings, FlightQuery, Method, Plan, Question, Sort, State, searcher::carry_out};
use crate::{
    model::Amount,
    schedule::Cell,
    search::{Answer, Coverage, Demand, FailedSearch, Notice, Refusal, Wallet},
    upstream::Listing,
};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

/// A follow-up of more cells than this is worth scouting again.
const MOST_CELLS_TO_SCAN: usize = 30;

pub struct Flights {
    pub question: Question,
    pub method: Method,
    pub findings: Findings,
    /// Asks for what is missing.
    pub continuation: Option<FlightQuery>,
}

pub async fn search(question: Question, wallet: &Wallet<'_>) -> Result<Answer<Flights>, Refusal> {
    let mut plan = plan_for(&question, wallet);
    let demand = Demand { calendars: plan.calendars(), combinations: question.grid.size(), ..Demand::default() };
    let mut run = wallet.open(Listing::Flights, demand).await?;
    let findings = carry_out(&question, &mut plan, &mut run).await;
    let spent = wallet.close(run).await;

    let flights = Flights::new(question, plan.method, findings, |_| false);
    let coverage = flights.coverage();
    let mut notices = flights.notices(&coverage);
    notices.extend(coverage.notices(&spent));
    Answer { found: flights, coverage, spend: wallet.spend(), notices }.unless_refused()
}

fn plan_for(question: &Question, wallet: &Wallet) -> Plan {
    let (plan, cells) = (Plan::of(question), question.grid.size());
    // The allowance counts requests, so a scout can fit where a scan does not.
    if let Some(left) = wallet.free_searches_left(Listing::Flights)
        && wallet.cap().is_none()
        && (plan.calendars() > 0 || cells > left)
        && let Some(scout) = plan.leanest()
        && scout.calendars() + 1 < cells
    {
        return scout;
    }
    plan
}

impl Flights {
    /// The continuation also takes in the cells that are `unfinished` for the caller's own reasons.
    pub(in crate::search) fn new(
        question: Question,
        method: Method,
        findings: Findings,
        unfinished: impl Fn(Cell) -> bool,
    ) -> Self {
        let mut flights = Self { question, method, findings, continuation: None };
        flights.continuation = flights.query_for_the_rest(unfinished);
        flights
    }

    fn query_for_the_rest(&self, unfinished: impl Fn(Cell) -> bool) -> Option<FlightQuery> {
        let Self { question, findings, .. } = self;
        let floors = findings.floors(question);
        let is_missing = |cell| {
            let was_cut_short = findings.was_searched(cell) && !findings.is_complete(cell);
            floors.is_open(cell) || unfinished(cell) || was_cut_short
        };
        let mut query = question.query_for(is_missing)?;
        if self.method == Method::Scan {
            return Some(query);
        }
        // A few cells whose calendars have been read need only live searches.
        let cells = question.grid.cells().filter(|cell| is_missing(*cell)).take(MOST_CELLS_TO_SCAN + 1).collect_vec();
        if cells.len() <= MOST_CELLS_TO_SCAN && cells.iter().all(|cell| findings.state(*cell) != State::NotSearched) {
            query.exhaustive = Some(true);
        }
        if findings.searched_cells().any(|cell| floors.can_win(cell)) {
            query.sort_by = Some(Sort::Price);
        }
        Some(query)
    }

    pub(in crate::search) fn coverage(&self) -> Coverage {
        let Self { question, findings, .. } = self;
        let floors = findings.floors(question);
        let failures = findings
            .failures()
            .map(|(cell, failure)| FailedSearch { name: question.grid.label(cell), failure: failure.clone() });
        Coverage {
            requested: question.grid.size(),
            searched: findings.searched_cells().count(),
            known: findings.known().filter(|(_, state)| *state != State::Failed).count(),
            has_results: findings.offers().next().is_some(),
            failures: failures.collect(),
            lost: findings.lost(),
            open: question.grid.cells().filter(|cell| floors.is_open(*cell)).count(),
            can_continue: self.continuation.is_some(),
        }
    }

    /// Whether nothing that is unsearched at this destination could pass the filters.
    pub fn is_settled(&self, destination: usize) -> bool {
        let Self { question, findings, .. } = self;
        let mut known = 0;
        for (_, state) in findings.known().filter(|(cell, _)| question.route(*cell).destination == destination) {
            if let State::Estimated(estimate) = state
                && question.limits.max_price.is_none_or(|most| estimate <= most)
            {
                return false;
            }
            known += 1;
        }
        known == question.cells_to(destination)
    }

    /// What to know of the fares, or of their absence.
    pub(in crate::search) fn notices(&self, coverage: &Coverage) -> Vec<Notice> {
        let findings = &self.findings;
        let mut notices = Vec::new();
        notices.extend(self.headline(coverage));
        if !findings.contradicting_rows.is_empty() {
            notices.push(Notice::FaresDropped { rows: findings.contradicting_rows.len() });
        }
        if coverage.has_results {
            notices.extend(self.destinations_filtered_out());
        }
        if let Some(failure) = findings.calendar_failures.first() {
            let calendars = findings.calendar_failures.len();
            notices.push(Notice::CalendarsFailed { calendars, reason: failure.to_string() });
        }
        if findings.incomplete_lists() > 0 {
            notices.push(Notice::RowsLost { searches: findings.incomplete_lists() });
        }
        notices
    }

    fn headline(&self, coverage: &Coverage) -> Option<Notice> {
        let findings = &self.findings;
        if coverage.has_results {
            return match self.method {
                Method::Scout => Some(Notice::OthersAreEstimates),
                Method::Scan if findings.may_hide_cheaper() => Some(Notice::ListWasCut),
                Method::Scan => None,
            };
        }
        if let Some(lowest) = findings.lowest_seen_by_cell().map(|(_, amount)| amount).min() {
            return Some(Notice::AllFilteredOut {
                removed: findings.removed.iter().map(|(filter, fares)| (*filter, fares.len())).collect(),
                lowest: lowest.of(self.question.terms.currency),
                list_was_cut: findings.any_list_cut,
            });
        }
        let without_flights = findings.known().filter(|(_, state)| *state == State::NoFlights).count();
        (without_flights == coverage.requested).then_some(Notice::NoFlights)
    }

    /// Destinations that have fares, none of which passed our filters.
    fn destinations_filtered_out(&self) -> Vec<Notice> {
        let Self { question, findings, .. } = self;
        let with_fares: BTreeSet<usize> =
            findings.offers().map(|offer| question.route(offer.cell).destination).collect();
        let mut lowest_of = BTreeMap::<usize, Amount>::new();
        for (cell, amount) in findings.lowest_seen_by_cell() {
            let destination = question.route(cell).destination;
            if !with_fares.contains(&destination) {
                let lowest = lowest_of.entry(destination).or_insert(amount);
                *lowest = amount.min(*lowest);
            }
        }
        let notices = lowest_of.into_iter().map(|(destination, lowest)| Notice::DestinationFilteredOut {
            destination: question.destinations[destination].code,
            lowest: lowest.of(question.terms.currency),
            filters: findings.filters_broken(|cell| question.route(cell).destination == destination),
        });
        notices.collect()
    }
}
