//! The flights behind a trip's lowest fare.

use super::airports::{Airport, Code};
use super::fares::Route;
use super::{AIRLINES, Airline, days_after};
use crate::dice::Dice;
use jiff::SignedDuration;
use jiff::civil::{Date, DateTime};

const HUBS: [&str; 10] = ["AMS", "FRA", "IST", "MAD", "MUC", "VIE", "WAW", "ZRH", "CPH", "ATL"];
const BARGAIN_MINUTES: u32 = 40 * 60;
const SLOW_CONNECTION_EXTRA_MINUTES: u32 = 8 * 60;

pub(crate) struct Itinerary {
    /// For one adult in economy.
    pub dollars: f64,
    /// The outbound leg, then the return if there is one.
    pub legs: Vec<Leg>,
}

impl Itinerary {
    pub fn stops(&self) -> usize {
        self.legs.iter().map(|leg| leg.layovers.len()).sum()
    }

    pub fn minutes(&self) -> u32 {
        self.legs.iter().map(|leg| leg.minutes).sum()
    }
}

pub(crate) struct Leg {
    pub from: Code,
    pub to: Code,
    pub airline: Airline,
    pub flight_number: u32,
    /// Local times.
    pub departs: DateTime,
    pub arrives: DateTime,
    /// Layovers included.
    pub minutes: u32,
    pub layovers: Vec<Layover>,
}

impl Leg {
    /// Lengthens the first layover. A nonstop has none, and stays as it is.
    fn wait_longer(&mut self, minutes: u32) {
        let Some(layover) = self.layovers.first_mut() else { return };
        layover.minutes += minutes;
        self.minutes += minutes;
        self.arrives = self.arrives.saturating_add(SignedDuration::from_mins(minutes.into()));
    }
}

pub(crate) struct Layover {
    pub airport: Code,
    pub minutes: u32,
}

/// 25 to 40 itineraries, some of them nonstop. Exactly one costs `lowest`.
pub(super) fn generate(route: &Route, date: Date, lowest: f64, dice: &mut Dice) -> Vec<Itinerary> {
    let (count, nonstops) = (dice.whole(25, 40), dice.whole(3, 11));
    let first_two_stop = count - dice.whole(5, 9);
    let cheapest = match dice.unit() {
        ..0.55 => 0,
        0.78.. => first_two_stop,
        _ => nonstops,
    };
    let hubs = hubs(route);
    let first_airline = dice.whole(0, 5);

    let itinerary = |index: u32| {
        let stops = u32::from(index >= nonstops) + u32::from(index >= first_two_stop);
        let markup = if index == cheapest { 0.0 } else { (lowest * (0.03 + 0.9 * dice.unit().powi(2))).ceil() };
        let airline = AIRLINES[(first_airline + index) as usize % AIRLINES.len()];
        // Flight numbers differ within a trip, so that its booking links do too.
        let flight = Flight { airline, number: 100 + 20 * index, hubs: &hubs };
        let mut legs = vec![flight.leg(&route.from, &route.to, date, stops, dice)];
        if let Some(nights) = route.nights {
            let stops = dice.whole(stops.saturating_sub(1), stops);
            let flight = Flight { number: flight.number + 10, ..flight };
            legs.push(flight.leg(&route.to, &route.from, days_after(date, nights), stops, dice));
        }
        Itinerary { dollars: lowest + markup, legs }
    };
    (0..count).map(itinerary).collect()
}

/// Prices every nonstop above every connection, and slows the connections. The lowest fare stays `lowest`.
pub(super) fn make_nonstops_dear(itineraries: &mut [Itinerary], lowest: f64) {
    for itinerary in itineraries.iter_mut() {
        if itinerary.stops() == 0 {
            itinerary.dollars += (1.2 * lowest).round();
        }
        for leg in &mut itinerary.legs {
            leg.wait_longer(SLOW_CONNECTION_EXTRA_MINUTES);
        }
    }
    if let Some(cheapest) = itineraries.iter_mut().min_by(|one, other| one.dollars.total_cmp(&other.dollars)) {
        cheapest.dollars = lowest;
    }
}

/// One stop and 40 hours each way.
pub(super) fn slow_bargain(route: &Route, date: Date, dollars: f64, dice: &mut Dice) -> Itinerary {
    // Above the numbers that `generate` gives, so that its booking link is its own.
    let flight = Flight { airline: dice.pick(&AIRLINES), number: 2000, hubs: &hubs(route) };
    let mut legs = vec![flight.leg(&route.from, &route.to, date, 1, dice)];
    if let Some(nights) = route.nights {
        let flight = Flight { number: flight.number + 10, ..flight };
        legs.push(flight.leg(&route.to, &route.from, days_after(date, nights), 1, dice));
    }
    for leg in &mut legs {
        leg.wait_longer(BARGAIN_MINUTES.saturating_sub(leg.minutes));
    }
    Itinerary { dollars, legs }
}

fn hubs(route: &Route) -> Vec<Code> {
    HUBS.into_iter().filter_map(Code::parse).filter(|hub| ![route.from.code, route.to.code].contains(hub)).collect()
}

struct Flight<'a> {
    airline: Airline,
    number: u32,
    hubs: &'a [Code],
}

impl Flight<'_> {
    fn leg(&self, from: &Airport, to: &Airport, date: Date, stops: u32, dice: &mut Dice) -> Leg {
        let first_hub = dice.whole(0, 99);
        let layover = |stop: u32| {
            let longest = if dice.chance(0.15) { 20 * 60 } else { 4 * 60 };
            let airport = self.hubs[(first_hub + stop) as usize % self.hubs.len()];
            Layover { airport, minutes: 5 * dice.whole(10, longest / 5) }
        };
        let layovers: Vec<Layover> = (0..stops).map(layover).collect();
        let flying = 5 * ((35.0 + from.km_to(to) / 14.0) / 5.0) as u32 + 5 * dice.whole(0, 4) + 55 * stops;
        let minutes = flying + layovers.iter().map(|layover| layover.minutes).sum::<u32>();
        let departs = date.at(dice.whole(5, 23) as i8, 5 * dice.whole(0, 11) as i8, 0, 0);
        let clock_change = 60 * i64::from(to.utc_offset_hours - from.utc_offset_hours);
        let arrives = departs.saturating_add(SignedDuration::from_mins(i64::from(minutes) + clock_change));
        Leg {
            from: from.code,
            to: to.code,
            airline: self.airline,
            flight_number: self.number,
            departs,
            arrives,
            minutes,
            layovers,
        }
    }
}
