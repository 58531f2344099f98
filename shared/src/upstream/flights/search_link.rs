//! Writes a link that opens a search on Google Flights. It costs nothing, and tells us no price.
//!
//! Its `tfs` parameter is the undocumented protobuf message that `link.rs` reads, with no flights chosen.

use super::codes::{cabin_number, passenger_codes};
use crate::{
    model::{LegFilter, Terms},
    places::Code,
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use jiff::civil::Date;

// Field numbers: of the whole message, of its bags, of a leg, and of an airport.
const TRIP_LEG: usize = 3;
const TRIP_TRAVELLERS: usize = 8;
const TRIP_CABIN: usize = 9;
const TRIP_BAGS: usize = 13;
const TRIP_TYPE: usize = 19;
const TRIP_NO_BASIC_ECONOMY: usize = 25;
const BAGS_CARRY_ON: usize = 2;
const BAGS_CHECKED: usize = 3;
const LEG_DATE: usize = 2;
const LEG_MAX_STOPS: usize = 5;
const LEG_FROM: usize = 13;
const LEG_TO: usize = 14;
const AIRPORT_CODE: usize = 2;

const ROUND_TRIP: usize = 1;
const ONE_WAY: usize = 2;
const MULTI_CITY: usize = 3;

/// What Google's page can filter by and the upstream cannot.
#[derive(Clone, Copy, Default)]
pub struct LinkFilters {
    pub carry_on_bags: usize,
    pub checked_bags: usize,
    pub no_basic_economy: bool,
}

#[derive(Clone, Copy)]
pub struct LinkedLeg<'a> {
    pub from: &'a [Code],
    pub to: &'a [Code],
    pub date: Date,
}

pub struct LinkedSearch<'a> {
    pub legs: Vec<LinkedLeg<'a>>,
    /// With an inbound leg, the search is a round trip. Its airlines and hours are not carried over.
    pub terms: &'a Terms,
    pub filters: LinkFilters,
}

impl LinkedSearch<'_> {
    pub fn link(&self) -> String {
        let Terms { party, cabin, currency, outbound, inbound } = self.terms;
        let LinkFilters { carry_on_bags, checked_bags, no_basic_economy } = self.filters;
        let mut trip = Message::default();
        for (position, linked) in self.legs.iter().enumerate() {
            let filter = if position == 0 { outbound } else { inbound.as_ref().unwrap_or(outbound) };
            trip.bytes(TRIP_LEG, &leg(*linked, filter));
        }
        trip.bytes(TRIP_TRAVELLERS, &passenger_codes(*party));
        trip.number(TRIP_CABIN, cabin_number(*cabin));
        if carry_on_bags + checked_bags > 0 {
            let mut bags = Message::default();
            bags.number(BAGS_CARRY_ON, carry_on_bags);
            bags.number(BAGS_CHECKED, checked_bags);
            trip.bytes(TRIP_BAGS, &bags.0);
        }
        // Marked as a one-way, several legs would show only the first.
        let kind = match (inbound, self.legs.len()) {
            (Some(_), _) => ROUND_TRIP,
            (None, 1) => ONE_WAY,
            (None, _) => MULTI_CITY,
        };
        trip.number(TRIP_TYPE, kind);
        if no_basic_economy {
            trip.number(TRIP_NO_BASIC_ECONOMY, 1);
        }
        format!("https://www.google.com/travel/flights?tfs={}&curr={currency}", BASE64_URL_SAFE_NO_PAD.encode(trip.0))
    }
}

fn leg(LinkedLeg { from, to, date }: LinkedLeg, filter: &LegFilter) -> Vec<u8> {
    let mut leg = Message::default();
    leg.bytes(LEG_DATE, date.to_string().as_bytes());
    if let Some(stops) = filter.max_stops {
        leg.number(LEG_MAX_STOPS, stops);
    }
    for (field, codes) in [(LEG_FROM, from), (LEG_TO, to)] {
        for code in codes {
            let mut airport = Message::default();
            airport.bytes(AIRPORT_CODE, code.as_str().as_bytes());
            leg.bytes(field, &airport.0);
        }
    }
    leg.0
}

/// A protobuf message. A field starts with its number and, in the low three bits, its wire type.
#[derive(Default)]
struct Message(Vec<u8>);

impl Message {
    fn number(&mut self, field: usize, value: usize) {
        self.varint(field << 3);
        self.varint(value);
    }

    fn bytes(&mut self, field: usize, content: &[u8]) {
        self.varint(field << 3 | 2);
        self.varint(content.len());
        self.0.extend(content);
    }

    /// Seven bits a byte, low bits first. The top bit says that another byte follows.
    fn varint(&mut self, mut value: usize) {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Cabin, Currency, Party};

    const ADULT: Party = Party { adults: 1, children: 0, infants_on_lap: 0, infants_in_seat: 0 };

    fn terms(party: Party, cabin: Cabin) -> Terms {
        Terms { party, cabin, currency: Currency::default(), outbound: LegFilter::default(), inbound: None }
    }

    fn assert_tfs(legs: &[[&str; 3]], terms: &Terms, filters: LinkFilters, tfs: &str) {
        let codes: Vec<_> =
            legs.iter().map(|[from, to, _]| [from, to].map(|code| Code::parse(code).unwrap())).collect();
        let linked = legs.iter().zip(&codes);
        let legs =
            linked.map(|(leg, ends)| LinkedLeg { from: &ends[..1], to: &ends[1..], date: leg[2].parse().unwrap() });
        let link = LinkedSearch { legs: legs.collect(), terms, filters }.link();
        assert_eq!(link, format!("https://www.google.com/travel/flights?tfs={tfs}&curr=USD"));
    }

    #[test]
    fn a_one_way() {
        let tfs = "GhoSCjIwMjctMDMtMDVqBRIDQkVScgUSA0xJU0IBAUgBmAEC";
        assert_tfs(&[["BER", "LIS", "2027-03-05"]], &terms(ADULT, Cabin::Economy), LinkFilters::default(), tfs);
    }

    #[test]
    fn a_round_trip_with_every_filter() {
        let nonstop = LegFilter { max_stops: Some(0), ..LegFilter::default() };
        let family = terms(Party { adults: 2, children: 1, ..ADULT }, Cabin::Economy);
        let terms = Terms { outbound: nonstop.clone(), inbound: Some(nonstop), ..family };
        let filters = LinkFilters { carry_on_bags: 1, checked_bags: 1, no_basic_economy: true };
        let tfs = "GhwSCjIwMjctMDMtMDUoAGoFEgNKRktyBRIDTEFYGhwSCjIwMjctMDMtMTIoAGoFEgNMQVhyBRIDSkZLQgMBAQJIAWoEEAEYAZgBAcgBAQ";
        assert_tfs(&[["JFK", "LAX", "2027-03-05"], ["LAX", "JFK", "2027-03-12"]], &terms, filters, tfs);
    }

    #[test]
    fn an_open_jaw() {
        let tfs = "GhoSCjIwMjctMDQtMDJqBRIDTEhScgUSA0hORBoaEgoyMDI3LTA0LTE2agUSA0tJWHIFEgNMSFJCAQFIA5gBAw";
        let legs = [["LHR", "HND", "2027-04-02"], ["KIX", "LHR", "2027-04-16"]];
        assert_tfs(&legs, &terms(ADULT, Cabin::Business), LinkFilters::default(), tfs);
    }
}
