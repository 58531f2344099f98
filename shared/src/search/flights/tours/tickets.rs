//! What each leg could be flown on: its live fares, and the best that its unseen ones could be.

use super::{
    layout::{LandingDays, Step},
    paths::{Hop, Moment},
};
use crate::{
    model::{Fare, Leg},
    places::{self, Code},
    schedule::{Cell, add_days, days_between},
    search::flights::{
        Findings, FlyingTime, Prospect, Question, Sort, State,
        goal::{nonstop_seconds_by_route, score_with_margin},
        ranking::{UNKNOWN_SECONDS, score},
        scout::Scout,
    },
};
use itertools::Itertools;
use jiff::{
    civil::{Date, DateTime},
    tz::TimeZone,
};
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub(super) struct Ticket<'a> {
    pub cell: Cell,
    pub hop: Hop,
    pub kind: Kind<'a>,
}

impl Ticket<'_> {
    pub fn suits(&self, step: &Step) -> bool {
        let lands = || add_days(self.cell.date, self.hop.lands.day - self.hop.leaves.day);
        step.dates.binary_search(&self.cell.date).is_ok()
            && match self.kind {
                Kind::Live(fare) => step.times.allow(&fare.outbound),
                Kind::Unseen(_) => !step.times.has_days_to_keep() || step.times.allow_days(self.cell.date, lands()),
            }
    }

    pub fn is_unseen(&self) -> bool {
        matches!(self.kind, Kind::Unseen(_))
    }

    pub fn is_blind(&self) -> bool {
        matches!(self.kind, Kind::Unseen(Unseen { is_blind: true, .. }))
    }

    pub fn lands_unusually(&self) -> bool {
        matches!(self.kind, Kind::Unseen(Unseen { lands_as_usual: false, .. }))
    }

    pub fn is_sought(&self) -> bool {
        !matches!(self.kind, Kind::Unseen(Unseen { has_a_long_wait: true, .. }))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    Live(&'a Fare),
    Unseen(Unseen),
}

#[derive(Clone, Copy)]
pub(super) struct Unseen {
    /// Most fares of its route land on this day. One that lands on another opens other dates to the next leg.
    lands_as_usual: bool,
    /// Such fares are too rare and too slow to go looking for. One that turns up is used.
    has_a_long_wait: bool,
    /// Neither a calendar nor a search has told anything of its cell.
    is_blind: bool,
    /// Its cell has a search left to try.
    pub is_open: bool,
}

/// What `sort` counts, for each of a tour's tickets.
pub(super) struct Measure {
    sort: Sort,
    /// For each route, the least time that a fare is taken to need.
    quickest: Vec<u32>,
}

impl Measure {
    pub fn new(question: &Question, sort: Sort) -> Self {
        Self { sort, quickest: nonstop_seconds_by_route(question) }
    }

    fn of_fare(&self, fare: &Fare) -> Option<f64> {
        let price = fare.amount()?.figure();
        match self.sort {
            Sort::Price => Some(price),
            Sort::Best => score(fare),
            Sort::Duration => Some(f64::from(fare.seconds.unwrap_or(UNKNOWN_SECONDS))),
        }
    }

    pub fn of_prospect(&self, cell: Cell, prospect: Prospect) -> f64 {
        let quickest = self.quickest[cell.series.route];
        match self.sort {
            Sort::Price => prospect.price,
            Sort::Best => score_with_margin(prospect, quickest),
            Sort::Duration => f64::from(prospect.seconds.max(quickest)),
        }
    }
}

/// A fare whose times are unknown cannot be shown to connect, and so is no ticket.
pub(super) fn live<'a>(question: &Question, findings: &'a Findings, measure: &Measure) -> Vec<Ticket<'a>> {
    let mut tickets = Vec::new();
    let mut clocks = Clocks::default();
    for offer in findings.offers() {
        let Some(cost) = measure.of_fare(offer.fare) else { continue };
        let Some((mut leaves, mut lands)) = clocks.moments_of(&offer.fare.outbound) else { continue };
        let route = question.route(offer.cell);
        leaves.place = route.origin;
        lands.place = route.destination;
        tickets.push(Ticket { cell: offer.cell, hop: Hop { cost, leaves, lands }, kind: Kind::Live(offer.fare) });
    }
    tickets
}

/// For each cell that may have a fare which we have not seen, one ticket for each day that it could land on.
pub(super) fn unseen(question: &Question, findings: &Findings, measure: &Measure) -> Vec<Ticket<'static>> {
    let scout = Scout::of_any_fare(question, findings);
    let mut tickets = Vec::new();
    for series in question.grid.series() {
        let route = &question.routes[series.route];
        let cells = question.grid.cells_of(series).collect_vec();
        let Some(first) = cells.first() else { continue };
        let (from, to) = (&question.origins[route.origin], &question.destinations[route.destination]);
        let landing = LandingDays::of(FlyingTime::between(from, to, first.date));
        let is_given_up = is_hopeless(question, findings, &cells);
        for cell in cells {
            let costs = scout.prospects(cell).into_iter().map(|prospect| measure.of_prospect(cell, prospect));
            let Some(cost) = costs.min_by(f64::total_cmp) else { continue };
            let is_blind = findings.state(cell) == State::NotSearched;
            let is_open = if findings.was_searched(cell) { !scout.probes(cell).is_empty() } else { !is_given_up };
            let leaves = Moment { day: day_number(cell.date), minute: None, place: route.origin };
            for days in landing.possible.clone() {
                let lands = Moment { day: leaves.day + days, minute: None, place: route.destination };
                let lands_as_usual = days == landing.usual;
                let has_a_long_wait = days > landing.latest_without_a_long_wait;
                let kind = Kind::Unseen(Unseen { lands_as_usual, has_a_long_wait, is_blind, is_open });
                tickets.push(Ticket { cell, hop: Hop { cost, leaves, lands }, kind });
            }
        }
    }
    tickets
}

/// A nonstop that the route table does not know is given up after a week's worth of empty dates.
fn is_hopeless(question: &Question, findings: &Findings, cells: &[Cell]) -> bool {
    let is_unknown_nonstop =
        |cell: &Cell| question.is_nonstop() && question.route(*cell).pairs().all(|pair| pair.weight() == 0);
    let searched =
        cells.iter().filter(|cell| findings.was_searched(**cell)).map(|cell| findings.state(*cell)).collect_vec();
    searched.len() >= 7
        && searched.iter().all(|state| *state == State::NoFlights)
        && cells.first().is_some_and(is_unknown_nonstop)
}

/// Keeps each airport's time zone, since hundreds of fares share a few airports.
#[derive(Default)]
pub(super) struct Clocks(BTreeMap<Option<Code>, TimeZone>);

impl Clocks {
    /// When it leaves and when it lands. Their places are not set.
    pub fn moments_of(&mut self, leg: &Leg) -> Option<(Moment, Moment)> {
        Some((self.moment(leg.departs?, leg.from)?, self.moment(leg.arrives?, leg.to)?))
    }

    /// An airport that the table lacks is taken to keep UTC, which is still right for a connection at that one airport.
    fn moment(&mut self, local: DateTime, airport: Option<Code>) -> Option<Moment> {
        let zone =
            self.0.entry(airport).or_insert_with(|| airport.and_then(places::time_zone).unwrap_or(TimeZone::UTC));
        let minute = zone.to_timestamp(local).ok()?.as_second() / 60;
        Some(Moment { day: day_number(local.date()), minute: Some(minute), place: 0 })
    }
}

fn day_number(date: Date) -> i64 {
    days_between(Date::ZERO, date)
}
