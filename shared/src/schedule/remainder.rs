//! What a call left unanswered, as a smaller question.
//!
//! The missing cells seldom make a grid of their own, so the smallest grid around them comes with a *skip code*: a
//! checksum of that grid, then the lengths of its alternating runs of cells to search and to skip.

use super::{Cell, Grid, Length, Series};
use itertools::Itertools;
use jiff::civil::Date;
use sha2::{Digest, Sha256};
use std::collections::BTreeSet;

/// Thousands of scattered cells, and still a small part of a reply.
pub const LONGEST_SKIP_CODE: usize = 8000;

pub struct Remainder {
    pub routes: BTreeSet<usize>,
    pub lengths: Vec<Length>,
    pub dates: Vec<Date>,
    /// `None` if every cell is missing.
    pub skip_code: Option<String>,
}

impl Grid {
    /// The cells that are not `finished`. `widen` adds the routes that asking for the given ones would bring along.
    /// `None` if nothing is missing, or it is too scattered to state.
    pub fn remainder(
        &self,
        finished: &[Cell],
        widen: impl Fn(BTreeSet<usize>) -> BTreeSet<usize>,
    ) -> Option<Remainder> {
        let skips = self.skipping(finished);
        let (mut routes, mut lengths, mut dates) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        let all_dates = self.dates().len();
        for series in self.series() {
            let mut missing = self.slots_of(series).filter(|(_, slot)| !skips[*slot]).peekable();
            if missing.peek().is_some() {
                routes.insert(series.route);
                lengths.insert(series.length);
            }
            if dates.len() < all_dates {
                dates.extend(missing.map(|(cell, _)| cell.date));
            }
        }
        if dates.is_empty() {
            return None;
        }
        let routes = widen(routes);
        let lengths = lengths.into_iter().collect_vec();
        let dates = dates.into_iter().collect_vec();
        let (checksum, cells) = self.in_code_order(routes.iter().copied(), &lengths, &dates);
        let skip_code = skip_code(&checksum, cells.map(|(_, slot)| skips[slot]));
        if skip_code.as_ref().is_some_and(|code| code.len() > LONGEST_SKIP_CODE) {
            return None;
        }
        let lengths = lengths.iter().map(|length| self.lengths[*length]).collect();
        Some(Remainder { routes, lengths, dates, skip_code })
    }

    /// For each slot, whether it is skipped already or is one of these cells.
    fn skipping(&self, cells: &[Cell]) -> Vec<bool> {
        let mut skips = if self.skipped.is_empty() { vec![false; self.slot_count()] } else { self.skipped.clone() };
        for slot in cells.iter().filter_map(|cell| self.slot_of(*cell)) {
            skips[slot] = true;
        }
        skips
    }

    /// Leaves out the cells that the code skips. `None` if it was not made for this grid.
    pub fn without(mut self, skip_code: &str) -> Option<Self> {
        let (lengths, dates) = ((0..self.lengths.len()).collect_vec(), self.dates());
        let (checksum, mut cells) = self.in_code_order(0..self.routes.len(), &lengths, &dates);
        let runs = skip_code.strip_prefix(&checksum)?.strip_prefix('-')?.split('-');
        let mut skipped = vec![false; self.slot_count()];
        for (position, run) in runs.enumerate() {
            let skips = position % 2 == 1;
            for _ in 0..run.parse::<usize>().ok()? {
                let (_, slot) = cells.next()?;
                skipped[slot] = skips;
            }
        }
        if cells.count() > 0 || !skipped.contains(&false) {
            return None;
        }
        self.set_skipped(skipped);
        Some(self)
    }

    /// A part of the grid, in an order that does not depend on how its places were listed, and its checksum.
    fn in_code_order<'a>(
        &'a self,
        routes: impl Iterator<Item = usize>,
        lengths: &'a [usize],
        dates: &'a [Date],
    ) -> (String, impl Iterator<Item = (Cell, usize)> + 'a) {
        let routes = routes.sorted_by_key(|route| &self.routes[*route]).collect_vec();
        let names = routes.iter().map(|route| &self.routes[*route]).format(" ");
        let ends = lengths.iter().filter_map(|length| self.lengths[*length].end(*dates.first()?)).format(" ");
        let digest = Sha256::digest(format!("{names} {} {ends}", dates.iter().format(" ")));
        let series = routes.into_iter().cartesian_product(lengths).map(|(route, &length)| Series { route, length });
        let cells =
            series.flat_map(|series| self.slots_of(series)).filter(|(cell, _)| dates.binary_search(&cell.date).is_ok());
        (digest.iter().take(3).map(|byte| format!("{byte:02x}")).join(""), cells)
    }
}

/// `skips` says of each cell whether it is skipped. `None` if they are all alike.
fn skip_code(checksum: &str, skips: impl Iterator<Item = bool>) -> Option<String> {
    let runs = skips.dedup_with_count().collect_vec();
    let [(_, starts_with_skip), _, ..] = runs[..] else { return None };
    let mut counts = runs.iter().map(|(count, _)| *count).collect_vec();
    // A code starts with a run to search, which may be empty.
    if starts_with_skip {
        counts.insert(0, 0);
    }
    Some(format!("{checksum}-{}", counts.iter().format("-")))
}
