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
    let stops = leg.layovers.iter().map(|layover| layover.airport);
    let airports: Vec<Code> = [leg.from].into_iter().chain(stops).chain([leg.to]).collect();
    let mut message = field(2, leg.departs.date().to_string());
    for ((hop, date), number) in airports.windows(2).zip(leg.segment_dates()).zip(leg.flight_number..) {
        let segment = [
            field(1, hop[0].as_str()),
            field(2, date.to_string()),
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

/// A length-delimited field.
fn field(number: usize, content: impl AsRef<[u8]>) -> Vec<u8> {
    let content = content.as_ref();
    let mut bytes = varint(number << 3 | 2);
    bytes.extend(varint(content.len()));
    bytes.extend(content);
    bytes
}

/// Seven bits a byte, low bits first. The top bit says that another byte follows.
fn varint(mut value: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
    bytes
}

#[cfg(test)]
mod tests {
    use super::field;

    #[test]
    fn a_length_of_128_or_more_takes_two_bytes() {
        assert_eq!(field(3, [7; 127])[..3], [0x1a, 127, 7]);
        assert_eq!(field(3, [7; 128])[..4], [0x1a, 0x80, 1, 7]);
        assert_eq!(field(3, [7; 300])[..4], [0x1a, 0xac, 2, 7]);
    }
}
