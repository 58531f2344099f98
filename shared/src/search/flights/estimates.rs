//! What the calendars tell, and how far they can be trusted.

use super::{Findings, Question, State, plan::CalendarWindow};
use crate::{
    schedule::{Cell, spread_order},
    upstream::flights::Calendar,
};
use itertools::Itertools;

/// The least share of an adult's fare that a child's seat is taken to cost, where nothing shows the real one.
const CHILD_SHARE: f64 = 0.75;

impl Findings {
    /// `calendars` has one for each of the window's requests. A date that any of them lacks stays unknown.
    pub(super) fn add_estimates(&mut self, question: &Question, window: CalendarWindow, calendars: &[Calendar]) {
        for cell in window.cells(question) {
            if !calendars.iter().all(|calendar| calendar.contains_key(&cell.date)) {
                continue;
            }
            if let Some(lowest) = calendars.iter().filter_map(|calendar| calendar[&cell.date]).min() {
                self.estimates.insert(cell, lowest);
            } else {
                self.unpriced.insert(cell);
            }
        }
    }

    /// What to multiply an estimate by to get a floor. An estimate is the lowest unfiltered fare, so this is 1
    /// unless live fares have come in under their estimates.
    pub(super) fn floor_scale(&self, question: &Question) -> f64 {
        let mut ratios = Vec::new();
        for (cell, lowest) in self.lowest_seen_by_cell() {
            ratios.extend(self.estimates.get(&cell).map(|estimate| lowest.figure() / estimate.figure()));
        }
        ratios.sort_by(f64::total_cmp);
        let median = ratios.get(ratios.len() / 2).copied();
        let party = question.terms.party;
        // The calendar prices children as adults, and filtered fares do not show how much less they pay.
        let discount_is_unknown = party.minors() > 0 && (median.is_none() || question.terms.has_filters());
        let most = if discount_is_unknown {
            let children = party.seats() - party.adults;
            (party.adults as f64 + CHILD_SHARE * children as f64) / party.seats() as f64
        } else {
            1.0
        };
        median.map_or(most, |median| median.min(most))
    }

    /// The unpriced cells that a few live searches could still show to have no flights, route by route.
    fn unpriced_by_route(&self, question: &Question) -> Vec<Vec<Cell>> {
        // A filtered search can be empty on a day with flights. A continuation has only cells that were in doubt.
        if question.terms.has_filters() || question.earlier.is_continued() {
            return Vec::new();
        }
        let mut routes = Vec::new();
        for (_, cells) in &self.unpriced.iter().copied().chunk_by(|cell| cell.series.route) {
            let cells = cells.collect_vec();
            if cells.iter().all(|cell| matches!(self.state(*cell), State::NotSearched | State::NoFlights)) {
                routes.push(cells);
            }
        }
        routes
    }

    /// The unpriced cells to search before the others are believed. The routes take turns.
    pub(super) fn unpriced_checks(&self, question: &Question) -> Vec<Cell> {
        let routes = self.unpriced_by_route(question);
        let checks = routes.iter().flat_map(|cells| self.checks_among(cells).into_iter().enumerate());
        checks.sorted_by_key(|(turn, _)| *turn).map(|(_, cell)| cell).collect()
    }

    /// The unpriced cells that need no search of their own, unless their route's checks find a fare.
    pub(super) fn awaiting_checks(&self, question: &Question) -> Vec<Cell> {
        self.unpriced_by_route(question).concat()
    }

    /// Timetables repeat by the week, so each weekday is checked once, and each length at least once.
    fn checks_among(&self, cells: &[Cell]) -> Vec<Cell> {
        let mut covered = cells.iter().copied().filter(|cell| self.was_searched(*cell)).collect_vec();
        let mut checks = Vec::new();
        for cell in spread_order(cells.len()).into_iter().map(|position| cells[position]) {
            let has_new_weekday = covered.iter().all(|other| other.date.weekday() != cell.date.weekday());
            let has_new_length = covered.iter().all(|other| other.series != cell.series);
            if has_new_weekday || has_new_length {
                covered.push(cell);
                checks.push(cell);
            }
        }
        checks
    }

    /// Believes a route's unpriced dates once all of its checks have found nothing, and no longer if one finds a fare.
    pub(super) fn review_unpriced(&mut self, question: &Question) {
        let mut routes = self.unpriced_by_route(question);
        routes.retain(|cells| self.checks_among(cells).is_empty());
        self.flightless = routes.into_iter().flatten().collect();
    }
}
