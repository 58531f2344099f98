//! Everything that a call has learnt about its cells.

use super::Question;
use crate::{
    fanout::Outcome,
    model::{Amount, Band, Fare},
    schedule::Cell,
    upstream::{
        Failure,
        flights::{FareList, Order},
    },
};
use std::collections::{BTreeMap, BTreeSet};

/// Each cell ends in exactly one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// With its lowest live fare, if any row has a price.
    Live(Option<Amount>),
    Estimated(Amount),
    /// It has fares, and none passed our filters. With the lowest of them.
    FilteredOut(Amount),
    NoFlights,
    Failed,
    NotSearched,
    /// The weekdays or a skip code leave it out of the question.
    NotAsked,
}

impl State {
    /// What a calendar shows for the cell.
    pub fn price(self) -> Option<Amount> {
        match self {
            Self::Live(price) => price,
            Self::Estimated(price) | Self::FilteredOut(price) => Some(price),
            _ => None,
        }
    }
}

/// A live fare that passed the filters, and the cell that it answers.
#[derive(Clone, Copy)]
pub struct Offer<'a> {
    pub cell: Cell,
    pub fare: &'a Fare,
}

#[derive(Default)]
pub(super) struct Searched {
    pub orders_tried: Vec<Order>,
    answered: bool,
    incomplete: bool,
    /// Its list was cut in an order that can leave a cheaper fare beyond the cut.
    pub may_hide_cheaper: bool,
    failure: Option<Failure>,
    /// Before our own filters.
    pub lowest_seen: Option<Amount>,
    fares: Vec<Fare>,
    /// Our filters that removed any of its fares.
    filters_broken: BTreeSet<&'static str>,
    /// The band belongs to a search's airport pair, so one row with it serves the pair's other rows.
    banded: Vec<Fare>,
}

impl Searched {
    /// An answer in one order does not make up for a failure in the order that had the cheapest fare.
    fn has_failed(&self) -> bool {
        !self.answered || (self.may_hide_cheaper && self.failure.is_some())
    }
}

#[derive(Default)]
pub struct Findings {
    pub(super) searched: BTreeMap<Cell, Searched>,
    /// `None` where the calendar has no fare.
    pub(super) estimates: BTreeMap<Cell, Option<Amount>>,
    /// Cells that their calendar should have priced and did not.
    pub(super) unestimated: BTreeSet<Cell>,
    /// Planned, and then not run.
    lost: BTreeSet<Cell>,
    /// Why calendars failed.
    pub calendar_failures: Vec<Failure>,
    /// The distinct fares that each of our filters removed.
    pub removed: BTreeMap<&'static str, BTreeSet<u64>>,
    /// Distinct, since the request for the band repeats rows.
    pub contradicting_rows: BTreeSet<u64>,
    pub any_list_cut: bool,
}

impl Findings {
    pub(super) fn record(&mut self, question: &Question, cell: Cell, order: Order, outcome: Outcome<FareList>) {
        let answer = match outcome {
            Outcome::NotSent(reason) => {
                if reason.is_loss() && !self.was_searched(cell) {
                    self.lost.insert(cell);
                }
                return;
            }
            Outcome::Failed(failure) => Err(failure),
            Outcome::Answered(list) => self.without_contradictions(question, cell, list),
        };
        self.lost.remove(&cell);
        let searched = self.searched.entry(cell).or_default();
        searched.orders_tried.push(order);
        match answer {
            Ok(list) => self.add_list(question, cell, order, list),
            Err(failure) => searched.failure = Some(failure),
        }
    }

    fn without_contradictions(
        &mut self,
        question: &Question,
        cell: Cell,
        mut list: FareList,
    ) -> Result<FareList, Failure> {
        let received = list.fares.len();
        let dropped = list.fares.extract_if(.., |fare| question.is_contradicted_by(cell, fare));
        self.contradicting_rows.extend(dropped.map(|fare| fare.id));
        if received > 0 && list.fares.is_empty() {
            return Err(Failure::lasting("every row was for another search"));
        }
        Ok(list)
    }

    fn add_list(&mut self, question: &Question, cell: Cell, order: Order, mut list: FareList) {
        let searched = self.searched.entry(cell).or_default();
        let is_in_price_order = order == Order::Price || (order == Order::Default && question.is_nonstop());
        // One list that is whole, in any order, makes up for an earlier one that was not.
        let is_first = !searched.answered;
        searched.may_hide_cheaper = list.cut && !is_in_price_order && (is_first || searched.may_hide_cheaper);
        searched.incomplete = list.incomplete && (is_first || searched.incomplete);
        searched.answered = true;
        self.any_list_cut |= list.cut;
        for fare in &list.fares {
            searched.lowest_seen = searched.lowest_seen.into_iter().chain(fare.amount()).min();
            if fare.band.is_some() && !searched.banded.iter().any(|other| other.has_same_airports(fare)) {
                searched.banded.push(fare.clone());
            }
        }
        list.fares.retain(|fare| {
            let broken = question.limits.broken_by(fare);
            for filter in &broken {
                searched.filters_broken.insert(filter);
                self.removed.entry(filter).or_default().insert(fare.id);
            }
            broken.is_empty()
        });
        searched.fares.append(&mut list.fares);
    }

    pub fn state(&self, cell: Cell) -> State {
        match (self.searched.get(&cell), self.estimates.get(&cell)) {
            (Some(searched), _) if !searched.answered => State::Failed,
            (Some(searched), _) if searched.fares.is_empty() => {
                searched.lowest_seen.map_or(State::NoFlights, State::FilteredOut)
            }
            (Some(searched), _) => State::Live(searched.fares.iter().filter_map(|fare| fare.amount()).min()),
            (None, Some(Some(price))) => State::Estimated(*price),
            (None, Some(None)) => State::NoFlights,
            (None, None) => State::NotSearched,
        }
    }

    /// Like [`Self::state`], for a cell that may not be in the question.
    pub fn state_in(&self, question: &Question, cell: Cell) -> State {
        if question.grid.contains(cell) { self.state(cell) } else { State::NotAsked }
    }

    /// The cells that are in any state but "not searched", in order.
    pub fn known(&self) -> impl Iterator<Item = (Cell, State)> {
        let cells =
            itertools::merge(self.searched.keys(), self.estimates.keys().filter(|cell| !self.was_searched(**cell)));
        cells.map(|cell| (*cell, self.state(*cell)))
    }

    pub fn offers(&self) -> impl Iterator<Item = Offer<'_>> {
        self.searched.iter().flat_map(|(&cell, searched)| searched.fares.iter().map(move |fare| Offer { cell, fare }))
    }

    pub fn band(&self, offer: Offer) -> Option<Band> {
        let siblings = &self.searched.get(&offer.cell)?.banded;
        offer.fare.band.or_else(|| siblings.iter().find(|other| other.has_same_airports(offer.fare))?.band)
    }

    pub fn was_searched(&self, cell: Cell) -> bool {
        self.searched.contains_key(&cell)
    }

    /// Searched live, and answered in full.
    pub fn is_complete(&self, cell: Cell) -> bool {
        self.searched.get(&cell).is_some_and(|searched| !searched.has_failed() && !searched.incomplete)
    }

    pub fn searched_cells(&self) -> impl Iterator<Item = Cell> {
        self.searched.keys().copied()
    }

    pub fn failures(&self) -> impl Iterator<Item = (Cell, &Failure)> {
        let failed = self.searched.iter().filter(|(_, searched)| searched.has_failed());
        failed.filter_map(|(cell, searched)| Some((*cell, searched.failure.as_ref()?)))
    }

    /// Our filters that removed a fare of any of these cells.
    pub fn filters_broken(&self, among: impl Fn(Cell) -> bool) -> Vec<&'static str> {
        let searched = self.searched.iter().filter(|(cell, _)| among(**cell));
        let filters: BTreeSet<_> = searched.flat_map(|(_, searched)| searched.filters_broken.iter().copied()).collect();
        filters.into_iter().collect()
    }

    pub fn incomplete_lists(&self) -> usize {
        self.searched.values().filter(|searched| searched.incomplete).count()
    }

    pub fn lost(&self) -> usize {
        self.lost.len()
    }

    /// Before our own filters.
    pub fn lowest_seen_by_cell(&self) -> impl Iterator<Item = (Cell, Amount)> {
        self.searched.iter().filter_map(|(cell, searched)| Some((*cell, searched.lowest_seen?)))
    }

    pub fn may_hide_cheaper(&self) -> bool {
        self.searched.values().any(|searched| searched.may_hide_cheaper)
    }
}
