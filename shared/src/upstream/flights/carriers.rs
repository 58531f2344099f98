//! Who flies a fare's legs. It is read only for the rows that are shown, which are few of those that are ranked.

use super::{airlines::airline_names, link::flights_in};
use crate::model::{Fare, Flight, Leg};
use jiff::civil::Date;

#[derive(Default)]
pub struct Carriers {
    /// Empty where the booking link cannot be read.
    pub flights: Vec<Flight>,
    pub airlines: Vec<String>,
}

/// The outbound leg's, and then the return's.
pub fn carriers_of(fare: &Fare, departure: Date, return_date: Option<Date>) -> (Carriers, Carriers) {
    let mut in_link = fare.link.as_deref().and_then(flights_in).unwrap_or_default().into_iter();
    let outbound = Carriers::new(&fare.outbound, departure, in_link.next());
    let inbound = match (&fare.inbound, return_date) {
        (Some(leg), Some(date)) => Carriers::new(leg, date, in_link.next()),
        _ => Carriers::default(),
    };
    (outbound, inbound)
}

impl Carriers {
    fn new(leg: &Leg, date: Date, in_link: Option<Vec<Flight>>) -> Self {
        let flights = in_link.filter(|flights| agree(leg, date, flights)).unwrap_or_default();
        Self { airlines: airline_names(leg.wording.airlines.as_deref().unwrap_or_default(), &flights), flights }
    }
}

/// The link's format is not promised, so its flights count only where they agree with the row.
fn agree(leg: &Leg, date: Date, flights: &[Flight]) -> bool {
    let (Some(first), Some(last)) = (flights.first(), flights.last()) else { return false };
    let same_ends = leg.from.is_none_or(|from| from == first.from) && leg.to.is_none_or(|to| to == last.to);
    let same_stops = leg.stops.is_none_or(|stops| stops as usize + 1 == flights.len());
    same_ends && same_stops && first.date == date
}
