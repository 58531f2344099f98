//! The lowest fare of every trip, in US dollars for one adult in economy.

use super::airports::{Airport, Code};
use super::itinerary::{self, Itinerary};
use super::oracle::{Party, Ticket};
use super::quirks::{Quirk, Quirks};
use super::{Cell, days_after, network, season};
use crate::dice::{Dice, date_parts};
use jiff::civil::Date;
use std::collections::{HashMap, HashSet};

/// Monday first.
const WEEKDAY_FACTORS: [f64; 7] = [1.0, 0.9, 0.91, 0.99, 1.13, 1.02, 1.15];
const ROUND_TRIP_DISCOUNT: f64 = 0.85;
const NO_NONSTOP_FACTOR: f64 = 1.2;

type RouteId = (Code, Code, Option<u16>);

/// A pair of airports and a trip length.
#[derive(Clone, Copy)]
pub(crate) struct Route {
    pub from: Airport,
    pub to: Airport,
    pub nights: Option<u16>,
}

impl Route {
    /// Every pair of airports that these airport or city codes stand for.
    pub fn between(from: &[Code], to: &[Code], nights: Option<u16>) -> Vec<Self> {
        let airports = |codes: &[Code]| -> Vec<Airport> {
            let mut seen = HashSet::new();
            codes.iter().flat_map(|code| code.airports()).filter(|code| seen.insert(*code)).map(Airport::of).collect()
        };
        let destinations = airports(to);
        airports(from)
            .into_iter()
            .flat_map(|from| destinations.iter().map(move |&to| Self { from, to, nights }))
            .collect()
    }

    fn named(from: &str, to: &str, nights: Option<u16>) -> Vec<Self> {
        let code = |text| Code::parse(text).expect("a three-letter airport or city code");
        Self::between(&[code(from)], &[code(to)], nights)
    }

    pub(super) fn has_nonstops(&self) -> bool {
        network::has_nonstops(&self.from, &self.to)
    }

    fn id(&self) -> RouteId {
        (self.from.code, self.to.code, self.nights)
    }
}

pub(crate) struct Fares {
    seed: u64,
    pub stale_share: f64,
    /// Every fare is this many times what it was at first.
    pub scale: f64,
    pub quirks: Quirks,
    shaped: HashMap<RouteId, HashMap<Date, Option<f64>>>,
    closed: HashSet<(Code, Code, Option<Date>)>,
}

impl Fares {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            stale_share: 0.0,
            scale: 1.0,
            quirks: Quirks::new(seed),
            shaped: HashMap::new(),
            closed: HashSet::new(),
        }
    }

    pub fn shape(&mut self, from: &str, to: &str, nights: Option<u16>, lowest: Vec<(Date, Option<u32>)>) {
        // Between cities, the main airports have the given fare and each further pair is 3% dearer.
        for (rank, route) in Route::named(from, to, nights).iter().enumerate() {
            let fare = |dollars: u32| (f64::from(dollars) * (1.0 + 0.03 * rank as f64)).round();
            let fares = lowest.iter().map(|&(date, dollars)| (date, dollars.map(fare)));
            self.shaped.entry(route.id()).or_default().extend(fares);
        }
    }

    pub fn close(&mut self, from: &str, to: &str, date: Option<Date>) {
        self.closed.extend(Route::named(from, to, None).iter().map(|route| (route.from.code, route.to.code, date)));
    }

    pub fn lowest(&self, cell: &Cell) -> Option<f64> {
        self.for_sale(cell).iter().map(|itinerary| itinerary.dollars * f64::from(cell.adults)).reduce(f64::min)
    }

    pub fn tickets(&self, cell: &Cell, party: Party) -> Vec<Ticket> {
        self.for_sale(cell).iter().map(|itinerary| Ticket::of(itinerary, cell.adults, party)).collect()
    }

    fn for_sale(&self, cell: &Cell) -> Vec<Itinerary> {
        let mut itineraries = Vec::new();
        for route in Route::named(&cell.from, &cell.to, cell.nights) {
            itineraries.extend(self.itineraries(&route, cell.date));
        }
        if cell.nonstop {
            itineraries.retain(|itinerary| itinerary.stops() == 0);
        }
        itineraries
    }

    pub fn itineraries(&self, route: &Route, date: Date) -> Vec<Itinerary> {
        let Some(lowest) = self.usual_floor(route, date) else { return Vec::new() };
        let mut dice = Dice::new(self.seed, ("itineraries", route.id(), date_parts(date)));
        let mut itineraries = itinerary::generate(route, date, lowest, &mut dice);
        if self.quirks.has(Quirk::DearNonstops) {
            itinerary::make_nonstops_dear(&mut itineraries, lowest);
        }
        if let Some(dollars) = self.bargain(route, date, lowest) {
            itineraries.push(itinerary::slow_bargain(route, date, dollars, &mut dice));
        }
        itineraries
    }

    /// What the calendar says for the cheapest of these routes.
    pub fn estimate(&self, routes: &[Route], date: Date) -> Option<f64> {
        let lowest = routes.iter().filter_map(|route| self.floor(route, date)).reduce(f64::min)?;
        if self.quirks.hides_from_calendar(&routes[0], date) {
            return None;
        }
        let mut dice = Dice::new(self.seed, ("stale", routes[0].id(), date_parts(date)));
        if !dice.chance(self.stale_share) {
            return Some(lowest);
        }
        let error = if dice.chance(0.7) { -dice.between(0.0, 0.2) } else { dice.between(0.0, 0.08) };
        Some(lowest + (lowest * error).trunc())
    }

    /// Google's range of usual lowest fares.
    pub fn band(&self, route: &Route, date: Date) -> (f64, f64) {
        let shaped = self.shaped.get(&route.id()).filter(|fares| fares.contains_key(&date));
        let usual = match shaped {
            Some(fares) => fares.values().flatten().sum::<f64>() / fares.values().flatten().count().max(1) as f64,
            None => self.level(route) * season(date),
        };
        let to_fives = |dollars: f64| (dollars / 5.0).round() * 5.0;
        (to_fives(usual * 0.88), to_fives(usual * 1.22))
    }

    /// The lowest fare, worked out without the itineraries so that a calendar is quick.
    fn floor(&self, route: &Route, date: Date) -> Option<f64> {
        let usual = self.usual_floor(route, date)?;
        Some(self.bargain(route, date, usual).unwrap_or(usual))
    }

    /// Priced from the route and the season, so that a bargain says nothing of the date's other fares.
    fn bargain(&self, route: &Route, date: Date, lowest_of_others: f64) -> Option<f64> {
        let share = self.quirks.bargain_share(route, date)?;
        let usual = self.level(route) * season(date) * self.quirks.cheap_share(route).unwrap_or(1.0);
        Some((share * usual * self.scale).min(0.9 * lowest_of_others).round())
    }

    /// The lowest fare but for a slow bargain.
    fn usual_floor(&self, route: &Route, date: Date) -> Option<f64> {
        let (from, to, nights) = route.id();
        let is_closed = [None, Some(date)].iter().any(|&day| self.closed.contains(&(from, to, day)));
        if is_closed || route.from.shares_city_with(&route.to) {
            return None;
        }
        if let Some(&shaped) = self.shaped.get(&route.id()).and_then(|fares| fares.get(&date)) {
            return shaped.map(|dollars| self.scaled(dollars));
        }
        if !self.quirks.flies_on(route, date) {
            return None;
        }
        let Some(share) = self.quirks.cheap_share(route) else { return Some(self.seeded_floor(route, date)) };
        let mut lowest_of_others = f64::INFINITY;
        for other in Route::between(&from.city_airports(), &to.city_airports(), nights) {
            if self.quirks.cheap_share(&other).is_none() {
                lowest_of_others = lowest_of_others.min(self.seeded_floor(&other, date));
            }
        }
        Some((share * lowest_of_others).round())
    }

    fn seeded_floor(&self, route: &Route, date: Date) -> f64 {
        let (from, to, nights) = route.id();
        let outbound = self.demand(from, to, date);
        let demand =
            nights.map_or(outbound, |nights| outbound.midpoint(self.demand(to, from, days_after(date, nights))));
        self.scaled(self.level(route) * demand)
    }

    fn scaled(&self, dollars: f64) -> f64 {
        (dollars * self.scale).round()
    }

    fn level(&self, route: &Route) -> f64 {
        let competition = Dice::new(self.seed, ("route", route.from.code, route.to.code)).between(0.8, 1.25);
        let connection = if route.has_nonstops() { 1.0 } else { NO_NONSTOP_FACTOR };
        let one_way = (35.0 + 0.045 * route.from.km_to(&route.to)) * competition * connection;
        if route.nights.is_some() { 2.0 * one_way * ROUND_TRIP_DISCOUNT } else { one_way }
    }

    fn demand(&self, from: Code, to: Code, date: Date) -> f64 {
        let mut dice = Dice::new(self.seed, ("day", from, to, date_parts(date)));
        let sale = if dice.chance(0.06) { 0.8 } else { 1.0 };
        let weekday = WEEKDAY_FACTORS[date.weekday().to_monday_zero_offset() as usize];
        season(date) * weekday * sale * dice.between(0.86, 1.2)
    }
}
