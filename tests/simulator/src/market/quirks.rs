//! The ways in which real routes are awkward. Each is off until a test asks for it.

use super::airports::Airport;
use super::days_between;
use super::fares::Route;
use crate::dice::{Dice, date_parts};
use jiff::civil::Date;
use std::collections::HashSet;

const SMALL_PAIRS: [[&str; 2]; 1] = [["LTN", "BGY"]];
const SMALL_PAIR_SHARE: f64 = 0.6;
/// Both are flown nonstop in the real world, so a route table gives no reason to overlook them.
const UNLISTED_PAIRS: [[&str; 2]; 2] = [["STN", "BGY"], ["STN", "CIA"]];
const UNLISTED_PAIR_SHARE: f64 = 0.75;
const DAYS_WITH_ONE_NULL_RUN: i64 = 20;

/// One awkward thing about the market. They combine, and the seed decides which routes and dates they strike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quirk {
    /// On three dates in ten, an itinerary of 40 hours each way costs about half the usual lowest fare. The calendar
    /// shows it.
    SlowBargains,
    /// Nonstops cost over twice the lowest fare, above 14 or more connections that each wait over eight hours.
    DearNonstops,
    /// LTN-BGY, either way, is 40% under every other pair of London and Milan.
    SmallAirport,
    /// STN-BGY and STN-CIA, either way, are 25% under their cities' other pairs, and get no rows from the
    /// multi-airport endpoints. The plain endpoints and the calendars have them.
    UnlistedPair,
    /// In every 20 days, a calendar shows a run of 4 to 12 dates as null though they have flights.
    NullRuns,
    /// Between half of all pairs of cities, calendars show every date as null though there are flights.
    BlankCalendars,
    /// Trips between two cities start on only two weekdays. The calendar's nulls on the others are true.
    TwiceAWeek,
}

impl Quirk {
    pub const ALL: [Self; 7] = [
        Self::SlowBargains,
        Self::DearNonstops,
        Self::SmallAirport,
        Self::UnlistedPair,
        Self::NullRuns,
        Self::BlankCalendars,
        Self::TwiceAWeek,
    ];

    /// As [`crate::Simulator::make_awkward`] reads it.
    pub fn name(self) -> &'static str {
        match self {
            Self::SlowBargains => "slow-bargains",
            Self::DearNonstops => "dear-nonstops",
            Self::SmallAirport => "small-airport",
            Self::UnlistedPair => "unlisted-pair",
            Self::NullRuns => "null-runs",
            Self::BlankCalendars => "blank-calendars",
            Self::TwiceAWeek => "twice-a-week",
        }
    }
}

/// Chance falls on cities, not airports: a calendar of many pairs would otherwise average every quirk away.
pub(crate) struct Quirks {
    seed: u64,
    chosen: HashSet<Quirk>,
}

impl Quirks {
    pub fn new(seed: u64) -> Self {
        Self { seed, chosen: HashSet::new() }
    }

    pub fn add(&mut self, quirk: Quirk) {
        self.chosen.insert(quirk);
    }

    pub fn has(&self, quirk: Quirk) -> bool {
        self.chosen.contains(&quirk)
    }

    /// If this date has a slow bargain, its fare as a share of the route's usual lowest.
    pub fn bargain_share(&self, route: &Route, date: Date) -> Option<f64> {
        let mut dice = self.dice(Quirk::SlowBargains, route, Some(date))?;
        if !dice.chance(0.3) {
            return None;
        }
        Some(dice.between(0.45, 0.55))
    }

    /// For a cheap pair, its fare as a share of the lowest among its cities' other pairs.
    pub fn cheap_share(&self, route: &Route) -> Option<f64> {
        if self.has(Quirk::SmallAirport) && is_among(route, &SMALL_PAIRS) {
            Some(SMALL_PAIR_SHARE)
        } else if self.is_unlisted(route) {
            Some(UNLISTED_PAIR_SHARE)
        } else {
            None
        }
    }

    pub fn is_unlisted(&self, route: &Route) -> bool {
        self.has(Quirk::UnlistedPair) && is_among(route, &UNLISTED_PAIRS)
    }

    pub fn flies_on(&self, route: &Route, date: Date) -> bool {
        let Some(mut dice) = self.dice(Quirk::TwiceAWeek, route, None) else { return true };
        let first = dice.whole(0, 6);
        let weekday = date.weekday().to_monday_zero_offset() as u32;
        weekday == first || weekday == (first + 3) % 7
    }

    pub fn hides_from_calendar(&self, route: &Route, date: Date) -> bool {
        let is_blank = self.dice(Quirk::BlankCalendars, route, None).is_some_and(|mut dice| dice.chance(0.5));
        is_blank || self.is_in_null_run(route, date)
    }

    fn is_in_null_run(&self, route: &Route, date: Date) -> bool {
        let day = days_between(Date::ZERO, date).rem_euclid(DAYS_WITH_ONE_NULL_RUN);
        let period_start = super::days_after(date, -day);
        let Some(mut dice) = self.dice(Quirk::NullRuns, route, Some(period_start)) else { return false };
        let length = dice.whole(4, 12);
        // A period's first day is never null, so that two runs cannot join into a longer one.
        let first = dice.whole(1, DAYS_WITH_ONE_NULL_RUN as u32 - length);
        (first..first + length).contains(&(day as u32))
    }

    /// `None` while the quirk is off.
    fn dice(&self, quirk: Quirk, route: &Route, date: Option<Date>) -> Option<Dice> {
        if !self.has(quirk) {
            return None;
        }
        let city = |airport: &Airport| airport.code.city_airports()[0];
        Some(Dice::new(self.seed, (quirk.name(), city(&route.from), city(&route.to), date.map(date_parts))))
    }
}

fn is_among(route: &Route, pairs: &[[&str; 2]]) -> bool {
    let (from, to) = (route.from.code.as_str(), route.to.code.as_str());
    pairs.contains(&[from, to]) || pairs.contains(&[to, from])
}
