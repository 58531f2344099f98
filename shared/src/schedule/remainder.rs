//! What a call left unanswered, as a smaller question.

use super::{Cell, Grid, Length, Series};
use itertools::Itertools;
use jiff::civil::Date;
use std::collections::BTreeSet;

/// Keeps `continue_with` to a few kilobytes.
const MOST_SKIPS: usize = 150;

/// The smallest grid that holds every missing cell.
pub struct Remainder {
    pub routes: BTreeSet<usize>,
    pub lengths: Vec<Length>,
    pub dates: Vec<Date>,
    /// Its cells that need no search.
    pub skip: Vec<Cell>,
    /// Whether `skip` leaves only the missing cells.
    pub exact: bool,
}

impl Grid {
    /// `widen` adds the routes that asking for the given ones would bring along. If the cells that are not
    /// `missing` are too many to list, those already `searched` come first.
    pub fn remainder(
        &self,
        missing: impl Fn(Cell) -> bool,
        searched: impl Fn(Cell) -> bool,
        widen: impl Fn(BTreeSet<usize>) -> BTreeSet<usize>,
    ) -> Option<Remainder> {
        let (mut routes, mut lengths, mut dates) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for cell in self.cells().filter(|cell| missing(*cell)) {
            routes.insert(cell.series.route);
            lengths.insert(cell.series.length);
            dates.insert(cell.date);
        }
        dates.first()?;
        let routes = widen(routes);
        let series = routes.iter().cartesian_product(&lengths).map(|(&route, &length)| Series { route, length });
        let inside =
            series.flat_map(|series| self.starts[series.length].iter().map(move |&date| Cell { series, date }));
        let skipped = |cell: &Cell| self.skipped.contains(cell);
        let mut skip =
            inside.filter(|cell| dates.contains(&cell.date) && (skipped(cell) || !missing(*cell))).collect_vec();
        let exact = skip.len() <= MOST_SKIPS;
        if !exact {
            skip = skip.into_iter().filter(|cell| skipped(cell) || searched(*cell)).take(MOST_SKIPS).collect();
        }
        let lengths = lengths.into_iter().map(|length| self.lengths[length]).collect();
        Some(Remainder { routes, lengths, dates: dates.into_iter().collect(), skip, exact })
    }
}
