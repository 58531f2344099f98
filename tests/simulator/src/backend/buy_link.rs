//! A Google Flights link, whose `tfs` is a protobuf of the itinerary, laid out as in real ones.

use super::flight_request::FlightRequest;
use crate::market::{airports::Code, itinerary::Itinerary, itinerary::Leg};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};

pub(super) fn buy_link(request: &FlightRequest, itinerary: &Itinerary) -> String {
    let mut tfs: Vec<u8> = itinerary.legs.iter().flat_map(|leg| field(3, leg_message(leg))).collect();
    tfs.extend(field(8, request.passengers.iter().map(|&code| code as u8).collect::<Vec<_>>()));
    // Field 9 is the cabin, and field 19 tells a round trip (1) from a one-way (2).
    tfs.extend([0x48, request.cabin as u8, 0x98, 0x01, if request.nights.is_some() { 1 } else { 2 }]);
    format!(
        "https://www.google.com/travel/flights?tfs={}&curr={}",
        URL_SAFE_NO_PAD.encode(tfs),
        request.currency.as_sent
    )
}

fn leg_message(leg: &Leg) -> Vec<u8> {
    let date = leg.departs.date().to_string();
    let stops = leg.layovers.iter().map(|layover| layover.airport);
    let airports: Vec<Code> = [leg.from].into_iter().chain(stops).chain([leg.to]).collect();
    let mut message = field(2, &date);
    for (hop, number) in airports.windows(2).zip(leg.flight_number..) {
        let segment = [
            field(1, hop[0].as_str()),
            field(2, &date),
            field(3, hop[1].as_str()),
            field(5, leg.airline.code),
            field(6, number.to_string()),
        ];
        message.extend(field(4, segment.concat()));
    }
    message.extend(field(13, field(2, leg.from.as_str())));
    message.extend(field(14, field(2, leg.to.as_str())));
    message
}

/// A length-delimited field. The longest, a leg with two stops, is 125 bytes, so one byte holds any length.
fn field(number: u8, content: impl AsRef<[u8]>) -> Vec<u8> {
    let content = content.as_ref();
    [&[number << 3 | 2, content.len() as u8], content].concat()
}
