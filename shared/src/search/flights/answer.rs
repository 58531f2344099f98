//! Answers a flight question, and takes stock of what its searches found.

use super::{
    CalendarMemory, Findings, FlightQuery, Method, Plan, Question, Route, Sort, State, cheapest, findings::Lists,
    loose_ends::LooseEnds, probe::Scope, scout::Scout, top_row::carry_out,
};
use crate::{
    model::Amount,
    places::Code,
    schedule::Cell,
    search::{Answer, Coverage, Demand, Notice, Refusal, Wallet},
    upstream::Listing,
};
use std::collections::{BTreeMap, BTreeSet};

pub struct Flights {
    pub question: Question,
    pub method: Method,
    pub findings: Findings,
    /// Asks for what is missing.
    pub continuation: Option<FlightQuery>,
}

pub async fn search(
    question: Question,
    wallet: &Wallet<'_>,
    calendars: &CalendarMemory,
) -> Result<Answer<Flights>, Refusal> {
    let paid = calendars.of(wallet.payer());
    let mut plan = Plan::of(&question, paid);
    let scan = question.searches_to_scan();
    // The allowance counts requests, so a scout can fit where a scan does not.
    if let Some(left) = wallet.free_searches_left(Listing::Flights)
        && wallet.cap().is_none()
        && (plan.method == Method::Scout || scan > left)
    {
        plan.scout_if_cheaper(1, scan);
    }
    let mut run = wallet.open(Listing::Flights, demand(&question, &plan)).await?;
    let findings = carry_out(&question, &mut plan, paid, &mut run).await;
    let spent = wallet.close(run).await;

    let (flights, coverage) = Flights::new(question, plan.method, findings, &BTreeSet::new());
    let mut notices = flights.notices(&coverage);
    notices.extend(coverage.notices(&spent));
    Answer { found: flights, coverage, spend: wallet.spend(), notices }.unless_refused()
}

pub(in crate::search) fn demand(question: &Question, plan: &Plan) -> Demand {
    let scan = question.searches_to_scan();
    let is_scouted = plan.method == Method::Scout;
    let needs_one_list = question.limits.only_limit_price() && question.routes.iter().all(Route::is_one_pair);
    Demand {
        calendars: plan.calendars(),
        combinations: scan,
        is_scouted,
        second_looks: if needs_one_list || is_scouted { 0 } else { scan },
        ..Demand::default()
    }
}

impl Flights {
    /// The state that a reply's calendar shows, for a cell that may not be in the question.
    pub fn shown_state(&self, cell: Cell) -> State {
        if !self.question.grid.contains(cell) {
            return State::NotAsked;
        }
        match self.findings.state(cell) {
            // Nothing from some of a city's airports says nothing of the others.
            State::NoFlights if self.has_airports_left(cell) => State::NotSearched,
            state => state,
        }
    }

    fn has_airports_left(&self, cell: Cell) -> bool {
        let Self { question, findings, .. } = self;
        if !findings.was_searched(cell) {
            return false;
        }
        let is_answered = |scope| findings.lists(cell, scope).is_some_and(Lists::is_answered);
        let scopes = Scout::of_top_row(question, findings).scopes(cell);
        !scopes.into_iter().all(is_answered)
    }

    /// The continuation also takes in the cells that the caller wants `again`, for its own reasons.
    pub(in crate::search) fn new(
        question: Question,
        method: Method,
        findings: Findings,
        again: &BTreeSet<Cell>,
    ) -> (Self, Coverage) {
        let scout = Scout::of_top_row(&question, &findings);
        let ends = LooseEnds::among(findings.tracked_cells(&question), &scout);
        let continuation = ends.continuation(&scout, again);
        let coverage = Coverage { can_continue: continuation.is_some(), ..ends.coverage(&question, &findings) };
        (Self { question, method, findings, continuation }, coverage)
    }

    /// The airports of searched routes that no live search took in.
    pub fn airports_left_out(&self) -> BTreeSet<Code> {
        let (mut left_out, mut asked) = (BTreeSet::new(), BTreeSet::new());
        for cell in self.findings.searched_cells() {
            let route = self.question.route(cell);
            for pair in route.pairs() {
                let mut scopes = route.group_of(pair).map(Scope::Group).into_iter().chain([Scope::Pair(pair)]);
                let was_asked = scopes.any(|scope| self.findings.was_asked(&self.question, cell, scope));
                if was_asked { asked.extend([pair.from, pair.to]) } else { left_out.extend([pair.from, pair.to]) }
            }
        }
        &left_out - &asked
    }

    /// Whether nothing that is unsearched at this destination could pass the filters.
    pub fn is_settled(&self, destination: usize) -> bool {
        let Self { question, findings, .. } = self;
        let mut known = 0;
        for (_, state) in findings.known().filter(|(cell, _)| question.route(*cell).destination == destination) {
            if let State::Estimated(estimate) = state
                && question.limits.allow_price(estimate)
            {
                return false;
            }
            known += 1;
        }
        known == question.cells_to(destination)
    }

    /// What to know of the fares, or of their absence.
    pub(in crate::search) fn notices(&self, coverage: &Coverage) -> Vec<Notice> {
        let mut notices = Vec::new();
        notices.extend(self.headline(coverage));
        if coverage.failures.is_empty() {
            notices.extend(self.nothing_cheaper());
        }
        let airports = self.airports_left_out();
        if !airports.is_empty() {
            notices.push(Notice::AirportsNotAsked { airports, could_be_cheaper: !coverage.is_settled() });
        }
        if coverage.has_results {
            notices.extend(self.destinations_filtered_out());
        }
        notices.extend(self.upkeep_notices());
        notices
    }

    /// What was reused, dropped or lost along the way, whatever the goal.
    pub(super) fn upkeep_notices(&self) -> Vec<Notice> {
        let findings = &self.findings;
        let mut notices = Vec::new();
        if let Some(oldest) = findings.reused_calendars.iter().max() {
            let calendars = findings.reused_calendars.len();
            notices.push(Notice::CalendarsReused { calendars, age_seconds: oldest.as_secs() });
        }
        if !findings.contradicting_rows.is_empty() {
            notices.push(Notice::FaresDropped { rows: findings.contradicting_rows.len() });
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

    /// A continuation's rows may all be dearer than what the caller has already.
    fn nothing_cheaper(&self) -> Option<Notice> {
        let to_beat = self.question.earlier.marks.price?;
        let lowest = cheapest(self.findings.offers()).and_then(|offer| offer.fare.amount());
        let price_to_beat = to_beat.of(self.question.terms.currency);
        lowest.is_none_or(|lowest| lowest >= to_beat).then_some(Notice::NothingCheaper { price_to_beat })
    }

    fn headline(&self, coverage: &Coverage) -> Option<Notice> {
        let findings = &self.findings;
        if coverage.has_results {
            return match self.method {
                Method::Scout if coverage.searched < coverage.known => Some(Notice::OthersAreEstimates),
                _ if self.question.sort == Sort::Duration && findings.any_list_cut => Some(Notice::ListWasCut),
                _ => None,
            };
        }
        if let Some(lowest) = findings.lowest_seen_by_cell().map(|(_, amount)| amount).min() {
            return Some(Notice::AllFilteredOut {
                removed: findings.removed.iter().map(|(filter, fares)| (*filter, fares.len())).collect(),
                lowest: lowest.of(self.question.terms.currency),
                list_was_cut: findings.any_list_cut && !coverage.is_settled(),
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
