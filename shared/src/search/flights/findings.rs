//! Everything that a call has learnt about its cells.

use super::{
    Question,
    probe::{List, Probe, Scope},
    route::Pair,
    unseen::Unseen,
};
use crate::{
    fanout::Outcome,
    model::{Amount, Band, Fare},
    schedule::Cell,
    upstream::{Failure, flights::FareList},
};
use itertools::Itertools;
use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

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

/// A cell's live searches.
#[derive(Default)]
pub(super) struct Searched {
    pub scopes: BTreeMap<Scope, Lists>,
    /// Before our own filters.
    pub lowest_seen: Option<Amount>,
    /// Our filters that removed any of its fares.
    filters_broken: BTreeSet<&'static str>,
    /// The band belongs to a search's airport pair, so one row with it serves the pair's other rows.
    banded: Vec<Fare>,
}

/// What one cell's lists for one scope have shown.
#[derive(Default)]
pub(super) struct Lists {
    pub answered: Vec<List>,
    pub failure: Option<Failure>,
    pub unseen: Unseen,
    /// Those that passed our filters.
    pub fares: Vec<Fare>,
    /// Before our filters.
    pub had_rows: bool,
    /// The upstream lost rows of every list.
    incomplete: bool,
}

impl Lists {
    pub fn is_answered(&self) -> bool {
        !self.answered.is_empty()
    }
}

impl Searched {
    pub fn is_answered(&self) -> bool {
        self.scopes.values().any(Lists::is_answered)
    }

    fn fares(&self) -> impl Iterator<Item = &Fare> {
        self.scopes.values().flat_map(|lists| &lists.fares)
    }

    fn state(&self) -> State {
        if !self.is_answered() {
            State::Failed
        } else if self.fares().next().is_none() {
            self.lowest_seen.map_or(State::NoFlights, State::FilteredOut)
        } else {
            State::Live(self.fares().filter_map(Fare::amount).min())
        }
    }
}

#[derive(Default)]
pub struct Findings {
    pub(super) searched: BTreeMap<Cell, Searched>,
    pub(super) estimates: BTreeMap<Cell, Amount>,
    /// Their calendar shows no price, which may be the calendar's fault.
    pub(super) unpriced: BTreeSet<Cell>,
    /// Unpriced cells that live searches of their like have shown to have no flights.
    pub(super) flightless: BTreeSet<Cell>,
    /// Pairs that share a list, and have had a row in it.
    pub(super) heard: BTreeSet<Pair>,
    /// Pairs with a fare that their group's lists should have shown, and did not.
    pub(super) withheld: BTreeSet<Pair>,
    /// Planned, and then not run.
    lost: BTreeSet<Cell>,
    /// Why calendars failed.
    pub calendar_failures: Vec<Failure>,
    /// The age of each calendar that an earlier call paid for.
    pub reused_calendars: Vec<Duration>,
    /// The distinct fares that each of our filters removed.
    pub removed: BTreeMap<&'static str, BTreeSet<u64>>,
    /// Distinct, since the request for the band repeats rows.
    pub contradicting_rows: BTreeSet<u64>,
    pub any_list_cut: bool,
}

impl Findings {
    pub(super) fn record(&mut self, question: &Question, probe: Probe, outcome: Outcome<FareList>) {
        let cell = probe.cell;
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
        match answer {
            Ok(list) => {
                self.note_pairs(question, probe, &list);
                self.add_list(question, probe, list);
            }
            Err(failure) => {
                let searched = self.searched.entry(cell).or_default();
                searched.scopes.entry(probe.scope).or_default().failure = Some(failure);
            }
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

    fn note_pairs(&mut self, question: &Question, probe: Probe, list: &FareList) {
        match probe.scope {
            Scope::Group(_) => {
                if question.is_multi_airport(probe.cell, probe.scope) {
                    self.heard.extend(list.fares.iter().filter_map(Pair::flown_by));
                }
            }
            Scope::Pair(pair) => {
                let Some(group) = question.route(probe.cell).group_of(pair) else { return };
                let unseen = self.unseen(question, probe.cell, Scope::Group(group));
                if list.fares.iter().any(|fare| !unseen.could_include(fare)) {
                    self.withheld.insert(pair);
                }
            }
        }
    }

    fn add_list(&mut self, question: &Question, probe: Probe, list: FareList) {
        self.any_list_cut |= list.cut;
        let searched = self.searched.entry(probe.cell).or_default();
        let lists = searched.scopes.entry(probe.scope).or_default();
        // One list that is whole, in any order, makes up for an earlier one that was not.
        lists.incomplete = list.incomplete && (!lists.is_answered() || lists.incomplete);
        lists.answered.push(probe.list);
        lists.had_rows |= !list.fares.is_empty();
        lists.unseen.narrow(probe.list.order(), &list);
        for fare in list.fares {
            searched.lowest_seen = searched.lowest_seen.into_iter().chain(fare.amount()).min();
            if fare.band.is_some() && !searched.banded.iter().any(|other| other.has_same_airports(&fare)) {
                searched.banded.push(fare.clone());
            }
            let broken = question.limits.broken_by(&fare);
            for filter in &broken {
                searched.filters_broken.insert(filter);
                self.removed.entry(filter).or_default().insert(fare.id);
            }
            if broken.is_empty() {
                lists.fares.push(fare);
            }
        }
    }

    pub(super) fn lists(&self, cell: Cell, scope: Scope) -> Option<&Lists> {
        self.searched.get(&cell)?.scopes.get(&scope)
    }

    /// By this call or an earlier one, whatever came of it.
    pub(super) fn was_asked(&self, question: &Question, cell: Cell, scope: Scope) -> bool {
        self.lists(cell, scope).is_some() || question.earlier.asked(cell, scope).is_some()
    }

    /// By this call or an earlier one.
    pub(super) fn was_answered(&self, question: &Question, probe: Probe) -> bool {
        let Probe { cell, scope, list } = probe;
        self.lists(cell, scope).is_some_and(|lists| lists.answered.contains(&list))
            || question.earlier.asked(cell, scope).is_some_and(|asked| asked.answered.contains(&list))
    }

    /// What this call's lists left out, or an earlier call's if it finished the scope.
    pub(super) fn unseen(&self, question: &Question, cell: Cell, scope: Scope) -> Unseen {
        match question.earlier.asked(cell, scope) {
            Some(asked) if asked.is_finished => Unseen::from_price(asked.unseen_from),
            _ => self.lists(cell, scope).map(|lists| lists.unseen).unwrap_or_default(),
        }
    }

    pub fn state(&self, cell: Cell) -> State {
        if let Some(searched) = self.searched.get(&cell) {
            searched.state()
        } else if let Some(estimate) = self.estimates.get(&cell) {
            State::Estimated(*estimate)
        } else if self.flightless.contains(&cell) {
            State::NoFlights
        } else {
            State::NotSearched
        }
    }

    /// The cells that are in any state but "not searched", in order.
    pub(super) fn known_cells(&self) -> impl Iterator<Item = Cell> {
        self.searched.keys().merge(self.estimates.keys()).merge(&self.flightless).dedup().copied()
    }

    /// The known cells, and those that an earlier call began, in order.
    pub(super) fn tracked_cells(&self, question: &Question) -> impl Iterator<Item = Cell> {
        self.known_cells().merge(question.earlier.begun()).dedup()
    }

    /// The cells that were answered or estimated, in order.
    pub(super) fn informed_cells(&self) -> impl Iterator<Item = Cell> {
        self.known_cells().filter(|cell| self.state(*cell) != State::Failed)
    }

    pub fn known(&self) -> impl Iterator<Item = (Cell, State)> {
        self.known_cells().map(|cell| (cell, self.state(cell)))
    }

    pub fn offers(&self) -> impl Iterator<Item = Offer<'_>> {
        self.searched.iter().flat_map(|(&cell, searched)| searched.fares().map(move |fare| Offer { cell, fare }))
    }

    pub fn band(&self, offer: Offer) -> Option<Band> {
        let siblings = &self.searched.get(&offer.cell)?.banded;
        offer.fare.band.or_else(|| siblings.iter().find(|other| other.has_same_airports(offer.fare))?.band)
    }

    /// The scope whose list had this fare.
    pub(super) fn scope_of(&self, offer: Offer) -> Option<Scope> {
        let mut scopes = self.searched.get(&offer.cell)?.scopes.iter();
        let (scope, _) = scopes.find(|(_, lists)| lists.fares.iter().any(|fare| fare.id == offer.fare.id))?;
        Some(*scope)
    }

    /// Why a search of this cell failed, if one did.
    pub(super) fn failure(&self, cell: Cell) -> Option<&Failure> {
        self.searched.get(&cell)?.scopes.values().find_map(|lists| lists.failure.as_ref())
    }

    /// Of any calendar or search.
    pub fn first_failure(&self) -> Option<&Failure> {
        self.calendar_failures.first().or_else(|| self.searched_cells().find_map(|cell| self.failure(cell)))
    }

    /// Whether some cell has had neither a calendar nor a search.
    pub fn has_unread_cells(&self, question: &Question) -> bool {
        self.known_cells().merge(self.unpriced.iter().copied()).dedup().count() < question.grid.size()
    }

    pub fn was_searched(&self, cell: Cell) -> bool {
        self.searched.contains_key(&cell)
    }

    pub fn searched_cells(&self) -> impl Iterator<Item = Cell> {
        self.searched.keys().copied()
    }

    /// Our filters that removed a fare of any of these cells.
    pub fn filters_broken(&self, among: impl Fn(Cell) -> bool) -> Vec<&'static str> {
        let searched = self.searched.iter().filter(|(cell, _)| among(**cell));
        let filters: BTreeSet<_> = searched.flat_map(|(_, searched)| searched.filters_broken.iter().copied()).collect();
        filters.into_iter().collect()
    }

    pub fn incomplete_lists(&self) -> usize {
        self.searched.values().flat_map(|searched| searched.scopes.values()).filter(|lists| lists.incomplete).count()
    }

    pub fn lost(&self) -> usize {
        self.lost.len()
    }

    /// Before our own filters.
    pub fn lowest_seen_by_cell(&self) -> impl Iterator<Item = (Cell, Amount)> {
        self.searched.iter().filter_map(|(cell, searched)| Some((*cell, searched.lowest_seen?)))
    }
}
