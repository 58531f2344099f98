//! Chooses the cheaper method for a question, and lists the calendars that a scout needs.

use super::{Question, Sort};
use crate::{
    model::Cabin,
    schedule::{Length, Series, days_between, spread_order},
    upstream::flights::CalendarSearch,
};
use itertools::Itertools;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

const MOST_CELLS_ALWAYS_SCANNED: usize = 8;
/// A party with children gets one wave only, so it is a wide one.
const SLOW_WAVE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// A live search for each cell.
    Scan,
    /// Calendars first, then live searches of the cells that can win.
    Scout,
}

/// Up to 61 days of one series.
#[derive(Clone, Copy, Debug)]
pub(super) struct CalendarWindow {
    pub series: Series,
    pub first: Date,
    pub last: Date,
    pub requests: usize,
}

pub struct Plan {
    pub method: Method,
    /// Destinations before lengths. Empty where calendars cannot answer the question.
    pub(super) windows: Vec<CalendarWindow>,
    /// Short of budget, calendars get half of it unless the plan was made to fit them all.
    keeps_all_windows: bool,
}

impl Plan {
    pub fn of(question: &Question) -> Self {
        let mut plan = Self { method: Method::Scout, windows: calendar_windows(question), keeps_all_windows: false };
        let cells = question.grid.size();
        let saves_half = 2 * (plan.calendars() + first_wave_size(question, plan.windows.len())) <= cells;
        if plan.windows.is_empty() || cells <= MOST_CELLS_ALWAYS_SCANNED || !saves_half {
            plan.method = Method::Scan;
        }
        plan
    }

    /// The calendar requests of this plan, before any budget.
    pub fn calendars(&self) -> usize {
        match self.method {
            Method::Scan => 0,
            Method::Scout => self.windows.iter().map(|window| window.requests).sum(),
        }
    }

    /// The scout that answers with every calendar and as few as one live search, for a small allowance.
    pub fn leanest(&self) -> Option<Self> {
        (!self.windows.is_empty()).then(|| Self {
            method: Method::Scout,
            windows: self.windows.clone(),
            keeps_all_windows: true,
        })
    }

    /// Drops the calendars that `room` cannot pay for. With none left, the plan is a scan.
    pub(super) fn fit(&mut self, room: usize) {
        let mut left = if self.keeps_all_windows { room.saturating_sub(1) } else { room / 2 };
        let affordable = |window: &&CalendarWindow| left.checked_sub(window.requests).map(|rest| left = rest).is_some();
        self.windows.truncate(self.windows.iter().take_while(affordable).count());
        if self.windows.is_empty() {
            self.method = Method::Scan;
        }
    }
}

pub(super) fn first_wave_size(question: &Question, windows: usize) -> usize {
    match question.sort {
        _ if question.terms.party.minors() > 0 => SLOW_WAVE,
        _ if question.shortlist.is_some() => question.shortlist.unwrap_or_default(),
        Sort::Price => 3,
        // With one calendar there is only a date to choose.
        _ if windows == 1 => 4,
        _ => 5,
    }
}

fn calendar_windows(question: &Question) -> Vec<CalendarWindow> {
    let on_calendar = |length: &Length| match length {
        Length::OneWay => true,
        Length::Nights(nights) => *nights <= CalendarSearch::MOST_NIGHTS,
        Length::Until(_) => false,
    };
    // A calendar knows only economy prices.
    let scoutable = !question.exhaustive && question.sort != Sort::Duration && question.terms.cabin == Cabin::Economy;
    if !scoutable || !question.grid.lengths().iter().all(on_calendar) {
        return Vec::new();
    }
    let turns = question.grid.series().enumerate().flat_map(|(turn, series)| {
        let requests = question.routes[series.route].calendar_pairs.len();
        let mut windows: Vec<CalendarWindow> = Vec::new();
        for cell in question.grid.cells_of(series) {
            match windows.last_mut() {
                Some(window) if days_between(window.first, cell.date) < CalendarSearch::MOST_DAYS => {
                    window.last = cell.date
                }
                _ => windows.push(CalendarWindow { series, first: cell.date, last: cell.date, requests }),
            }
        }
        let round = turn / question.routes.len();
        spread_order(windows.len()).into_iter().enumerate().map(move |(rank, window)| ((round, rank), windows[window]))
    });
    turns.sorted_by_key(|(turn, _)| *turn).map(|(_, window)| window).collect()
}
