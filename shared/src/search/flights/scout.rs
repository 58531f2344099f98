//! A scout's one decision, which is pure: given what is known, where each cell stands against the goal.

use super::{
    Findings, Goal, Prospect, Question, TopRow,
    goal::AnyFare,
    probe::{Probe, Scope},
    silent_pairs,
};
use crate::{model::Amount, schedule::Cell, upstream::Failure};
use itertools::Itertools;
use std::collections::BTreeSet;

/// Where one scope of a cell stands.
#[derive(Clone, Copy)]
pub(super) enum Standing<'a> {
    /// No fare that we have not seen could serve the goal.
    Settled,
    /// One could, and this is the search for it.
    Open(Probe),
    Failed(&'a Failure),
    /// One could, and every order of the upstream's list has been tried.
    Unsettled,
}

pub(super) struct Scout<'a, G> {
    pub question: &'a Question,
    pub findings: &'a Findings,
    pub goal: G,
    scale: f64,
    /// The silent pairs that each cell waits for.
    pairs_to_try: BTreeSet<(Cell, Scope)>,
}

impl<'a> Scout<'a, AnyFare> {
    /// For asking what could exist. A silent pair could have a fare, whether or not its group's lists are done.
    pub fn of_any_fare(question: &'a Question, findings: &'a Findings) -> Self {
        let pairs_to_try = silent_pairs::to_try(question, findings, findings.searched_cells());
        Self { question, findings, goal: AnyFare, scale: findings.floor_scale(question), pairs_to_try }
    }
}

impl<'a> Scout<'a, TopRow> {
    pub fn of_top_row(question: &'a Question, findings: &'a Findings) -> Self {
        Self::new(question, findings, TopRow::new(question, findings))
    }
}

impl<'a, G: Goal> Scout<'a, G> {
    pub fn new(question: &'a Question, findings: &'a Findings, goal: G) -> Self {
        let scale = findings.floor_scale(question);
        let mut scout = Self { question, findings, goal, scale, pairs_to_try: BTreeSet::new() };
        let begun = findings.searched_cells().merge(question.earlier.begun()).dedup();
        let exhausted = begun.filter(|cell| scout.is_promising(*cell) && scout.is_exhausted(*cell));
        scout.pairs_to_try = silent_pairs::to_try(question, findings, exhausted);
        scout
    }

    /// The least that a fare of this cell can cost, as far as the calendars tell.
    fn floor(&self, cell: Cell) -> f64 {
        match self.findings.estimates.get(&cell) {
            // Fares are whole figures, so a fraction would only reopen ties.
            Some(estimate) if self.scale < 1.0 => (estimate.figure() * self.scale).round(),
            Some(estimate) => estimate.figure(),
            None => 0.0,
        }
    }

    fn could_win(&self, cell: Cell, prospect: Prospect) -> bool {
        self.question.could_pass(prospect) && self.goal.gains_from(cell, prospect)
    }

    /// Whether the calendars leave room for a winner in this cell.
    fn is_promising(&self, cell: Cell) -> bool {
        self.could_win(cell, Prospect { price: self.floor(cell), ..Prospect::default() })
    }

    /// The promising ones among these cells, lowest first.
    fn promising(&self, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let lowest = |cell: &Cell| {
            let price = self.findings.estimates.get(cell).copied();
            let price = price.or_else(|| self.findings.searched.get(cell)?.lowest_seen);
            (price.is_none(), price, cell.date)
        };
        cells.filter(|cell| self.is_promising(*cell)).sorted_by_cached_key(lowest).collect()
    }

    /// Its groups have nothing more to give.
    fn is_exhausted(&self, cell: Cell) -> bool {
        let mut groups = (0..self.question.route(cell).groups.len()).map(Scope::Group);
        groups.all(|scope| matches!(self.standing(cell, scope), Standing::Settled | Standing::Unsettled))
    }

    /// Whether this scope is only a silent pair that waits for its trial.
    fn is_on_trial(&self, cell: Cell, scope: Scope) -> bool {
        self.pairs_to_try.contains(&(cell, scope))
    }

    /// The route's groups, and the pairs that this cell must ask for by themselves.
    pub fn scopes(&self, cell: Cell) -> Vec<Scope> {
        let route = self.question.route(cell);
        let mut scopes = (0..route.groups.len()).map(Scope::Group).collect_vec();
        for pair in route.pairs() {
            let scope = Scope::Pair(pair);
            let was_begun = self.question.earlier.asked(cell, scope).is_some();
            let has_failed = self.findings.lists(cell, scope).is_some_and(|lists| !lists.is_answered());
            if self.findings.withheld.contains(&pair)
                || self.question.earlier.withheld.contains(&pair)
                || self.is_on_trial(cell, scope)
                || was_begun
                || has_failed
            {
                scopes.push(scope);
            }
        }
        scopes
    }

    pub fn standing(&self, cell: Cell, scope: Scope) -> Standing<'a> {
        let lists = self.findings.lists(cell, scope);
        let earlier = self.question.earlier.asked(cell, scope);
        let prospects = self.findings.unseen(self.question, cell, scope).prospects(self.floor(cell));
        let could_hold_a_winner = prospects.into_iter().any(|prospect| self.could_win(cell, prospect));
        if !could_hold_a_winner || earlier.is_some_and(|asked| asked.is_finished) {
            return Standing::Settled;
        }
        if let Some(failure) = lists.and_then(|lists| lists.failure.as_ref()) {
            return Standing::Failed(failure);
        }
        for list in self.question.lists_for(cell, scope) {
            let probe = Probe { cell, scope, list };
            if !self.findings.was_answered(self.question, probe) {
                return Standing::Open(probe);
            }
        }
        Standing::Unsettled
    }

    /// The best that the cell's unseen fares could be and still pass the filters.
    pub fn prospects(&self, cell: Cell) -> Vec<Prospect> {
        if self.is_flightless(cell) {
            return Vec::new();
        }
        let unseen = self.scopes(cell).into_iter().map(|scope| self.findings.unseen(self.question, cell, scope));
        let prospects = unseen.flat_map(|unseen| unseen.prospects(self.floor(cell)));
        prospects.filter(|prospect| self.question.could_pass(*prospect)).collect()
    }

    fn is_flightless(&self, cell: Cell) -> bool {
        self.findings.flightless.contains(&cell) && !self.findings.was_searched(cell)
    }

    /// The searches that test the calendars' null dates, on the routes where one of those could win.
    pub fn unpriced_checks(&self) -> Vec<Probe> {
        let awaiting = self.findings.awaiting_checks(self.question).into_iter();
        let routes: BTreeSet<usize> =
            awaiting.filter(|cell| self.is_promising(*cell)).map(|cell| cell.series.route).collect();
        let mut checks = self.findings.unpriced_checks(self.question);
        checks.retain(|cell| routes.contains(&cell.series.route));
        let any_fare = Scout::of_any_fare(self.question, self.findings);
        checks.into_iter().flat_map(|cell| any_fare.probes(cell)).collect()
    }

    /// Each of the cell's scopes that is not settled.
    pub fn loose_ends(&self, cell: Cell) -> Vec<Standing<'a>> {
        if self.is_flightless(cell) || !self.is_promising(cell) {
            return Vec::new();
        }
        let standings = self.scopes(cell).into_iter().map(|scope| self.standing(cell, scope));
        standings.filter(|standing| !matches!(standing, Standing::Settled)).collect()
    }

    /// The next search of each of the cell's open scopes.
    pub fn every_probe(&self, cell: Cell) -> Vec<Probe> {
        let mut probes = Vec::new();
        for standing in self.loose_ends(cell) {
            if let Standing::Open(probe) = standing {
                probes.push(probe);
            }
        }
        probes
    }

    /// The cell's next searches.
    pub fn probes(&self, cell: Cell) -> Vec<Probe> {
        let mut probes = self.every_probe(cell);
        // With an estimate to check it against, the likeliest scope may be all that the cell needs.
        if probes.len() > 1 && self.findings.estimates.contains_key(&cell) && !self.findings.was_searched(cell) {
            let likeliest = self.cheapest_scope_on(cell.series.route);
            probes.sort_by_key(|probe| Some(probe.scope) != likeliest);
            probes.truncate(1);
        }
        probes
    }

    fn cheapest_scope_on(&self, route: usize) -> Option<Scope> {
        let offers = self.findings.offers().filter(|offer| offer.cell.series.route == route);
        let priced = offers.filter_map(|offer| Some((offer.fare.amount()?, offer)));
        let (_, cheapest): (Amount, _) = priced.min_by_key(|(amount, _)| *amount)?;
        self.findings.scope_of(cheapest)
    }

    /// The next searches of the cells that anything is known of, lowest cell first.
    pub fn contenders(&self) -> impl Iterator<Item = Probe> {
        let cells = self.findings.tracked_cells(self.question);
        let probes = self.promising(cells).into_iter().flat_map(|cell| self.probes(cell));
        // One trial of a silent pair speaks for every cell that waits for it.
        let mut on_trial = BTreeSet::new();
        probes.filter(move |probe| !self.is_on_trial(probe.cell, probe.scope) || on_trial.insert(probe.scope))
    }
}

#[cfg(test)]
mod tests;
