//! Everything that a call has learnt about its cells.

use super::Question;
use crate::{
    fanout::Outcome,
    money::Price,
    schedule::Cell,
    upstream::flights::{Band, Fare, FareList, Order},
};
use std::collections::{BTreeMap, BTreeSet};

/// Each cell ends in exactly one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// With its lowest live fare, if any row has a price.
    Live(Option<Price>),
    Estimated(Price),
    Empty,
    Failed,
    NotSearched,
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
    failure: Option<String>,
    /// Before our own filters.
    pub lowest_seen: Option<Price>,
    fares: Vec<Fare>,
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
    pub(super) estimates: BTreeMap<Cell, Option<Price>>,
    /// Cells that their calendar should have priced and did not.
    pub(super) uncharted: BTreeSet<Cell>,
    /// Planned, and then not run.
    lost: BTreeSet<Cell>,
    /// Why calendars failed.
    pub calendar_failures: Vec<String>,
    /// The distinct fares that each of our filters removed.
    pub removed: BTreeMap<&'static str, BTreeSet<Vec<u8>>>,
    /// Distinct, since the request for the band repeats rows.
    pub contradicting_rows: BTreeSet<Vec<u8>>,
    pub any_list_cut: bool,
}

impl Findings {
    pub(super) fn record(&mut self, question: &Question, cell: Cell, order: Order, outcome: Outcome<FareList>) {
        let answer = match outcome {
            Outcome::NotSent(cut) => {
                if cut.is_loss() && !self.searched.contains_key(&cell) {
                    self.lost.insert(cell);
                }
                return;
            }
            Outcome::Failed(reason) => Err(reason),
            Outcome::Answered(mut list) => {
                let received = list.fares.len();
                let dropped = list.fares.extract_if(.., |fare| question.is_contradicted_by(cell, fare));
                self.contradicting_rows.extend(dropped.map(|fare| fare.identity().to_vec()));
                if received > 0 && list.fares.is_empty() {
                    Err("every row was for another search".into())
                } else {
                    Ok(list)
                }
            }
        };
        self.lost.remove(&cell);
        let searched = self.searched.entry(cell).or_default();
        searched.orders_tried.push(order);
        let list = match answer {
            Ok(list) => list,
            Err(reason) => return searched.failure = Some(reason),
        };
        let hides = list.cut && order != Order::Price && !(order == Order::Default && question.is_nonstop());
        searched.may_hide_cheaper = hides && (searched.may_hide_cheaper || !searched.answered);
        searched.incomplete = list.incomplete && (searched.incomplete || !searched.answered);
        searched.answered = true;
        self.any_list_cut |= list.cut;
        for fare in list.fares {
            searched.lowest_seen = searched.lowest_seen.into_iter().chain(fare.price).min();
            if fare.band.is_some() && !searched.banded.iter().any(|other| same_pair(other, &fare)) {
                searched.banded.push(fare.clone());
            }
            let mut fits = true;
            for filter in question.limits.broken_by(&fare) {
                self.removed.entry(filter).or_default().insert(fare.identity().to_vec());
                fits = false;
            }
            if fits {
                searched.fares.push(fare);
            }
        }
    }

    pub fn state(&self, cell: Cell) -> State {
        match (self.searched.get(&cell), self.estimates.get(&cell)) {
            (Some(searched), _) if !searched.answered => State::Failed,
            (Some(searched), _) if searched.fares.is_empty() => State::Empty,
            (Some(searched), _) => State::Live(searched.fares.iter().filter_map(|fare| fare.price).min()),
            (None, Some(Some(price))) => State::Estimated(*price),
            (None, Some(None)) => State::Empty,
            (None, None) => State::NotSearched,
        }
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
        offer.fare.band.or_else(|| siblings.iter().find(|other| same_pair(other, offer.fare))?.band)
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

    pub fn failures(&self) -> impl Iterator<Item = (Cell, &str)> {
        let failed = self.searched.iter().filter(|(_, searched)| searched.has_failed());
        failed.map(|(cell, searched)| (*cell, searched.failure.as_deref().unwrap_or_default()))
    }

    pub fn incomplete_lists(&self) -> usize {
        self.searched.values().filter(|searched| searched.incomplete).count()
    }

    pub fn lost(&self) -> usize {
        self.lost.len()
    }

    /// Before our own filters.
    pub fn lowest_seen_by_cell(&self) -> impl Iterator<Item = (Cell, Price)> {
        self.searched.iter().filter_map(|(cell, searched)| Some((*cell, searched.lowest_seen?)))
    }

    pub fn may_hide_cheaper(&self) -> bool {
        self.searched.values().any(|searched| searched.may_hide_cheaper)
    }
}

fn same_pair(one: &Fare, other: &Fare) -> bool {
    (one.from, one.to) == (other.from, other.to)
}
