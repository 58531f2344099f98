//! A question's grid of routes, trip lengths and dates, and fair samples of it. Flights and stays share it.

mod remainder;
mod sample;

pub use remainder::Remainder;
pub use sample::{spread, spread_order};

use jiff::{
    SignedDuration,
    civil::{Date, Weekday},
};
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
}

pub fn add_days(date: Date, days: i64) -> Date {
    date.saturating_add(SignedDuration::from_hours(24 * days))
}

pub fn days_between(first: Date, second: Date) -> i64 {
    second.duration_since(first).as_hours() / 24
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
    routes: usize,
    lengths: Vec<Length>,
    /// For each length, the start dates that suit it, in order.
    starts: Vec<Vec<Date>>,
    skipped: BTreeSet<Cell>,
}

impl Grid {
    /// A trip must end after it starts, and on one of `end_weekdays` if any are given.
    pub fn new(routes: usize, dates: &[Date], lengths: Vec<Length>, end_weekdays: &[Weekday]) -> Self {
        let suits = |length: Length, start: Date| {
            length
                .end(start)
                .is_none_or(|end| end > start && (end_weekdays.is_empty() || end_weekdays.contains(&end.weekday())))
        };
        let starts = lengths.iter().map(|length| dates.iter().copied().filter(|date| suits(*length, *date)).collect());
        Self { routes, starts: starts.collect(), lengths, skipped: BTreeSet::new() }
    }

    /// Leaves out the cells with these labels. `route_named` finds a route by the name in its labels.
    pub fn skip(&mut self, labels: &[String], route_named: impl Fn(&str) -> Option<usize>) {
        let cell_of = |label: &String| {
            let mut parts = label.split('_');
            let route = route_named(parts.next()?)?;
            let date: Date = parts.next()?.parse().ok()?;
            let end = parts.next().map(str::parse::<Date>).transpose().ok()?;
            let length = self.lengths.iter().position(|length| length.end(date) == end)?;
            self.starts[length].binary_search(&date).ok()?;
            Some(Cell { series: Series { route, length }, date })
        };
        self.skipped = labels.iter().filter_map(cell_of).collect();
    }

    /// "TLV-FCO_2027-05-01_2027-05-08".
    pub fn label(&self, cell: Cell, route_name: &str) -> String {
        let end = self.end(cell).map(|end| format!("_{end}")).unwrap_or_default();
        format!("{route_name}_{}{end}", cell.date)
    }

    pub fn size(&self) -> usize {
        self.routes * self.starts.iter().map(Vec::len).sum::<usize>() - self.skipped.len()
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
        let (routes, order) = (self.routes, spread_order(self.lengths.len()));
        (0..routes * order.len()).map(move |turn| {
            let (round, route) = (turn / routes, turn % routes);
            Series { route, length: order[(round + route) % order.len()] }
        })
    }

    /// One series' cells, by date.
    pub fn cells_of(&self, series: Series) -> impl Iterator<Item = Cell> {
        let cells = self.starts[series.length].iter().map(move |date| Cell { series, date: *date });
        cells.filter(|cell| !self.skipped.contains(cell))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.series().flat_map(|series| self.cells_of(series))
    }
}
