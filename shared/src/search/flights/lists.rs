//! Which lists to ask the upstream for. It cuts every list at a number of rows, so the order decides what is seen.

use super::{
    Question, Sort,
    probe::{List, Probe, Scope},
};
use crate::{schedule::Cell, upstream::flights::FareSearch};
use std::borrow::Cow;

/// A one-way answers as quickly at 100 rows as at 10. A round trip takes about 15 s at 100.
const MOST_ROWS: usize = 100;
/// Our own filters remove rows after the cut, so they need a longer list.
const ROWS_TO_FILTER: usize = 30;
/// The vendor's advice for searches that take up to a minute.
const SLOW_ROWS: usize = 5;
/// A limit on duration that is under this many times a nonstop's leaves few fares, and they are the quickest.
const TIGHT_DURATION: f64 = 2.0;

impl Question {
    /// The lists to ask for in turn, for as long as they could hide a better fare.
    pub(super) fn lists_for(&self, cell: Cell, scope: Scope) -> Vec<List> {
        use List::{Cheapest, FewestStops, Longest, Quickest};
        let mut lists = if self.is_usually_whole(cell, scope) {
            vec![FewestStops, Cheapest, Quickest]
        } else if self.sort == Sort::Duration || self.limits_duration_tightly(cell) {
            vec![Quickest, Cheapest, FewestStops, Longest]
        } else if self.is_nonstop() {
            // Among nonstops, "fewest stops, then price" is price order, and it has the band.
            vec![FewestStops, Quickest, Longest]
        } else {
            vec![Cheapest, FewestStops, Quickest, Longest]
        };
        let search = |list| self.fare_search(Probe { cell, scope, list });
        if search(Longest).limit() <= search(Cheapest).limit() {
            lists.retain(|list| *list != Longest);
        }
        lists
    }

    /// A one-way between two airports seldom has as many fares as we ask for.
    fn is_usually_whole(&self, cell: Cell, scope: Scope) -> bool {
        !self.is_round_trip() && !self.is_multi_airport(cell, scope) && !self.is_slow(cell)
    }

    fn limits_duration_tightly(&self, cell: Cell) -> bool {
        match (self.limits.max_duration_hours, self.nonstop_hours(self.route(cell))) {
            (Some(limit), Some(nonstop)) => limit < TIGHT_DURATION * nonstop,
            _ => false,
        }
    }

    pub(super) fn is_multi_airport(&self, cell: Cell, scope: Scope) -> bool {
        match scope {
            Scope::Group(group) => self.route(cell).groups[group].pairs.len() > 1,
            Scope::Pair(_) => false,
        }
    }

    fn rows_for(&self, probe: Probe) -> usize {
        if self.is_slow(probe.cell) {
            SLOW_ROWS.max(self.rows_for_limit())
        } else if probe.list == List::Longest || !self.is_round_trip() {
            MOST_ROWS
        } else if self.limits.only_limit_price() {
            self.rows_per_search.max(self.rows_for_limit())
        } else {
            ROWS_TO_FILTER.max(self.rows_per_search).max(self.rows_for_limit())
        }
    }

    /// Each cell's share of the rows that the caller wants to see.
    fn rows_for_limit(&self) -> usize {
        self.rows.limit.unwrap_or(0).div_ceil(self.grid.size())
    }

    pub(super) fn fare_search(&self, probe: Probe) -> FareSearch<'_> {
        let Probe { cell, scope, list } = probe;
        let (from, to) = match scope {
            Scope::Group(group) => {
                let group = &self.route(cell).groups[group];
                (group.from.clone(), group.to.clone())
            }
            Scope::Pair(pair) => (vec![pair.from], vec![pair.to]),
        };
        let mut terms = Cow::Borrowed(&self.terms);
        // A cut list would be full of fares that land too late.
        if !self.is_usually_whole(cell, scope) {
            if let Some(hour) = self.last_hour_out(cell) {
                terms.to_mut().outbound.land_by(hour);
            }
            if let Some(hour) = self.last_hour_back(cell)
                && let Some(inbound) = &mut terms.to_mut().inbound
            {
                inbound.land_by(hour);
            }
        }
        FareSearch {
            from,
            to,
            multi_airport: self.is_multi_airport(cell, scope),
            departure: cell.date,
            return_date: self.grid.end(cell),
            order: list.order(),
            rows: self.rows_for(probe),
            terms,
            tuning: self.tuning,
        }
    }
}
