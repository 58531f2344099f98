//! One direction of a journey: from the first take-off to the last landing.

use super::{Flight, Text};
use crate::places::{self, Code};
use jiff::{
    SignedDuration,
    civil::{Date, DateTime, Time},
};

/// The upstream may leave out any part, which is then unknown.
#[derive(Clone, Debug, Default)]
pub struct Leg {
    pub from: Option<Code>,
    pub to: Option<Code>,
    /// Local times.
    pub departs: Option<DateTime>,
    pub arrives: Option<DateTime>,
    /// Layovers included.
    pub seconds: Option<u32>,
    pub stops: Option<u32>,
    pub layovers: Vec<Layover>,
    pub wording: LegWording,
}

/// The same facts as the upstream words them.
#[derive(Clone, Debug, Default)]
pub struct LegWording {
    pub departs: Option<Text>,
    pub arrives: Option<Text>,
    pub duration: Option<Text>,
    pub airlines: Option<Text>,
}

#[derive(Clone, Debug)]
pub struct Layover {
    pub lands_at: Option<Code>,
    /// Another than `lands_at` where the traveller must change airport.
    pub leaves_from: Option<Code>,
    pub seconds: Option<u32>,
    pub wording: Option<Text>,
}

impl Leg {
    /// From the local day of leaving to the local day of landing. Across the date line it can be -1.
    pub fn days_later(&self) -> Option<i32> {
        Some((self.arrives?.date() - self.departs?.date()).get_days())
    }

    /// `flights` are its own, or none where they are unknown.
    pub fn changes_airport(&self, flights: &[Flight]) -> bool {
        let in_layovers = self.layovers.iter().any(|layover| layover.lands_at != layover.leaves_from);
        let in_flights = flights.windows(2).any(|pair| pair[0].to != pair[1].from);
        in_layovers || in_flights
    }

    /// The airport to go on from after this layover, unless it is the one landed at.
    pub fn other_airport_after(&self, layover: usize, flights: &[Flight]) -> Option<Code> {
        let Layover { lands_at, leaves_from, .. } = self.layovers.get(layover)?;
        if flights.len() != self.layovers.len() + 1 {
            return leaves_from.filter(|airport| Some(*airport) != *lands_at);
        }
        Some(flights[layover + 1].from).filter(|airport| *airport != flights[layover].to)
    }

    /// Whether `layovers` has every stop.
    pub fn lists_its_stops(&self) -> bool {
        self.stops.is_some_and(|stops| stops as usize <= self.layovers.len())
    }

    /// The local day on which this leg lands, for a landing that is stated as a clock time alone.
    pub fn landing_at(&self, clock: Time) -> Option<DateTime> {
        let took = SignedDuration::from_secs(self.seconds?.into());
        let left = places::time_zone(self.from?)?.to_timestamp(self.departs?).ok()?;
        let expected = places::time_zone(self.to?)?.to_datetime(left.checked_add(took).ok()?);
        // The stated clock time wins, since a zone's rules can change after we are built.
        let days: [Date; 3] = [expected.date().yesterday().ok()?, expected.date(), expected.date().tomorrow().ok()?];
        let candidates = days.map(|day| day.to_datetime(clock));
        candidates.into_iter().min_by_key(|candidate| candidate.duration_since(expected).abs())
    }
}
