//! Everything that a cell has for sale, so that a test can work out the right answer to any question.

use super::itinerary::{Itinerary, Leg};

/// The share of an adult's fare, by passenger code: adult, child, infant on a lap, infant in a seat.
const FARE_SHARES: [f64; 4] = [1.0, 0.85, 0.1, 0.85];
/// By `seat_type`: economy, premium economy, business, first.
const CABIN_FACTORS: [f64; 4] = [1.0, 1.8, 3.6, 6.0];

/// What these passengers pay in this cabin, given one adult's economy fare. Both are in the upstream's codes.
pub(crate) fn party_dollars(dollars: f64, passengers: &[u32], seat_type: u32) -> f64 {
    let fares: f64 = passengers.iter().map(|&code| FARE_SHARES[code as usize - 1]).sum();
    dollars * fares * CABIN_FACTORS[seat_type as usize - 1]
}

/// Who travels with a cell's adults, and in which cabin. The default is nobody, in economy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Party {
    pub children: u8,
    pub infants_on_lap: u8,
    pub infants_in_seat: u8,
    pub cabin: Cabin,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cabin {
    #[default]
    Economy = 1,
    PremiumEconomy,
    Business,
    First,
}

impl Party {
    fn passengers(self, adults: u8) -> Vec<u32> {
        let mut passengers = Vec::new();
        for (code, count) in (1..).zip([adults, self.children, self.infants_on_lap, self.infants_in_seat]) {
            passengers.extend(std::iter::repeat_n(code, count.into()));
        }
        passengers
    }
}

/// One itinerary, as a live search would price it.
#[derive(Clone, Debug, PartialEq)]
pub struct Ticket {
    /// In whole US dollars, for the party.
    pub price: f64,
    /// The outbound leg, then the return if there is one.
    pub legs: Vec<TicketLeg>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TicketLeg {
    pub from: String,
    pub to: String,
    pub airline: &'static str,
    /// Local times.
    pub departs: jiff::civil::DateTime,
    pub arrives: jiff::civil::DateTime,
    /// Layovers included.
    pub minutes: u32,
    pub layovers: Vec<TicketLayover>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TicketLayover {
    pub airport: String,
    pub minutes: u32,
}

impl Ticket {
    pub(super) fn of(itinerary: &Itinerary, adults: u8, party: Party) -> Self {
        let price = party_dollars(itinerary.dollars, &party.passengers(adults), party.cabin as u32).round();
        Self { price, legs: itinerary.legs.iter().map(TicketLeg::of).collect() }
    }

    /// Of all legs together.
    pub fn stops(&self) -> usize {
        self.legs.iter().map(|leg| leg.layovers.len()).sum()
    }

    /// Of all legs together.
    pub fn minutes(&self) -> u32 {
        self.legs.iter().map(|leg| leg.minutes).sum()
    }
}

impl TicketLeg {
    fn of(leg: &Leg) -> Self {
        let mut layovers = Vec::new();
        for layover in &leg.layovers {
            layovers.push(TicketLayover { airport: layover.airport.to_string(), minutes: layover.minutes });
        }
        Self {
            from: leg.from.to_string(),
            to: leg.to.to_string(),
            airline: leg.airline.code,
            departs: leg.departs,
            arrives: leg.arrives,
            minutes: leg.minutes,
            layovers,
        }
    }
}
