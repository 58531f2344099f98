//! A list for several pairs of airports promises none of them a row, even one with the lowest fare. A pair that has
//! had no row is *silent*. It is tried once by itself, and if that shows a fare that was withheld, on every cell.

use super::{
    Findings, Question,
    probe::Scope,
    route::{Pair, Route},
};
use crate::schedule::Cell;
use std::collections::{BTreeMap, BTreeSet};

const MOST_EMPTY_TRIALS: usize = 3;

/// The untried silent pairs of `cells`, which could still hold a winner though their groups are done.
pub(super) fn to_try(
    question: &Question,
    findings: &Findings,
    cells: impl Iterator<Item = Cell>,
) -> BTreeSet<(Cell, Scope)> {
    let cleared = cleared_pairs(question, findings);
    let mut trials = BTreeSet::new();
    for cell in cells {
        let route = question.route(cell);
        // Pairs with no direct flight are too many between big cities, and seldom the cheapest.
        let tries_all = !route.has_many_pairs() && promises_less_than_was_shown(question, findings, cell);
        for pair in pairs_sharing_a_list(route) {
            let is_new = !cleared.contains(&pair) && !findings.was_asked(question, cell, Scope::Pair(pair));
            if is_new && (tries_all || pair.weight() > 0) {
                trials.insert((cell, Scope::Pair(pair)));
            }
        }
    }
    trials
}

/// The pairs that need no trial, or no more.
pub(super) fn cleared_pairs(question: &Question, findings: &Findings) -> BTreeSet<Pair> {
    let mut cleared = tried_pairs(question, findings);
    cleared.extend(findings.heard.iter().chain(&question.earlier.cleared).chain(&question.earlier.withheld));
    cleared
}

fn pairs_sharing_a_list(route: &Route) -> impl Iterator<Item = Pair> {
    route.groups.iter().filter(|group| group.pairs.len() > 1).flat_map(|group| group.pairs.iter().copied())
}

/// An empty trial tells little under a filter, or on a day when nothing at all flies, so the pair gets a few more.
fn tried_pairs(question: &Question, findings: &Findings) -> BTreeSet<Pair> {
    let mut tried = BTreeSet::new();
    let mut trials = BTreeMap::<Pair, usize>::new();
    for searched in findings.searched.values() {
        for (scope, lists) in &searched.scopes {
            let Scope::Pair(pair) = *scope else { continue };
            let count = trials.entry(pair).or_default();
            *count += 1;
            let others_fly = searched.lowest_seen.is_some() && !question.terms.has_filters();
            let shows_no_flights = others_fly && lists.is_answered();
            if lists.had_rows || shows_no_flights || *count >= MOST_EMPTY_TRIALS {
                tried.insert(pair);
            }
        }
    }
    tried
}

/// Under the upstream's filters, fares above the estimate are to be expected.
fn promises_less_than_was_shown(question: &Question, findings: &Findings, cell: Cell) -> bool {
    let (Some(estimate), Some(searched)) = (findings.estimates.get(&cell), findings.searched.get(&cell)) else {
        return false;
    };
    !question.terms.has_filters() && searched.lowest_seen.is_none_or(|lowest| *estimate < lowest)
}
