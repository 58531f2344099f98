//! What a search for destinations came to: its rows, the others' prices, and what is left to do. It is pure.

use super::{
    DestinationWishes, Total,
    totals::{Expected, PriceKind, Slot, Totals},
};
use crate::{
    model::Amount,
    places::Code,
    schedule::Cell,
    search::{
        Coverage, Notice,
        flights::{Findings, Flights, Question, loose_ends::LooseEnds, scout::Scout},
    },
};
use itertools::Itertools;
use serde_json::{Map, Value};
use std::collections::BTreeMap;

const MOST_NAMED: usize = 10;

pub struct Destinations {
    pub flights: Flights,
    pub wishes: DestinationWishes,
    /// For each destination that has one, its lowest price of any kind.
    lowest: BTreeMap<usize, Expected>,
    /// Asks for the next candidates.
    pub continuation: Option<Map<String, Value>>,
}

/// How far a call got with one destination.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Untouched,
    /// Some of its dates or lengths could still change the rows.
    InPart,
    Finished,
}

impl Destinations {
    /// `floors` are for the cells that shared a cut list and had no row in it.
    pub(super) fn new(
        flights: Flights,
        wishes: DestinationWishes,
        floors: &BTreeMap<Cell, Amount>,
    ) -> (Self, Coverage, Vec<Notice>) {
        let Flights { question, findings, .. } = &flights;
        let totals = Totals::new(question, &wishes, findings);
        let mut lowest = totals.lowest_expected();
        // One traveller's floor says nothing of a sum.
        let rules_out = |floor: &Amount| floor.figure() >= totals.bar_for_a_new_row && wishes.travellers == 1;
        for (cell, floor) in floors.iter().filter(|(_, floor)| rules_out(floor)).sorted_by_key(|(_, floor)| **floor) {
            let (price, slot) = (floor.of(question.terms.currency), Slot::of(question, *cell));
            lowest.entry(slot.destination).or_insert(Expected { price, kind: PriceKind::AtLeast, slot });
        }

        let ends = LooseEnds::among(findings.known_cells(), &Scout::new(question, findings, &totals));
        let progress = progress_by_destination(question, findings, &ends.finished, &lowest);
        let has_results = totals.within_max_price().next().is_some();
        let mut coverage = Coverage { has_results, ..ends.coverage(question, findings) };
        let further_cells = wishes.further_candidates * question.grid.size() / question.destinations.len();
        coverage.requested += further_cells;
        coverage.open += further_cells;

        let mut found = Self { flights, wishes, lowest, continuation: None };
        found.continuation = found.continuation_after(&progress);
        coverage.can_continue = found.continuation.is_some();
        let notices = found.notices(&coverage, &progress);
        (found, coverage, notices)
    }

    pub fn candidates(&self) -> usize {
        self.flights.question.destinations.len() + self.wishes.further_candidates
    }

    pub fn candidates_priced(&self) -> usize {
        self.lowest.len()
    }

    /// Cheapest first.
    pub fn rows(&self) -> Vec<Total<'_>> {
        let totals = Totals::new(&self.flights.question, &self.wishes, &self.flights.findings);
        let count = totals.within_max_price().count().min(self.wishes.rows);
        totals.live.into_iter().take(count).collect()
    }

    /// The priced destinations that have none of these rows. Cheapest first, and floors last.
    pub fn others(&self, rows: &[Total]) -> Vec<Expected> {
        let has_row = |other: &Expected| rows.iter().any(|row| row.destination == other.slot.destination);
        let others = self.lowest.values().copied().filter(|other| !has_row(other));
        others.sorted_by_key(|other| (other.kind == PriceKind::AtLeast, other.price.amount)).collect()
    }

    fn codes_at(&self, progress: &[Progress], wanted: Progress) -> Vec<Code> {
        let places = self.flights.question.destinations.iter().zip(progress);
        places.filter(|(_, progress)| **progress == wanted).map(|(place, _)| place.code).collect()
    }

    /// A place that was named gets another call until it is finished. In an area, a new candidate is worth more.
    fn continuation_after(&self, progress: &[Progress]) -> Option<Map<String, Value>> {
        let finished = self.codes_at(progress, Progress::Finished);
        let mut in_part = self.codes_at(progress, Progress::InPart);
        let has_new_candidates = finished.len() + in_part.len() < self.candidates();
        let moves_on = has_new_candidates && (self.wishes.are_chosen_by_us || finished.is_empty());
        if !moves_on {
            in_part.clear();
        }
        let newly_done = finished.len() + in_part.len();
        let has_learnt_nothing = self.flights.findings.known_cells().next().is_none();
        if has_learnt_nothing || newly_done == 0 || newly_done == self.candidates() {
            return None;
        }
        let mut done = self.wishes.done.clone();
        done.finished.extend(finished);
        done.in_part.extend(in_part);
        let mut arguments = self.wishes.arguments.clone();
        arguments.insert("progress".into(), done.to_string().into());
        Some(arguments)
    }

    fn notices(&self, coverage: &Coverage, progress: &[Progress]) -> Vec<Notice> {
        let Flights { question, findings, .. } = &self.flights;
        if coverage.known == 0 {
            return self.flights.upkeep_notices();
        }
        let mut notices = Vec::new();
        let count = |wanted| progress.iter().filter(|progress| **progress == wanted).count();
        if self.wishes.are_chosen_by_us || count(Progress::Finished) < self.candidates() {
            notices.push(Notice::CandidatesPriced {
                priced: self.candidates_priced(),
                only_a_floor: self.lowest.values().filter(|other| other.kind == PriceKind::AtLeast).count(),
                in_part: count(Progress::InPart),
                candidates: self.candidates(),
                by_route_table: self.wishes.are_chosen_by_us,
            });
        }
        if !self.wishes.done.in_part.is_empty() {
            notices.push(Notice::EarlierSearchedInPart { destinations: self.wishes.done.in_part.len() });
        }
        let has_no_flights = |index: &usize| progress[*index] == Progress::Finished && !self.lowest.contains_key(index);
        let flightless = (0..progress.len()).filter(has_no_flights).map(|index| question.destinations[index].code);
        let destinations = flightless.take(MOST_NAMED).collect_vec();
        if !destinations.is_empty() && !self.wishes.are_chosen_by_us {
            notices.push(Notice::NoFlightsTo { destinations });
        }
        if !coverage.has_results {
            match self.others(&[]).first() {
                Some(other) => notices.push(Notice::NoDestinationFits { lowest: other.price }),
                None if coverage.is_settled() => notices.push(Notice::NoFlights),
                None => {}
            }
        }
        if !findings.estimates.is_empty() && question.filters_more_than_price() {
            notices.push(Notice::EstimatesIgnoreFilters);
        }
        notices.extend(self.flights.upkeep_notices());
        notices
    }
}

fn progress_by_destination(
    question: &Question,
    findings: &Findings,
    finished: &[Cell],
    lowest: &BTreeMap<usize, Expected>,
) -> Vec<Progress> {
    let destination = |cell: Cell| question.route(cell).destination;
    let mut progress = vec![Progress::Untouched; question.destinations.len()];
    for cell in findings.informed_cells().chain(findings.unpriced.iter().copied()) {
        progress[destination(cell)] = Progress::InPart;
    }
    for priced in lowest.keys() {
        progress[*priced] = Progress::InPart;
    }
    let mut cells_left = vec![0; progress.len()];
    for series in question.grid.series() {
        cells_left[question.routes[series.route].destination] += question.grid.size_of(series);
    }
    for cell in finished {
        cells_left[destination(*cell)] -= 1;
    }
    for (index, left) in cells_left.into_iter().enumerate() {
        if left == 0 {
            progress[index] = Progress::Finished;
        }
    }
    progress
}
