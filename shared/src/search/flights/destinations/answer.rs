//! Answers a question about destinations: it prices the candidates, then confirms the cheapest of them live.

use super::{
    DestinationWishes, Total, USUAL_BUDGET, calendars, shared_lists,
    totals::{Slot, Totals},
};
use crate::{
    model::{Amount, Money},
    places::Code,
    schedule::Cell,
    search::{
        Answer, Coverage, Demand, Notice, Refusal, Wallet,
        flights::{
            CalendarMemory, Flights, Method, Question, State,
            loose_ends::LooseEnds,
            plan::{CalendarWindow, calendar_windows},
            probe::Probe,
            scout::Scout,
            searcher::{LARGEST_WAVE, Searcher, wave_sizes},
        },
    },
    upstream::Listing,
};
use itertools::Itertools;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};
use std::collections::{BTreeMap, BTreeSet};

/// For estimates that turn out stale, and for a city's other airports.
const SPARE_SEARCHES: usize = 2;
/// Up to this many dates and lengths, shared lists price more destinations for a request than calendars do.
const MOST_CELLS_FOR_SHARED_LISTS: usize = 2;
/// From a city with more airports, few destinations fit in one request.
const MOST_ORIGINS_FOR_SHARED_LISTS: usize = 2;

pub struct Destinations {
    pub flights: Flights,
    pub wishes: DestinationWishes,
    /// For cells that shared a cut list and had no row in it, where that rules them out.
    floors: BTreeMap<Cell, Amount>,
    /// Asks for the next candidates.
    pub continuation: Option<Map<String, Value>>,
}

/// What is known of a destination that has no row.
pub struct Other {
    pub destination: usize,
    pub price: Money,
    pub kind: PriceKind,
    pub departure_date: Date,
    pub return_date: Option<Date>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PriceKind {
    /// From a calendar, which knows no filters.
    Estimate,
    /// A live fare.
    Live,
    /// It had no row in a list that ended at this price.
    AtLeast,
}

pub async fn search(
    question: Question,
    wishes: DestinationWishes,
    wallet: &Wallet<'_>,
    memory: &CalendarMemory,
) -> Result<Answer<Destinations>, Refusal> {
    let windows = if suits_shared_lists(&question) { Vec::new() } else { calendar_windows(&question) };
    let method = if windows.is_empty() { Method::Scan } else { Method::Scout };
    let demand = Demand {
        calendars: calendars::least_to_buy(&question, &windows),
        combinations: USUAL_BUDGET,
        is_scouted: true,
        at_most: Some(USUAL_BUDGET),
        ..Demand::default()
    };
    let mut run = wallet.open(Listing::Flights, demand).await?;
    let mut searcher = Searcher::new(&question, memory.of(wallet.payer()), &mut run);
    let mut floors = price_candidates(&mut searcher, &wishes, windows).await;
    confirm_the_cheapest(&mut searcher, &wishes).await;
    let findings = searcher.findings;
    let last_row = Totals::new(&question, &wishes, &findings).last_row();
    floors.retain(|_, floor| floor.figure() >= last_row && wishes.travellers == 1);
    let spent = wallet.close(run).await;

    let flights = Flights { question, method, findings, continuation: None };
    let mut found = Destinations { flights, wishes, floors, continuation: None };
    let coverage = found.take_stock();
    let mut notices = found.notices(&coverage);
    notices.extend(coverage.notices(&spent));
    Answer { found, coverage, spend: wallet.spend(), notices }.unless_refused()
}

fn suits_shared_lists(question: &Question) -> bool {
    let origins: usize = question.origins.iter().map(|place| place.airports.len()).sum();
    question.grid.size() <= MOST_CELLS_FOR_SHARED_LISTS * question.routes.len()
        && origins <= MOST_ORIGINS_FOR_SHARED_LISTS
        && !question.grid.cells().any(|cell| question.is_slow(cell))
}

/// By these calendars, or with none by shared lists. Returns the floors that those leave.
async fn price_candidates(
    searcher: &mut Searcher<'_, '_>,
    wishes: &DestinationWishes,
    mut windows: Vec<CalendarWindow>,
) -> BTreeMap<Cell, Amount> {
    if !windows.is_empty() {
        searcher.recall(&mut windows);
        let rows = wishes.rows.min(searcher.question.destinations.len());
        let for_live = |room: usize| (rows * wishes.travellers + SPARE_SEARCHES).min(room.div_ceil(2));
        calendars::buy(searcher, wishes, windows, for_live).await;
    }
    // Calendars may be down, or the budget too small for one, while searches work.
    if searcher.findings.estimates.is_empty() && searcher.findings.unpriced.is_empty() {
        let kept_back = SPARE_SEARCHES.min(searcher.run.room() / 10);
        return shared_lists::buy(searcher, wishes, kept_back).await;
    }
    BTreeMap::new()
}

async fn confirm_the_cheapest(searcher: &mut Searcher<'_, '_>, wishes: &DestinationWishes) {
    let question = searcher.question;
    for (wave, size) in [usize::MAX].into_iter().chain(wave_sizes()).enumerate() {
        let totals = Totals::new(question, wishes, &searcher.findings);
        let mut contenders = totals.contenders(&searcher.findings);
        // If the estimates hold, each row's lowest date is all that needs a search.
        if wave == 0 {
            contenders.retain(|contender| contender.turn == 0);
            contenders.truncate(wishes.rows);
        }
        let wanted = contenders.iter().map(|contender| contender.probes.len()).sum::<usize>().min(size);
        let room = searcher.run.room_for(wanted);
        let mut probes = Vec::new();
        for contender in contenders {
            // A total needs every traveller's fare, so half of a contender would be thrown away.
            let is_first_and_large = probes.is_empty() && contender.probes.len() <= searcher.run.room();
            if probes.len() + contender.probes.len() > room && !is_first_and_large {
                break;
            }
            probes.extend(contender.probes);
        }
        if probes.is_empty() {
            probes = probes_of_null_dates(&Scout::new(question, &searcher.findings, &totals));
        }
        if searcher.run.is_failing() || !searcher.search(probes).await {
            break;
        }
    }
    // It notes why the rest of the candidates went unpriced.
    searcher.run.room_for(question.grid.size() - searcher.findings.known_cells().count());
}

/// First the checks, and then the null dates of the routes where a check has found a fare.
fn probes_of_null_dates(scout: &Scout<&Totals>) -> Vec<Probe> {
    let checks = scout.unpriced_checks();
    if !checks.is_empty() {
        return checks;
    }
    scout.findings.unpriced.iter().flat_map(|cell| scout.probes(*cell)).take(LARGEST_WAVE).collect()
}

impl Destinations {
    fn totals(&self) -> Totals<'_> {
        Totals::new(&self.flights.question, &self.wishes, &self.flights.findings)
    }

    pub fn candidates(&self) -> usize {
        self.flights.question.destinations.len() + self.wishes.further_candidates
    }

    pub fn candidates_priced(&self) -> usize {
        self.with_a_price() + self.with_only_a_floor().len()
    }

    fn with_only_a_floor(&self) -> BTreeSet<usize> {
        let Flights { question, findings, .. } = &self.flights;
        let destination = |cell: Cell| question.route(cell).destination;
        let with_floors: BTreeSet<usize> = self.floors.keys().copied().map(destination).collect();
        &with_floors - &findings.known_cells().map(destination).collect()
    }

    /// With a fare or an estimate for every traveller, whether or not it passed the filters.
    fn with_a_price(&self) -> usize {
        let Flights { question, findings, .. } = &self.flights;
        let priced = findings.known().filter(|(_, state)| state.price().is_some());
        let travellers_priced = priced.map(|(cell, _)| question.route(cell));
        let travellers_priced = travellers_priced.map(|route| (route.destination, self.wishes.traveller_on(route)));
        let counts = travellers_priced.unique().counts_by(|(destination, _)| destination);
        let routes = self.wishes.routes_by_destination(question);
        let flying = |destination: usize| routes[destination].iter().filter(|routes| !routes.is_empty()).count();
        counts.into_iter().filter(|(destination, count)| *count == flying(*destination)).count()
    }

    /// The destinations that get a row, and what is known of the others. Both are cheapest first.
    pub fn ranked(&self, most_rows: usize) -> (Vec<Total<'_>>, Vec<Other>) {
        let question = &self.flights.question;
        let totals = self.totals();
        let shown = totals.within_max_price().count().min(most_rows);
        let mut expected = totals.lowest_expected();
        let mut rows = totals.live;
        let unshown = rows.split_off(shown);

        let other = |price: Money, kind: PriceKind, slot: Slot| {
            let return_date = question.grid.lengths()[slot.length].end(slot.date);
            Other { destination: slot.destination, price, kind, departure_date: slot.date, return_date }
        };
        for (cell, floor) in self.floors.iter().sorted_by_key(|(_, floor)| **floor) {
            let slot = Slot::of(question, *cell);
            expected.entry(slot.destination).or_insert((floor.of(question.terms.currency), slot));
        }
        let mut others = Vec::new();
        for (destination, (price, slot)) in expected {
            if rows.iter().any(|row| row.destination == destination) {
                continue;
            }
            let kind = if unshown.iter().any(|total| total.destination == destination && total.price == price) {
                PriceKind::Live
            } else if self.flights.method == Method::Scan || self.flights.findings.estimates.is_empty() {
                PriceKind::AtLeast
            } else {
                PriceKind::Estimate
            };
            others.push(other(price, kind, slot));
        }
        others.sort_by_key(|other| (other.kind == PriceKind::AtLeast, other.price.amount));
        (rows, others)
    }

    /// Also sets the continuation.
    fn take_stock(&mut self) -> Coverage {
        let Flights { question, findings, .. } = &self.flights;
        let totals = self.totals();
        let ends = LooseEnds::among(findings.known_cells(), &Scout::new(question, findings, &totals));
        let has_results = totals.within_max_price().next().is_some();
        let done = self.done_after(&ends.finished);
        let mut coverage = Coverage { has_results, ..ends.coverage(question, findings) };
        let further_cells = self.wishes.further_candidates * question.grid.size() / question.destinations.len();
        coverage.requested += further_cells;
        coverage.open += further_cells;

        if !done.is_empty() && done.len() < self.candidates() {
            let mut arguments = self.wishes.arguments.clone();
            arguments.insert("progress".into(), self.wishes.done.iter().chain(&done).join("-").into());
            (self.continuation, coverage.can_continue) = (Some(arguments), true);
        }
        coverage
    }

    /// A new candidate comes before more of a priced one. Once all are priced, those with open dates get another call.
    fn done_after(&self, finished: &[Cell]) -> Vec<Code> {
        let Flights { question, findings, .. } = &self.flights;
        let destination = |cell: Cell| question.route(cell).destination;
        let answered = findings.known().filter(|(_, state)| *state != State::Failed).map(|(cell, _)| cell);
        let mut done: BTreeSet<usize> = answered.chain(findings.unpriced.iter().copied()).map(destination).collect();
        done.extend(self.with_only_a_floor());
        if done.len() == self.candidates() {
            let finished = finished.iter().copied().counts_by(destination);
            done.retain(|destination| finished.get(destination) == Some(&question.cells_to(*destination)));
        }
        done.into_iter().map(|destination| question.destinations[destination].code).collect()
    }

    fn notices(&self, coverage: &Coverage) -> Vec<Notice> {
        let Flights { question, findings, .. } = &self.flights;
        let mut notices = Vec::new();
        if coverage.known == 0 {
            return self.flights.upkeep_notices();
        }
        let (priced, candidates) = (self.candidates_priced(), self.candidates());
        if self.wishes.are_chosen_by_us || priced < candidates {
            notices.push(Notice::CandidatesPriced {
                priced,
                only_a_floor: self.with_only_a_floor().len(),
                candidates,
                by_route_table: self.wishes.are_chosen_by_us,
            });
        }
        let series = findings.known_cells().map(|cell| (question.route(cell).destination, cell.series.length)).unique();
        let lengths_priced = series.counts_by(|(destination, _)| destination);
        let destinations = lengths_priced.values().filter(|count| **count < question.grid.lengths().len()).count();
        if destinations > 0 && coverage.open > 0 {
            notices.push(Notice::SomeLengthsOnly { destinations });
        }
        if !coverage.has_results {
            let (_, others) = self.ranked(0);
            let lowest_seen = findings.lowest_seen_by_cell().map(|(_, amount)| amount.of(question.terms.currency));
            let lowest_seen = lowest_seen.filter(|_| self.wishes.travellers == 1);
            let lowest = others.iter().map(|other| other.price).chain(lowest_seen).min_by_key(|price| price.amount);
            notices.push(lowest.map_or(Notice::NoFlights, |lowest| Notice::NoDestinationFits { lowest }));
        }
        if !findings.estimates.is_empty() && question.filters_more_than_price() {
            notices.push(Notice::EstimatesIgnoreFilters);
        }
        notices.retain(|notice| !matches!(notice, Notice::NoFlights) || coverage.is_settled());
        notices.extend(self.flights.upkeep_notices());
        notices
    }
}
