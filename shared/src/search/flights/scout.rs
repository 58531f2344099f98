//! A scout's pure decisions: what the calendars tell, and which cells to search live next.

use super::{Findings, Question, State, cheapest, plan::CalendarWindow};
use crate::{
    model::Amount,
    schedule::{Cell, days_between, spread},
    upstream::flights::{Calendar, Order},
};
use itertools::Itertools;
use std::cmp::Reverse;

const BLANK_CHECKS: usize = 3;

impl Findings {
    /// `calendars` has one entry for each of the window's requests: `None` where it failed.
    pub(super) fn add_estimates(
        &mut self,
        question: &Question,
        window: CalendarWindow,
        calendars: &[Option<Calendar>],
    ) {
        for cell in
            question.grid.cells_of(window.series).filter(|cell| (window.first..=window.last).contains(&cell.date))
        {
            let prices = calendars.iter().map(|calendar| calendar.as_ref()?.get(&cell.date).copied());
            match prices.collect::<Option<Vec<_>>>() {
                Some(prices) => drop(self.estimates.insert(cell, prices.into_iter().flatten().min())),
                None => drop(self.unestimated.insert(cell)),
            }
        }
    }

    /// Searched live, and answered with no fare at all.
    fn has_no_flights(&self, cell: Cell) -> bool {
        self.was_searched(cell) && self.state(cell) == State::NoFlights
    }

    /// The unpriced cells of each route whose calendars have no price, or only prices that proved false. That may
    /// be the calendar's fault.
    fn blank_routes(&self, question: &Question) -> Vec<Vec<Cell>> {
        // Under a filter, an empty search says nothing against an unfiltered estimate.
        let unfiltered = !question.terms.has_filters();
        let mut blank = Vec::new();
        for (_, days) in &self.estimates.iter().chunk_by(|(cell, _)| cell.series.route) {
            let (mut unpriced, mut has_a_true_price) = (Vec::new(), false);
            for (&cell, estimate) in days {
                match estimate {
                    None => unpriced.push(cell),
                    Some(_) => has_a_true_price |= !(unfiltered && self.has_no_flights(cell)),
                }
            }
            if !has_a_true_price && !unpriced.is_empty() {
                blank.push(unpriced);
            }
        }
        blank
    }

    /// A few live searches across each blank route that has had none, before we call it empty.
    pub(super) fn blank_checks(&self, question: &Question) -> Vec<Cell> {
        let unchecked =
            self.blank_routes(question).into_iter().filter(|cells| !cells.iter().any(|cell| self.was_searched(*cell)));
        let checks = unchecked.flat_map(|mut cells| {
            cells.sort_by_key(|cell| cell.date);
            spread(cells.len(), BLANK_CHECKS).into_iter().map(move |position| cells[position]).enumerate()
        });
        checks.sorted_by_key(|(round, _)| *round).map(|(_, cell)| cell).collect()
    }

    /// A blank route stands only if its checks were answered with nothing. Otherwise it is to be scanned.
    pub(super) fn doubt_blank_routes(&mut self, question: &Question) {
        for cells in self.blank_routes(question) {
            let mut checked = cells.iter().filter(|cell| self.was_searched(**cell)).peekable();
            if checked.peek().is_none() || !checked.all(|cell| self.has_no_flights(*cell)) {
                self.estimates.retain(|cell, _| cell.series.route != cells[0].series.route);
                self.unestimated.extend(cells);
            }
        }
    }

    fn priced_estimates(&self) -> impl Iterator<Item = (Cell, Amount)> {
        self.estimates.iter().filter_map(|(cell, price)| Some((*cell, (*price)?)))
    }

    /// Each destination's lowest estimate, then the next lowest.
    pub(super) fn first_wave(&self, question: &Question, size: usize) -> Vec<Cell> {
        let mut pool = self.priced_estimates().collect_vec();
        let mut chosen: Vec<Cell> = Vec::new();
        while chosen.len() < size {
            let destination = |cell: Cell| question.route(cell).destination;
            let next = pool.iter().position_min_by_key(|(cell, price)| {
                let repeats = chosen.iter().filter(|other| destination(**other) == destination(*cell)).count();
                // A shortlist is shared out evenly, since the flight is only a part of what it will be ranked by.
                let repeats_destination = if question.shortlist.is_some() { repeats } else { repeats.min(1) };
                // Real fares tie for days on end. Among ties, another length or a distant date is more of a choice.
                let same_series = chosen.iter().filter(|other| other.series == cell.series).count();
                let distance = chosen.iter().map(|other| days_between(other.date, cell.date).abs()).min();
                (repeats_destination, *price, same_series, Reverse(distance), cell.date, *cell)
            });
            let Some(next) = next else { break };
            chosen.push(pool.swap_remove(next).0);
        }
        chosen
    }

    /// The cell that will win if the calendars are right, where no other ties with it.
    pub(super) fn clear_favourite(&self) -> Option<Cell> {
        let lowest = self.priced_estimates().min_set_by_key(|(_, price)| *price);
        lowest.into_iter().exactly_one().ok().map(|(cell, _)| cell)
    }

    pub fn floors(&self, question: &Question) -> Floors<'_> {
        let ratios = self.searched.iter().filter_map(|(cell, searched)| {
            Some(searched.lowest_seen?.figure() / self.estimates.get(cell).copied()??.figure())
        });
        let ratios = ratios.sorted_by(f64::total_cmp).collect_vec();
        let confirmed = cheapest(self.offers()).and_then(|offer| offer.fare.amount());
        Floors {
            findings: self,
            scale: ratios.get(ratios.len() / 2).map_or(1.0, |median| median.min(1.0)),
            to_beat: match (confirmed, question.limits.max_price) {
                (Some(price), _) => price.figure(),
                (None, Some(ceiling)) => ceiling.figure().next_up(),
                (None, None) => f64::INFINITY,
            },
        }
    }
}

/// An estimate is the lowest unfiltered fare, so it is a floor under any filter. Where live fares have come
/// in under their estimates, every floor is lowered to match.
pub struct Floors<'a> {
    findings: &'a Findings,
    scale: f64,
    to_beat: f64,
}

impl Floors<'_> {
    /// Whether a fare below the cheapest confirmed one may still be in this cell.
    pub fn can_win(&self, cell: Cell) -> bool {
        let Some(Some(estimate)) = self.findings.estimates.get(&cell) else { return false };
        estimate.figure() * self.scale < self.to_beat
            && self.findings.searched.get(&cell).is_none_or(|searched| searched.may_hide_cheaper)
    }

    /// Whether the cell could change the answer and has not been searched for that.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.findings.state(cell) == State::NotSearched || self.can_win(cell)
    }

    /// The cells that can win and have not been asked for their cheapest fare, lowest first.
    pub(super) fn contenders(&self) -> Vec<Cell> {
        let asked = |cell| {
            self.findings.searched.get(cell).is_some_and(|searched| searched.orders_tried.contains(&Order::Price))
        };
        let open = self.findings.estimates.iter().filter(|(cell, _)| self.can_win(**cell) && !asked(cell));
        open.sorted_by_key(|(cell, price)| (**price, cell.date)).map(|(cell, _)| *cell).collect()
    }
}
