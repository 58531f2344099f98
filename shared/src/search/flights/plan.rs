//! Chooses the cheaper method for a question, and lists the calendars that a scout needs.

use super::{PaidCalendars, Question, Sort, calendar_memory::Recalled, first_wave};
use crate::{
    model::Cabin,
    schedule::{Cell, Length, Series, add_days, spread_order},
    upstream::flights::CalendarSearch,
};
use itertools::Itertools;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::VecDeque;

const MOST_CELLS_ALWAYS_SCANNED: usize = 8;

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
    /// Those still to be paid for, destinations before lengths.
    to_buy: VecDeque<CalendarWindow>,
    /// Those that an earlier call paid for.
    pub(super) recalled: Vec<RecalledWindow>,
    /// How many live searches the reply needs.
    pub(super) first_wave: usize,
    /// The plan was made to fit all of its calendars, beside as few as one live search.
    is_lean: bool,
}

pub(super) struct RecalledWindow {
    pub window: CalendarWindow,
    pub calendars: Vec<Recalled>,
}

impl Plan {
    pub fn of(question: &Question, paid: PaidCalendars) -> Self {
        let mut windows = calendar_windows(question);
        let first_wave = first_wave::size(question, windows.len());
        let recalled = take_recalled(&mut windows, question, paid);
        let mut plan = Self { method: Method::Scan, to_buy: windows.into(), recalled, first_wave, is_lean: false };
        if plan.is_worth_scouting(question) {
            plan.method = Method::Scout;
        }
        plan
    }

    fn is_worth_scouting(&self, question: &Question) -> bool {
        let (calendars, scan) = (self.calendars_to_buy(), question.searches_to_scan());
        if !self.can_scout() {
            false
        } else if question.routes.iter().any(|route| route.has_many_pairs()) {
            calendars <= scan
        } else if question.earlier.is_continued() {
            // Estimates rule out the cells that cannot beat what the earlier call found.
            2 * calendars < scan
        } else {
            scan > MOST_CELLS_ALWAYS_SCANNED && 2 * (calendars + self.first_wave) <= scan
        }
    }

    fn can_scout(&self) -> bool {
        !self.to_buy.is_empty() || !self.recalled.is_empty()
    }

    fn calendars_to_buy(&self) -> usize {
        requests_for(&self.to_buy)
    }

    /// The calendar requests that this plan has yet to send, before any budget.
    pub fn calendars(&self) -> usize {
        match self.method {
            Method::Scan => 0,
            Method::Scout => self.calendars_to_buy(),
        }
    }

    /// Scouts with every calendar, if that and `live` searches cost less than `scan`.
    pub fn scout_if_cheaper(&mut self, live: usize, scan: usize) {
        if self.can_scout() && self.calendars_to_buy() + live < scan {
            self.method = Method::Scout;
            self.is_lean = true;
        }
    }

    /// How much of `room` may go to calendars. The rest is for the live searches that a reply needs.
    pub(super) fn share_for_calendars(&self, room: usize) -> usize {
        if self.is_lean {
            return room.saturating_sub(1);
        }
        let for_live = if self.calendars() + self.first_wave <= room { 0 } else { self.first_wave.max(room / 4) };
        room - for_live.min(room.div_ceil(2))
    }

    pub(super) fn take(&mut self, requests: usize) -> Vec<CalendarWindow> {
        take_within(&mut self.to_buy, requests, |window| window.requests)
    }
}

impl CalendarWindow {
    /// `None` unless an earlier call paid for all of it.
    fn recall(self, question: &Question, paid: PaidCalendars) -> Option<RecalledWindow> {
        let recall = |search| paid.recall(&search, self.cells(question).map(|cell| cell.date));
        Some(RecalledWindow { window: self, calendars: self.searches(question).map(recall).collect::<Option<_>>()? })
    }

    pub fn cells(self, question: &Question) -> impl Iterator<Item = Cell> {
        question.grid.cells_of(self.series).filter(move |cell| (self.first..=self.last).contains(&cell.date))
    }

    pub fn searches(self, question: &Question) -> impl Iterator<Item = CalendarSearch> {
        let nights = question.grid.nights(Cell { series: self.series, date: self.first });
        question.routes[self.series.route].calendar_pairs.iter().map(move |pair| CalendarSearch {
            from: pair.from,
            to: pair.to,
            first: self.first,
            last: self.last,
            nights,
            // The calendar knows no children, so it is asked for every seat as an adult's.
            adults: question.terms.party.seats(),
            currency: question.terms.currency,
        })
    }
}

pub(super) fn requests_for<'a>(windows: impl IntoIterator<Item = &'a CalendarWindow>) -> usize {
    windows.into_iter().map(|window| window.requests).sum()
}

/// Takes from the front of the queue as much as this many requests pay for.
pub(super) fn take_within<T>(queue: &mut VecDeque<T>, mut requests: usize, cost: impl Fn(&T) -> usize) -> Vec<T> {
    let mut taken = Vec::new();
    while let Some(next) = queue.pop_front_if(|next| cost(next) <= requests) {
        requests -= cost(&next);
        taken.push(next);
    }
    taken
}

/// Takes out the windows that an earlier call paid for.
pub(super) fn take_recalled(
    windows: &mut Vec<CalendarWindow>,
    question: &Question,
    paid: PaidCalendars,
) -> Vec<RecalledWindow> {
    let mut recalled = Vec::new();
    for window in std::mem::take(windows) {
        match window.recall(question, paid) {
            Some(found) => recalled.push(found),
            None => windows.push(window),
        }
    }
    recalled
}

/// Empty where calendars cannot answer the question.
pub(super) fn calendar_windows(question: &Question) -> Vec<CalendarWindow> {
    // A calendar knows only economy prices.
    if question.exhaustive || question.sort == Sort::Duration || question.terms.cabin != Cabin::Economy {
        return Vec::new();
    }
    let mut turns = Vec::new();
    for (turn, series) in question.grid.series().enumerate() {
        let windows = windows_of(question, series);
        let nights = |window: &CalendarWindow| question.grid.nights(Cell { series, date: window.first });
        if windows.iter().filter_map(nights).any(|nights| nights > CalendarSearch::MOST_NIGHTS) {
            return Vec::new();
        }
        let round = turn / question.routes.len();
        for (rank, position) in spread_order(windows.len()).into_iter().enumerate() {
            turns.push(((round, rank), windows[position]));
        }
    }
    turns.into_iter().sorted_by_key(|(turn, _)| *turn).map(|(_, window)| window).collect()
}

fn windows_of(question: &Question, series: Series) -> Vec<CalendarWindow> {
    let requests = question.routes[series.route].calendar_pairs.len();
    // A calendar has one length, and up to a fixed last day each date makes another.
    let has_fixed_end = matches!(question.grid.length(series), Length::Until(_));
    let most_days = if has_fixed_end { 1 } else { CalendarSearch::MOST_DAYS };
    let mut windows: Vec<CalendarWindow> = Vec::new();
    let mut end_of_window = Date::MIN;
    for Cell { date, .. } in question.grid.cells_of(series) {
        match windows.last_mut() {
            Some(window) if date < end_of_window => window.last = date,
            _ => {
                windows.push(CalendarWindow { series, first: date, last: date, requests });
                end_of_window = add_days(date, most_days);
            }
        }
    }
    windows
}
