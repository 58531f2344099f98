//! The flights behind a trip's lowest fare.

use super::airports::{Airport, Code};
use super::fares::Route;
use super::{AIRLINES, Airline, days_after, network};
use crate::dice::Dice;
use jiff::civil::{Date, DateTime};
use jiff::{SignedDuration, Timestamp};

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
    takeoff: Timestamp,
}

impl Leg {
    /// The local date on which each segment departs.
    pub fn segment_dates(&self) -> Vec<Date> {
        let mut dates = vec![self.departs.date()];
        let mut elapsed = 0;
        for layover in &self.layovers {
            elapsed += layover.inbound_minutes + layover.minutes;
            dates.push(local_time(&Airport::of(layover.airport), self.takeoff, elapsed).date());
        }
        dates
    }

    /// Lengthens the first layover. A nonstop has none, and stays as it is.
    fn wait_longer(&mut self, minutes: u32) {
        let Some(layover) = self.layovers.first_mut() else { return };
        layover.minutes += minutes;
        self.minutes += minutes;
        self.arrives = local_time(&Airport::of(self.to), self.takeoff, self.minutes);
    }
}

pub(crate) struct Layover {
    pub airport: Code,
    pub minutes: u32,
    /// Of the segment that lands here.
    inbound_minutes: u32,
}

/// 25 to 40 itineraries, some of them nonstop if the route has nonstops. Exactly one costs `lowest`.
pub(super) fn generate(route: &Route, date: Date, lowest: f64, dice: &mut Dice) -> Vec<Itinerary> {
    let (count, nonstops) = (dice.whole(25, 40), dice.whole(3, 11));
    let (nonstops, fewest_stops) = if route.has_nonstops() { (nonstops, 0) } else { (0, 1) };
    let first_two_stop = count - dice.whole(5, 9);
    let cheapest = match dice.unit() {
        ..0.55 => 0,
        0.78.. => first_two_stop,
        _ => nonstops,
    };
    let hubs = network::hubs(&route.from, &route.to);
    let first_airline = dice.whole(0, 5);

    let itinerary = |index: u32| {
        let stops = u32::from(index >= nonstops) + u32::from(index >= first_two_stop);
        let markup = if index == cheapest { 0.0 } else { (lowest * (0.03 + 0.9 * dice.unit().powi(2))).ceil() };
        let airline = AIRLINES[(first_airline + index) as usize % AIRLINES.len()];
        // Flight numbers differ within a trip, so that its booking links do too.
        let flight = Flight { airline, number: 100 + 20 * index, hubs: &hubs };
        let mut legs = vec![flight.leg(&route.from, &route.to, date, stops, dice)];
        if let Some(nights) = route.nights {
            let stops = dice.whole(stops.saturating_sub(1).max(fewest_stops), stops);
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
    let flight = Flight { airline: dice.pick(&AIRLINES), number: 2000, hubs: &network::hubs(&route.from, &route.to) };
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

struct Flight<'a> {
    airline: Airline,
    number: u32,
    hubs: &'a [Airport],
}

impl Flight<'_> {
    fn leg(&self, from: &Airport, to: &Airport, date: Date, stops: u32, dice: &mut Dice) -> Leg {
        let hubs = self.stops_from(from, stops, dice);
        let waits: Vec<u32> = hubs.iter().map(|_| layover_minutes(dice)).collect();
        let flying = 5 * ((35.0 + from.km_to(to) / 14.0) / 5.0) as u32 + 5 * dice.whole(0, 4) + 55 * hubs.len() as u32;
        let minutes = flying + waits.iter().sum::<u32>();
        let clock = date.at(dice.whole(5, 23) as i8, 5 * dice.whole(0, 11) as i8, 0, 0);
        // Where summer time skips the day's last hour, the earlier reading keeps the date.
        let takeoff = from.zone().to_ambiguous_timestamp(clock).earlier().expect("a date far from the year 9999");
        let (departs, arrives) = (local_time(from, takeoff, 0), local_time(to, takeoff, minutes));

        let mut layovers = Vec::new();
        for ((hub, minutes), inbound_minutes) in hubs.iter().zip(waits).zip(segment_minutes(from, &hubs, to, flying)) {
            layovers.push(Layover { airport: hub.code, minutes, inbound_minutes });
        }
        Leg {
            from: from.code,
            to: to.code,
            airline: self.airline,
            flight_number: self.number,
            departs,
            arrives,
            minutes,
            layovers,
            takeoff,
        }
    }

    /// Nearest first. A route with one hub has only one stop.
    fn stops_from(&self, from: &Airport, stops: u32, dice: &mut Dice) -> Vec<Airport> {
        let first = dice.whole(0, 99) as usize;
        let count = self.hubs.len().min(stops as usize);
        let mut hubs: Vec<Airport> = (first..first + count).map(|index| self.hubs[index % self.hubs.len()]).collect();
        hubs.sort_by(|one, other| from.km_to(one).total_cmp(&from.km_to(other)));
        hubs
    }
}

fn layover_minutes(dice: &mut Dice) -> u32 {
    let longest = if dice.chance(0.15) { 20 * 60 } else { 4 * 60 };
    5 * dice.whole(10, longest / 5)
}

/// Shares a leg's time in the air among its segments, by distance.
fn segment_minutes(from: &Airport, hubs: &[Airport], to: &Airport, flying: u32) -> Vec<u32> {
    let path = [&[*from], hubs, &[*to]].concat();
    let distances: Vec<f64> = path.windows(2).map(|hop| hop[0].km_to(&hop[1])).collect();
    let total: f64 = distances.iter().sum();
    distances.iter().map(|km| (f64::from(flying) * km / total) as u32).collect()
}

/// What the airport's clocks show, this long after `takeoff`.
fn local_time(airport: &Airport, takeoff: Timestamp, minutes: u32) -> DateTime {
    airport.zone().to_datetime(takeoff + SignedDuration::from_mins(minutes.into()))
}
