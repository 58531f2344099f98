//! The parts that every query has in common, written as a tool's arguments.

use crate::schedule::{Length, Remainder, days_between};
use jiff::civil::Date;

/// How the caller wants the rows shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rows {
    pub limit: Option<usize>,
    /// The upstream's rows, untouched.
    pub verbose: bool,
}

impl Rows {
    const USUAL: usize = 10;

    pub fn most(self) -> usize {
        self.limit.unwrap_or(Self::USUAL)
    }
}

/// A remainder's dates and lengths, in the shortest form that the tools accept.
#[derive(Default)]
pub(super) struct Schedule {
    pub first: Option<Date>,
    pub last: Option<Date>,
    /// In place of `first` and `last`, where days are missing between them.
    pub dates: Option<Vec<Date>>,
    pub nights: Option<Vec<usize>>,
    pub end: Option<Date>,
}

impl Schedule {
    pub fn of(remainder: &Remainder) -> Self {
        let mut schedule = match remainder.dates[..] {
            [first, _, .., last] if days_between(first, last) as usize + 1 == remainder.dates.len() => {
                Self { first: Some(first), last: Some(last), ..Self::default() }
            }
            _ => Self { dates: Some(remainder.dates.clone()), ..Self::default() },
        };
        schedule.nights = unless(Vec::new(), remainder.lengths.iter().filter_map(Length::fixed_nights).collect());
        schedule.end = remainder.lengths.iter().find_map(Length::fixed_end);
        schedule
    }
}

/// A flag as a query states it: not at all when it is off.
pub(super) fn if_set(flag: bool) -> Option<bool> {
    flag.then_some(true)
}

/// A value as a query states it: not at all when it is the default.
pub(super) fn unless<T: PartialEq>(default: T, value: T) -> Option<T> {
    (value != default).then_some(value)
}
