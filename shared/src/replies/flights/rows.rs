//! A fare as a reply shows it. The keys that the upstream's own rows have keep their names.

use crate::{
    model::{Amount, Currency, Fare, Layover, Leg, Text, Verdict},
    replies::results::Row,
    schedule::Cell,
    search::flights::{Flights, Offer},
};
use jiff::civil::{Date, DateTime};
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;

/// A live fare. Times are local, as in "2027-05-05T18:55". What the upstream did not state is absent.
#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct FareRow {
    #[serde(flatten)]
    route: RouteAndDates,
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
    /// A connection leaves from another airport than it lands at.
    airport_change: Option<bool>,
    #[schemars(with = "Option<String>")]
    buy_link: Option<Text>,
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
struct RouteAndDates {
    /// "Tel Aviv (TLV)".
    from_airport: Option<String>,
    to_airport: Option<String>,
    #[schemars(with = "String")]
    departure_date: Date,
    #[schemars(with = "Option<String>")]
    return_date: Option<Date>,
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
}

#[derive(Serialize, JsonSchema)]
struct Stop {
    stop_airport: Option<String>,
    stop_duration_seconds: Option<u32>,
}

impl FareRow {
    pub fn new(flights: &Flights, cell: Cell, fare: &Fare) -> Row<Self> {
        let Flights { question, findings, .. } = flights;
        Row::new(question.rows.verbose, &fare.source, || {
            // The upstream repeats one verdict on every row of a search. Ours is about this fare.
            let band = findings.band(Offer { cell, fare });
            let seats = question.terms.party.travellers();
            let legs = match &fare.inbound {
                None => Legs::OneWay(Box::new(OneWay::new(fare))),
                Some(inbound) => Legs::RoundTrip(Box::new(RoundTrip::new(fare, inbound, question.grid.nights(cell)))),
            };
            Self {
                route: RouteAndDates::new(fare, cell.date, question.grid.end(cell)),
                legs,
                currency: question.terms.currency,
                price_per_person: if seats > 1 { fare.price.map(|price| price.per(seats).amount) } else { None },
                price_range_in_relation_to_other_periods: band
                    .zip(fare.amount())
                    .map(|(band, price)| band.verdict(price)),
                price_insights_low: band.map(|band| band.low),
                price_insights_high: band.map(|band| band.high),
                departs_at: fare.outbound.departs.map(to_the_minute),
                arrives_at: fare.outbound.arrives.map(to_the_minute),
                airport_change: fare.legs().any(Leg::changes_airport).then_some(true),
                buy_link: fare.link.clone(),
            }
        })
    }
}

impl RouteAndDates {
    fn new(fare: &Fare, departure_date: Date, return_date: Option<Date>) -> Self {
        Self {
            from_airport: owned(&fare.wording.from),
            to_airport: owned(&fare.wording.to),
            departure_date,
            return_date,
        }
    }
}

impl OneWay {
    fn new(fare: &Fare) -> Self {
        let leg = &fare.outbound;
        Self {
            price: price_wording(fare),
            price_as_number: fare.amount(),
            duration: owned(&leg.wording.duration),
            duration_seconds: leg.seconds,
            airline: owned(&leg.wording.airlines),
            stops: leg.stops,
            stops_info: leg.layovers.iter().map(Stop::new).collect(),
            departure_description: owned(&leg.wording.departs),
            arrival_description: owned(&leg.wording.arrives),
        }
    }
}

impl RoundTrip {
    fn new(fare: &Fare, inbound: &Leg, nights: Option<usize>) -> Self {
        let outbound = &fare.outbound;
        Self {
            total_price: price_wording(fare),
            total_price_as_number: fare.amount(),
            total_duration_seconds: fare.seconds,
            total_stops: fare.stops,
            nights,
            departure_flight_departure_description: owned(&outbound.wording.departs),
            departure_flight_arrival_description: owned(&outbound.wording.arrives),
            departure_flight_airline: owned(&outbound.wording.airlines),
            departure_flight_stops: outbound.stops,
            departure_flight_duration: owned(&outbound.wording.duration),
            departure_stops_info: outbound.layovers.iter().map(Stop::new).collect(),
            return_flight_departure_description: owned(&inbound.wording.departs),
            return_flight_arrival_description: owned(&inbound.wording.arrives),
            return_flight_airline: owned(&inbound.wording.airlines),
            return_flight_stops: inbound.stops,
            return_flight_duration: owned(&inbound.wording.duration),
            return_stops_info: inbound.layovers.iter().map(Stop::new).collect(),
            return_departs_at: inbound.departs.map(to_the_minute),
            return_arrives_at: inbound.arrives.map(to_the_minute),
        }
    }
}

impl Stop {
    fn new(layover: &Layover) -> Self {
        Self { stop_airport: owned(&layover.wording), stop_duration_seconds: layover.seconds }
    }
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

// SUMMARY
#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct FareSummary {
    #[serde(flatten)]
    route: RouteAndDates,
    price: Option<String>,
    price_as_number: Option<Amount>,
    total_price: Option<String>,
    total_price_as_number: Option<Amount>,
    duration_seconds: Option<u32>,
    total_duration_seconds: Option<u32>,
    stops: Option<u32>,
    total_stops: Option<u32>,
    airline: Option<String>,
    departure_flight_airline: Option<String>,
    return_flight_airline: Option<String>,
    buy_link: Option<String>,
}

impl FareSummary {
    pub fn new(offer: Offer, _shown: &[Offer]) -> Self {
        let fare = offer.fare;
        let one_way = fare.inbound.is_none().then_some(fare);
        let round_trip = fare.inbound.is_some().then_some(fare);
        Self {
            route: RouteAndDates::new(fare, offer.cell.date, fare.return_date),
            price: one_way.and_then(price_wording),
            price_as_number: one_way.and_then(Fare::amount),
            total_price: round_trip.and_then(price_wording),
            total_price_as_number: round_trip.and_then(Fare::amount),
            duration_seconds: one_way.and_then(|fare| fare.seconds),
            total_duration_seconds: round_trip.and_then(|fare| fare.seconds),
            stops: one_way.and_then(|fare| fare.stops),
            total_stops: round_trip.and_then(|fare| fare.stops),
            airline: one_way.and_then(|fare| owned(&fare.outbound.wording.airlines)),
            departure_flight_airline: round_trip.and_then(|fare| owned(&fare.outbound.wording.airlines)),
            return_flight_airline: fare.inbound.as_ref().and_then(|leg| owned(&leg.wording.airlines)),
            buy_link: owned(&fare.link),
        }
    }
}
