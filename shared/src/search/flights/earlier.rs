//! What earlier calls have done for a question, so that a continuation buys no search twice.

use super::{
    probe::{List, Scope},
    route::Pair,
};
use crate::{model::Amount, schedule::Cell};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default)]
pub struct Earlier {
    pub marks: Marks,
    /// Pairs of airports that must be asked for by themselves.
    pub(super) withheld: BTreeSet<Pair>,
    /// Pairs that need not be: their groups' lists show them, or a trial found nothing withheld.
    pub(super) cleared: BTreeSet<Pair>,
    pub(super) scopes: BTreeMap<(Cell, Scope), Asked>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Asked {
    pub answered: Vec<List>,
    pub is_finished: bool,
    /// With `is_finished`, the least that a fare beyond its lists costs. `None` if they were whole.
    pub unseen_from: Option<u64>,
}

/// The best that has been found, by this call or an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks {
    pub price: Option<Amount>,
    pub score: Option<f64>,
    pub seconds: Option<u32>,
}

impl Earlier {
    pub fn is_continued(&self) -> bool {
        self.marks != Marks::default() || !self.scopes.is_empty()
    }

    /// The cells that an earlier call began, in order.
    pub(super) fn begun(&self) -> impl Iterator<Item = Cell> {
        self.scopes.keys().map(|(cell, _)| *cell).dedup()
    }

    pub(super) fn asked(&self, cell: Cell, scope: Scope) -> Option<&Asked> {
        self.scopes.get(&(cell, scope))
    }
}
