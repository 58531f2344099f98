//! A fare as a reply shows it. The keys that the upstream's own rows have keep their names.

use crate::{
    model::{Amount, Currency, Fare, Layover, Leg, Text, Verdict},
    places::Code,
    replies::results::Row,
    search::flights::{Flights, Offer, Why},
    upstream::flights::{Carriers, carriers_of},
};
use itertools::Itertools;
use jiff::civil::{Date, DateTime};
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;

/// A live fare. Times are local, as in "2027-05-05T18:55". What the upstream did not state is absent.
#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct FareRow {
    /// In a list of choices, what this row is.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    why: Vec<Why>,
    /// "Tel Aviv (TLV)".
    from_airport: Option<String>,
    to_airport: Option<String>,
    #[schemars(with = "String")]
    departure_date: Date,
    #[schemars(with = "Option<String>")]
    return_date: Option<Date>,
    #[serde(flatten)]
    legs: Legs,
    currency: Currency,
    /// With several seats: the price shared over them.
    price_per_person: Option<Amount>,
    /// This fare against Google's usual range.
    #[serialize_always]
    price_range_in_relation_to_other_periods: Option<Verdict>,
    #[serialize_always]
    price_insights_low: Option<Amount>,
    #[serialize_always]
    price_insights_high: Option<Amount>,
    departs_at: Option<String>,
    arrives_at: Option<String>,
    /// From the day of leaving to the day of landing, unless they are the same.
    days_later: Option<i32>,
    /// Each airline that sells a part of the trip.
    airlines: Vec<String>,
    /// "LY 315". Absent where the link could not be read.
    flight_numbers: Option<Vec<String>>,
    /// A connection leaves from another airport than it lands at.
    airport_change: Option<bool>,
    #[schemars(with = "Option<String>")]
    buy_link: Option<Text>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Legs {
    OneWay(Box<OneWay>),
    RoundTrip(Box<RoundTrip>),
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
struct OneWay {
    #[serialize_always]
    price: Option<String>,
    /// For the whole party.
    #[serialize_always]
    price_as_number: Option<Amount>,
    duration: Option<String>,
    duration_seconds: Option<u32>,
    airline: Option<String>,
    stops: Option<u32>,
    stops_info: Vec<Stop>,
    departure_description: Option<String>,
    arrival_description: Option<String>,
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
struct RoundTrip {
    #[serialize_always]
    total_price: Option<String>,
    /// For the whole party, both ways.
    #[serialize_always]
    total_price_as_number: Option<Amount>,
    total_duration_seconds: Option<u32>,
    total_stops: Option<u32>,
    nights: Option<usize>,
    departure_flight_departure_description: Option<String>,
    departure_flight_arrival_description: Option<String>,
    departure_flight_airline: Option<String>,
    departure_flight_stops: Option<u32>,
    departure_flight_duration: Option<String>,
    departure_stops_info: Vec<Stop>,
    return_flight_departure_description: Option<String>,
    return_flight_arrival_description: Option<String>,
    return_flight_airline: Option<String>,
    return_flight_stops: Option<u32>,
    return_flight_duration: Option<String>,
    return_stops_info: Vec<Stop>,
    return_departs_at: Option<String>,
    return_arrives_at: Option<String>,
    return_days_later: Option<i32>,
    return_flight_numbers: Option<Vec<String>>,
}

#[derive(Serialize, JsonSchema)]
struct Stop {
    stop_airport: Option<String>,
    stop_duration_seconds: Option<u32>,
    /// Where the next flight leaves from another airport.
    #[serde(skip_serializing_if = "Option::is_none")]
    changes_to: Option<Code>,
}

impl FareRow {
    pub fn new(flights: &Flights, offer: Offer, why: Vec<Why>) -> Row<Self> {
        Row::new(flights.question.rows.verbose, &offer.fare.source, || Self { why, ..Self::of(flights, offer) })
    }

    /// For a row of several fares. It lacks the upstream's wording of what other keys state.
    pub fn brief(flights: &Flights, offer: Offer) -> Self {
        let mut row = Self::of(flights, offer);
        match &mut row.legs {
            Legs::OneWay(leg) => {
                (leg.duration, leg.airline) = (None, None);
                (leg.departure_description, leg.arrival_description) = (None, None);
            }
            Legs::RoundTrip(legs) => {
                (legs.departure_flight_departure_description, legs.departure_flight_arrival_description) = (None, None);
                (legs.return_flight_departure_description, legs.return_flight_arrival_description) = (None, None);
                (legs.departure_flight_airline, legs.return_flight_airline) = (None, None);
            }
        }
        row
    }

    fn of(flights: &Flights, offer: Offer) -> Self {
        let Offer { cell, fare } = offer;
        let Flights { question, findings, .. } = flights;
        // The upstream repeats one verdict on every row of a search. Ours is about this fare.
        let band = findings.band(offer);
        let seats = question.terms.party.seats();
        let (out, back) = carriers_of(fare, cell.date, question.grid.end(cell));
        let mut changes_airport = fare.outbound.changes_airport(&out.flights);
        let legs = match &fare.inbound {
            None => Legs::OneWay(Box::new(OneWay::new(fare, &out))),
            Some(inbound) => {
                changes_airport |= inbound.changes_airport(&back.flights);
                Legs::RoundTrip(Box::new(RoundTrip::new(fare, inbound, question.grid.nights(cell), &out, &back)))
            }
        };
        Self {
            why: Vec::new(),
            from_airport: owned(&fare.wording.from),
            to_airport: owned(&fare.wording.to),
            departure_date: cell.date,
            return_date: question.grid.end(cell),
            legs,
            currency: question.terms.currency,
            price_per_person: if seats > 1 { fare.price.map(|price| price.per(seats).amount) } else { None },
            price_range_in_relation_to_other_periods: band.zip(fare.amount()).map(|(band, price)| band.verdict(price)),
            price_insights_low: band.map(|band| band.low),
            price_insights_high: band.map(|band| band.high),
            departs_at: fare.outbound.departs.map(to_the_minute),
            arrives_at: fare.outbound.arrives.map(to_the_minute),
            days_later: days_later(&fare.outbound),
            flight_numbers: flight_numbers(&out),
            airlines: out.airlines.into_iter().chain(back.airlines).unique().collect(),
            airport_change: changes_airport.then_some(true),
            buy_link: fare.link.clone(),
        }
    }
}

impl OneWay {
    fn new(fare: &Fare, carriers: &Carriers) -> Self {
        let leg = &fare.outbound;
        Self {
            price: price_wording(fare),
            price_as_number: fare.amount(),
            duration: owned(&leg.wording.duration),
            duration_seconds: leg.seconds,
            airline: joined(&carriers.airlines),
            stops: leg.stops,
            stops_info: Stop::all(leg, carriers),
            departure_description: owned(&leg.wording.departs),
            arrival_description: owned(&leg.wording.arrives),
        }
    }
}

impl RoundTrip {
    fn new(fare: &Fare, inbound: &Leg, nights: Option<usize>, out: &Carriers, back: &Carriers) -> Self {
        let outbound = &fare.outbound;
        Self {
            total_price: price_wording(fare),
            total_price_as_number: fare.amount(),
            total_duration_seconds: fare.seconds,
            total_stops: fare.stops,
            nights,
            departure_flight_departure_description: owned(&outbound.wording.departs),
            departure_flight_arrival_description: owned(&outbound.wording.arrives),
            departure_flight_airline: joined(&out.airlines),
            departure_flight_stops: outbound.stops,
            departure_flight_duration: owned(&outbound.wording.duration),
            departure_stops_info: Stop::all(outbound, out),
            return_flight_departure_description: owned(&inbound.wording.departs),
            return_flight_arrival_description: owned(&inbound.wording.arrives),
            return_flight_airline: joined(&back.airlines),
            return_flight_stops: inbound.stops,
            return_flight_duration: owned(&inbound.wording.duration),
            return_stops_info: Stop::all(inbound, back),
            return_departs_at: inbound.departs.map(to_the_minute),
            return_arrives_at: inbound.arrives.map(to_the_minute),
            return_days_later: days_later(inbound),
            return_flight_numbers: flight_numbers(back),
        }
    }
}

impl Stop {
    fn all(leg: &Leg, carriers: &Carriers) -> Vec<Self> {
        let stop = |(position, layover): (usize, &Layover)| Self {
            stop_airport: owned(&layover.wording),
            stop_duration_seconds: layover.seconds,
            changes_to: leg.other_airport_after(position, &carriers.flights),
        };
        leg.layovers.iter().enumerate().map(stop).collect()
    }
}

fn joined(names: &[String]) -> Option<String> {
    if names.is_empty() { None } else { Some(names.join(", ")) }
}

fn flight_numbers(carriers: &Carriers) -> Option<Vec<String>> {
    if carriers.flights.is_empty() {
        return None;
    }
    Some(carriers.flights.iter().map(|flight| flight.number.to_string()).collect())
}

fn days_later(leg: &Leg) -> Option<i32> {
    leg.days_later().filter(|days| *days != 0)
}

/// "$0" is no price.
fn price_wording(fare: &Fare) -> Option<String> {
    fare.price.and(owned(&fare.wording.price))
}

fn owned(text: &Option<Text>) -> Option<String> {
    text.as_deref().map(String::from)
}

fn to_the_minute(time: DateTime) -> String {
    time.strftime("%Y-%m-%dT%H:%M").to_string()
}
