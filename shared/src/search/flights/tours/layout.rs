//! Lays a tour's legs out as routes and dates, in each order that it may be flown. It is pure.

use super::{
    HOURS_TO_CONNECT, LegTimes,
    gaps::{Gap, SAME_DAY_KM},
};
use crate::{
    model::Amount,
    places::Place,
    schedule::{Grid, Length, add_days},
    search::flights::{FlyingTime, Route},
};
use itertools::Itertools;
use jiff::{
    SignedDuration,
    civil::{Date, DateTime, Weekday},
};
use serde_json::{Map, Value};
use std::{
    collections::BTreeSet,
    ops::{Range, RangeInclusive},
};

/// A leg as it was asked for. It has dates, a stay before it, or both.
pub struct TourLeg {
    pub from: Vec<Place>,
    pub to: Vec<Place>,
    pub dates: Option<Vec<Date>>,
    /// For a leg that has no dates of its own.
    pub weekdays: Option<Vec<Weekday>>,
    pub nights_before: Option<Vec<usize>>,
    pub times: LegTimes,
}

/// One flight of one order.
#[derive(Clone)]
pub struct Step {
    /// Several where a place has airports apart. Any one of them will do.
    pub(super) routes: Vec<usize>,
    /// The days on which it could leave, in order.
    pub(super) dates: Vec<Date>,
    /// `None` is any stay.
    pub(super) nights_before: Option<Vec<usize>>,
    pub(super) times: LegTimes,
    /// On nonstops that each leave as soon as they may.
    earliest_landing: DateTime,
}

impl Step {
    fn earliest_next_leaving(&self) -> DateTime {
        self.earliest_landing.saturating_add(SignedDuration::from_hours(HOURS_TO_CONNECT))
    }

    pub(super) fn has(&self, route: usize) -> bool {
        self.routes.contains(&route)
    }
}

/// What a tour has beyond its flights.
pub struct TourWishes {
    /// Those that can be flown, with the one that was asked for first.
    pub orders: Vec<Vec<Step>>,
    /// By destination, and then by origin.
    pub gaps: Vec<Vec<Gap>>,
    pub rows: usize,
    /// It has two legs, and the second is the reverse of the first.
    pub is_there_and_back: bool,
    pub price_to_beat: Option<Amount>,
    /// The first leg's dates that earlier calls have settled.
    pub done: Vec<Date>,
    /// The call's own arguments, for `continue_with`.
    pub arguments: Map<String, Value>,
}

impl TourWishes {
    pub fn start_dates(&self) -> &[Date] {
        self.orders.first().and_then(|order| order.first()).map_or(&[], |step| &step.dates)
    }
}

pub struct Layout {
    pub origins: Vec<Place>,
    pub destinations: Vec<Place>,
    pub routes: Vec<Route>,
    pub orders: Vec<Vec<Step>>,
    /// By destination, and then by origin.
    pub gaps: Vec<Vec<Gap>>,
}

/// Why a leg cannot be flown. Legs count from 1.
#[derive(Debug)]
pub enum Misfit {
    SameCity {
        leg: usize,
    },
    /// None of its dates follows the leg before it by the stay.
    NoDate {
        leg: usize,
        earliest: Date,
        latest: Option<Date>,
    },
    CannotLandInTime {
        leg: usize,
    },
    TooFarAhead {
        leg: usize,
    },
    TooFarApart {
        leg: usize,
        km: f64,
    },
}

/// The days from leaving to landing that a route's fares may take.
#[derive(Clone)]
pub(super) struct LandingDays {
    pub possible: RangeInclusive<i64>,
    pub usual: i64,
    /// Any later, and the fare waits for over a day on the way.
    pub latest_without_a_long_wait: i64,
}

impl LandingDays {
    /// From a nonstop just after midnight, to a late flight with two days' wait on the way.
    pub fn of(FlyingTime { nonstop, .. }: FlyingTime) -> Self {
        let leaving_at = |hour: i64| (SignedDuration::from_hours(hour) + nonstop).as_hours().div_euclid(24);
        Self {
            possible: leaving_at(1)..=leaving_at(23 + 48),
            usual: leaving_at(13),
            latest_without_a_long_wait: leaving_at(23 + 24),
        }
    }
}

/// One flight of an order, by the legs that its parts are from.
struct Hop {
    from_leg: usize,
    to_leg: usize,
    /// Dates stay with a position, and a stay with its stop.
    position: usize,
}

impl Layout {
    /// With `any_order` the stops are permuted. No flight leaves after `last_day`.
    pub fn new(legs: &[TourLeg], any_order: bool, last_day: Date) -> Result<Self, Misfit> {
        let mut layout = Self {
            origins: legs.iter().flat_map(|leg| leg.from.clone()).collect(),
            destinations: legs.iter().flat_map(|leg| leg.to.clone()).collect(),
            routes: Vec::new(),
            orders: Vec::new(),
            gaps: gaps_between(legs),
        };
        let stops = legs.len() - 1;
        let mut first_misfit = None;
        for order in (0..stops).permutations(stops).take(if any_order { usize::MAX } else { 1 }) {
            match layout.steps_of(legs, &order, last_day) {
                Ok(steps) => layout.orders.push(steps),
                Err(misfit) => first_misfit = first_misfit.or(Some(misfit)),
            }
        }
        match first_misfit {
            Some(misfit) if layout.orders.is_empty() => Err(misfit),
            _ => Ok(layout),
        }
    }

    /// Each route on the dates that some order could fly it.
    pub fn grid(&self) -> Grid {
        let mut dates_of = vec![BTreeSet::new(); self.routes.len()];
        for step in self.orders.iter().flatten() {
            for route in &step.routes {
                dates_of[*route].extend(&step.dates);
            }
        }
        let dates = dates_of.iter().flatten().copied().sorted().dedup().collect_vec();
        let names = self.routes.iter().map(|route| route.name.clone()).collect();
        let mut grid = Grid::new(names, &dates, vec![Length::OneWay], &[]);
        grid.keep(|cell, _| dates_of[cell.series.route].contains(&cell.date));
        grid
    }

    /// Stop `n` is where leg `n` lands and leg `n + 1` leaves.
    fn steps_of(&mut self, legs: &[TourLeg], stops: &[usize], last_day: Date) -> Result<Vec<Step>, Misfit> {
        let from_legs = [0].into_iter().chain(stops.iter().map(|stop| stop + 1));
        let to_legs = stops.iter().copied().chain([legs.len() - 1]);
        let mut steps: Vec<Step> = Vec::new();
        for (position, (from_leg, to_leg)) in from_legs.zip(to_legs).enumerate() {
            let hop = Hop { from_leg, to_leg, position };
            let routes = self.routes_for(legs, &hop);
            if routes.is_empty() {
                return Err(Misfit::SameCity { leg: position + 1 });
            }
            let nights_before = legs[from_leg].nights_before.clone();
            let dates = match steps.last() {
                None => legs[0].dates.clone().unwrap_or_default(),
                Some(before) => self.dates_after(before, legs, &hop, last_day)?,
            };
            let Some(first_day) = dates.first() else { return Err(Misfit::TooFarAhead { leg: position + 1 }) };
            let earliest_leaving = steps.last().map(Step::earliest_next_leaving).max(Some(DateTime::from(*first_day)));
            let quickest = routes.iter().map(|route| self.flying_time(*route, *first_day).least).min();
            let earliest_landing = earliest_leaving.unwrap_or_default().saturating_add(quickest.unwrap_or_default());
            let times = legs[position].times;
            if times.arrive_by.is_some_and(|deadline| deadline < earliest_landing) {
                return Err(Misfit::CannotLandInTime { leg: position + 1 });
            }
            steps.push(Step { routes, dates, nights_before, times, earliest_landing });
        }
        Ok(steps)
    }

    fn flying_time(&self, route: usize, around: Date) -> FlyingTime {
        let route = &self.routes[route];
        FlyingTime::between(&self.origins[route.origin], &self.destinations[route.destination], around)
    }

    fn routes_for(&mut self, legs: &[TourLeg], hop: &Hop) -> Vec<usize> {
        let origins = places_of(legs, hop.from_leg, |leg| leg.from.len());
        let mut routes = Vec::new();
        for (origin, destination) in origins.cartesian_product(places_of(legs, hop.to_leg, |leg| leg.to.len())) {
            if self.origins[origin].shares_city_with(&self.destinations[destination]) {
                continue;
            }
            let known = self.routes.iter().position(|route| route.origin == origin && route.destination == destination);
            routes.push(known.unwrap_or(self.routes.len()));
            if known.is_none() {
                self.routes.push(Route::new(&self.origins, origin, &self.destinations, destination, false));
            }
        }
        routes
    }

    fn dates_after(&self, before: &Step, legs: &[TourLeg], hop: &Hop, last_day: Date) -> Result<Vec<Date>, Misfit> {
        let leg = hop.position + 1;
        let landings = self.landings_of(before);
        let (Some(&first_landing), Some(&last_landing)) = (landings.first(), landings.last()) else {
            return Err(Misfit::TooFarAhead { leg });
        };
        let stay = legs[hop.from_leg].nights_before.as_deref();
        let fewest_nights = stay.and_then(<[usize]>::first).map_or(0, |nights| *nights as i64);
        let most_nights = stay.and_then(<[usize]>::last).map(|nights| *nights as i64);
        let earliest = add_days(first_landing, fewest_nights).max(before.earliest_next_leaving().date());
        let ends_a_stay = |day: Date| {
            stay.is_none_or(|stay| stay.iter().any(|nights| landings.contains(&add_days(day, -(*nights as i64)))))
        };
        let is_on_its_weekday =
            |day: Date| legs[hop.position].weekdays.as_ref().is_none_or(|weekdays| weekdays.contains(&day.weekday()));
        let follows_a_landing = |day: &Date| *day >= earliest && ends_a_stay(*day) && is_on_its_weekday(*day);
        let latest = most_nights.map(|nights| add_days(last_landing, nights));
        let dates = match &legs[hop.position].dates {
            Some(asked) => asked.iter().copied().filter(follows_a_landing).collect_vec(),
            None => {
                let days = earliest.series(jiff::Span::new().days(1));
                days.take_while(|day| *day <= last_day && Some(*day) <= latest).filter(follows_a_landing).collect()
            }
        };
        let Some(&last_date) = dates.last() else {
            return Err(if earliest > last_day {
                Misfit::TooFarAhead { leg }
            } else {
                Misfit::NoDate { leg, earliest, latest }
            });
        };
        let is_same_day = most_nights == Some(0) || last_date == first_landing;
        match km_apart(&legs[hop.from_leg - 1].to, &legs[hop.from_leg].from) {
            Some(km) if is_same_day && km > SAME_DAY_KM => Err(Misfit::TooFarApart { leg, km }),
            _ => Ok(dates),
        }
    }

    fn landings_of(&self, step: &Step) -> BTreeSet<Date> {
        let mut landings = BTreeSet::new();
        let Some(&around) = step.dates.first() else { return landings };
        for route in &step.routes {
            let days = LandingDays::of(self.flying_time(*route, around));
            landings
                .extend(step.dates.iter().cartesian_product(days.possible).map(|(day, later)| add_days(*day, later)));
        }
        landings
    }
}

fn gaps_between(legs: &[TourLeg]) -> Vec<Vec<Gap>> {
    let mut gaps = Vec::new();
    for (position, leg) in legs.iter().enumerate() {
        for lands_at in &leg.to {
            let mut from_here = Vec::new();
            for (other, next) in legs.iter().enumerate() {
                let are_alternatives = are_the_same(&leg.to, &next.from);
                // Only the next leg's places are ever left from after this one.
                let gap = |from| {
                    if other == position + 1 { Gap::between(lands_at, from, are_alternatives) } else { Gap::NotMeant }
                };
                from_here.extend(next.from.iter().map(gap));
            }
            gaps.push(from_here);
        }
    }
    gaps
}

pub fn are_the_same(some: &[Place], others: &[Place]) -> bool {
    let codes = |places: &[Place]| places.iter().map(|place| place.code).sorted().collect_vec();
    codes(some) == codes(others)
}

/// Where one leg's places stand among all of the legs'.
fn places_of(legs: &[TourLeg], leg: usize, count: impl Fn(&TourLeg) -> usize) -> Range<usize> {
    let first = legs[..leg].iter().map(&count).sum();
    first..first + count(&legs[leg])
}

/// Between the nearest two. `None` unless the table has them.
fn km_apart(some: &[Place], others: &[Place]) -> Option<f64> {
    let pairs = some.iter().cartesian_product(others);
    pairs.filter_map(|(one, other)| one.km_to(other)).min_by(f64::total_cmp)
}
