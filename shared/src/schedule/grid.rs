//! Every combination of route, length and start date that a question asks about.

use super::{add_days, days_between, spread_order};
use jiff::civil::{Date, Weekday};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    OneWay,
    Nights(usize),
    /// A fixed last day, whatever the first.
    Until(Date),
}

impl Length {
    pub fn end(self, start: Date) -> Option<Date> {
        match self {
            Self::OneWay => None,
            Self::Nights(nights) => Some(add_days(start, nights as i64)),
            Self::Until(end) => Some(end),
        }
    }

    pub fn fixed_nights(&self) -> Option<usize> {
        if let Self::Nights(nights) = self { Some(*nights) } else { None }
    }

    pub fn fixed_end(&self) -> Option<Date> {
        if let Self::Until(end) = self { Some(*end) } else { None }
    }
}

/// One route at one length, as indexes into the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Series {
    pub route: usize,
    pub length: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub series: Series,
    pub date: Date,
}

/// The cells are never listed in memory: a question can have far more than any call will search.
#[derive(Clone, Debug)]
pub struct Grid {
    /// The routes' names.
    pub(super) routes: Vec<String>,
    pub(super) lengths: Vec<Length>,
    /// For each length, the start dates that suit it, in order.
    starts: Vec<Vec<Date>>,
    /// By slot. Empty when no cell is skipped.
    pub(super) skipped: Vec<bool>,
    size: usize,
}

impl Grid {
    /// A trip must end after it starts, and on one of `end_weekdays` if any are given.
    pub fn new(routes: Vec<String>, dates: &[Date], lengths: Vec<Length>, end_weekdays: &[Weekday]) -> Self {
        let suits = |length: Length, start: Date| {
            length
                .end(start)
                .is_none_or(|end| end > start && (end_weekdays.is_empty() || end_weekdays.contains(&end.weekday())))
        };
        let starts = lengths.iter().map(|length| dates.iter().copied().filter(|date| suits(*length, *date)).collect());
        let starts: Vec<Vec<Date>> = starts.collect();
        let mut grid = Self { routes, starts, lengths, skipped: Vec::new(), size: 0 };
        grid.size = grid.slot_count();
        grid
    }

    /// Skips the cells that are not wanted, given their last day. Apply any skip code first: it is for the whole grid.
    pub fn keep(&mut self, is_wanted: impl Fn(Cell, Option<Date>) -> bool) {
        let mut skipped = vec![true; self.slot_count()];
        for (cell, slot) in self.series().flat_map(|series| self.slots_of(series)) {
            skipped[slot] = self.is_skipped(slot) || !is_wanted(cell, self.end(cell));
        }
        self.set_skipped(skipped);
    }

    pub(super) fn set_skipped(&mut self, skipped: Vec<bool>) {
        self.size = skipped.iter().filter(|is_skipped| !**is_skipped).count();
        self.skipped = skipped;
    }

    /// Every cell has a slot, whether or not it is skipped.
    pub(super) fn slot_count(&self) -> usize {
        self.routes.len() * self.starts.iter().map(Vec::len).sum::<usize>()
    }

    /// "TLV-FCO 2027-05-01 to 2027-05-08".
    pub fn label(&self, cell: Cell) -> String {
        let end = self.end(cell).map(|end| format!(" to {end}")).unwrap_or_default();
        format!("{} {}{end}", self.routes[cell.series.route], cell.date).trim().into()
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn lengths(&self) -> &[Length] {
        &self.lengths
    }

    pub fn length(&self, series: Series) -> Length {
        self.lengths[series.length]
    }

    pub fn end(&self, cell: Cell) -> Option<Date> {
        self.length(cell.series).end(cell.date)
    }

    pub fn nights(&self, cell: Cell) -> Option<usize> {
        self.end(cell).map(|end| days_between(cell.date, end) as usize)
    }

    /// Every start date, in order.
    pub fn dates(&self) -> Vec<Date> {
        self.starts.iter().flatten().copied().collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Every route before any gets a second length, with the lengths dealt out among the routes.
    pub fn series(&self) -> impl Iterator<Item = Series> + use<> {
        let (routes, order) = (self.routes.len(), spread_order(self.lengths.len()));
        (0..routes * order.len()).map(move |turn| {
            let (round, route) = (turn / routes, turn % routes);
            Series { route, length: order[(round + route) % order.len()] }
        })
    }

    /// One series' cells, by date.
    pub fn cells_of(&self, series: Series) -> impl Iterator<Item = Cell> {
        self.slots_of(series).filter(|(_, slot)| !self.is_skipped(*slot)).map(|(cell, _)| cell)
    }

    pub fn size_of(&self, series: Series) -> usize {
        if self.skipped.is_empty() { self.starts[series.length].len() } else { self.cells_of(series).count() }
    }

    /// False where the weekdays or a skip code leave this date out of its series.
    pub fn contains(&self, cell: Cell) -> bool {
        self.slot_of(cell).is_some_and(|slot| !self.is_skipped(slot))
    }

    pub(super) fn slot_of(&self, cell: Cell) -> Option<usize> {
        let index = self.starts[cell.series.length].binary_search(&cell.date).ok()?;
        Some(self.first_slot(cell.series) + index)
    }

    fn first_slot(&self, series: Series) -> usize {
        let before: usize = self.starts[..series.length].iter().map(Vec::len).sum();
        before * self.routes.len() + series.route * self.starts[series.length].len()
    }

    /// Skipped cells too, each with a number of its own.
    pub(super) fn slots_of(&self, series: Series) -> impl Iterator<Item = (Cell, usize)> {
        let (dates, first_slot) = (&self.starts[series.length], self.first_slot(series));
        dates.iter().enumerate().map(move |(index, &date)| (Cell { series, date }, first_slot + index))
    }

    fn is_skipped(&self, slot: usize) -> bool {
        self.skipped.get(slot) == Some(&true)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.series().flat_map(|series| self.cells_of(series))
    }
}
