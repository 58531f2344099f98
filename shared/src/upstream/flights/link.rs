//! Reads the flights out of a Google Flights link.
//!
//! The link's `tfs` parameter is a protobuf message in URL-safe base64. It holds legs, and each leg holds its
//! flights. Google does not document it, so we skip the fields that we do not know and give up on any doubt.

use crate::{
    model::{Flight, FlightNumber},
    places::Code,
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};

// Field numbers: of the whole message, of a leg, and of a flight.
const TRIP_LEG: u64 = 3;
const LEG_FLIGHT: u64 = 4;
const FLIGHT_FROM: u64 = 1;
const FLIGHT_DATE: u64 = 2;
const FLIGHT_TO: u64 = 3;
const FLIGHT_CARRIER: u64 = 5;
const FLIGHT_NUMBER: u64 = 6;

// Protobuf's wire types, which say how to find the end of a field.
const VARINT: u64 = 0;
const EIGHT_BYTES: u64 = 1;
const LENGTH_DELIMITED: u64 = 2;
const FOUR_BYTES: u64 = 5;

/// The flights of each leg, in order. `None` unless there is a leg, and every leg has flights that can all be read.
pub fn flights_in(link: &str) -> Option<Vec<Vec<Flight>>> {
    let message = BASE64_URL_SAFE_NO_PAD.decode(tfs_of(link)?).ok()?;
    let mut reader = Reader { rest: &message };
    let mut legs = Vec::new();
    while !reader.is_done() {
        let field = reader.field()?;
        if field.number == TRIP_LEG {
            legs.push(read_leg(field.content?)?);
        }
    }
    if legs.is_empty() { None } else { Some(legs) }
}

/// The value of the `tfs` parameter, without padding.
fn tfs_of(link: &str) -> Option<&str> {
    let without_fragment = link.split('#').next()?;
    let (_address, query) = without_fragment.split_once('?')?;
    let value = query.split('&').find_map(|parameter| parameter.strip_prefix("tfs="))?;
    Some(value.trim_end_matches('=').trim_end_matches("%3D"))
}

fn read_leg(message: &[u8]) -> Option<Vec<Flight>> {
    let mut reader = Reader { rest: message };
    let mut flights = Vec::new();
    while !reader.is_done() {
        let field = reader.field()?;
        if field.number == LEG_FLIGHT {
            flights.push(read_flight(field.content?)?);
        }
    }
    if flights.is_empty() { None } else { Some(flights) }
}

fn read_flight(message: &[u8]) -> Option<Flight> {
    let mut from = None;
    let mut to = None;
    let mut date = None;
    let mut carrier = None;
    let mut number = None;
    let mut reader = Reader { rest: message };
    while !reader.is_done() {
        let field = reader.field()?;
        let slot = match field.number {
            FLIGHT_FROM => &mut from,
            FLIGHT_TO => &mut to,
            FLIGHT_DATE => &mut date,
            FLIGHT_CARRIER => &mut carrier,
            FLIGHT_NUMBER => &mut number,
            _ => continue,
        };
        // Of two values for one field, we could not tell which is meant.
        if slot.is_some() {
            return None;
        }
        *slot = Some(str::from_utf8(field.content?).ok()?);
    }
    Some(Flight {
        from: Code::parse(from?)?,
        to: Code::parse(to?)?,
        date: date?.parse().ok()?,
        number: FlightNumber::parse(carrier?, number?)?,
    })
}

struct Field<'a> {
    number: u64,
    /// The text or the nested message. `None` for a numeric field, whose value we never need.
    content: Option<&'a [u8]>,
}

/// Reads a protobuf message from its start. A method gives `None` when the message is malformed.
struct Reader<'a> {
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    fn field(&mut self) -> Option<Field<'a>> {
        let tag = self.varint()?;
        let number = tag >> 3;
        let wire_type = tag & 0b111;
        if wire_type == LENGTH_DELIMITED {
            let length = usize::try_from(self.varint()?).ok()?;
            let content = self.take(length)?;
            return Some(Field { number, content: Some(content) });
        }
        match wire_type {
            VARINT => _ = self.varint()?,
            EIGHT_BYTES => _ = self.take(8)?,
            FOUR_BYTES => _ = self.take(4)?,
            _ => return None,
        }
        Some(Field { number, content: None })
    }

    /// Seven bits a byte, low bits first. The top bit says that another byte follows.
    fn varint(&mut self) -> Option<u64> {
        let mut value = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = *self.rest.split_off_first()?;
            let bits = u64::from(byte & 0x7f);
            value |= bits.checked_mul(1 << shift)?;
            if byte < 0x80 {
                return Some(value);
            }
        }
        None
    }

    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    fn field(number: u8, content: impl AsRef<[u8]>) -> Vec<u8> {
        let content = content.as_ref();
        let mut bytes = vec![number << 3 | 2];
        match content.len() {
            length @ ..128 => bytes.push(length as u8),
            length => bytes.extend([length as u8 | 0x80, (length >> 7) as u8]),
        }
        bytes.extend(content);
        bytes
    }

    /// From text such as "TLV 2027-03-05 JFK LY 1".
    fn flight(text: &str) -> Vec<u8> {
        let fields = [1, 2, 3, 5, 6].into_iter().zip(text.split(' '));
        fields.map(|(number, value)| field(number, value)).concat()
    }

    fn leg(flights: &[&str]) -> Vec<u8> {
        field(3, flights.iter().map(|text| field(4, flight(text))).concat())
    }

    fn link(message: &[u8]) -> String {
        format!("https://www.google.com/travel/flights?tfs={}&curr=EUR", BASE64_URL_SAFE_NO_PAD.encode(message))
    }

    fn read(link: &str) -> Option<Vec<Vec<String>>> {
        let show = |flight: &Flight| format!("{} {} {} {}", flight.from, flight.date, flight.to, flight.number);
        Some(flights_in(link)?.iter().map(|leg| leg.iter().map(show).collect()).collect())
    }

    /// Long enough for its length to take two bytes.
    const OUT: [&str; 4] = [
        "TLV 2027-03-05 OTP RO 154",
        "OTP 2027-03-05 FRA RO 301",
        "FRA 2027-03-06 JFK DE 2016",
        "JFK 2027-03-06 AUS B6 7",
    ];
    const BACK: [&str; 1] = ["JFK 2027-03-12 TLV LY 2"];

    #[test]
    fn legs_and_flights_come_in_order() {
        let message = [leg(&OUT), leg(&BACK)].concat();
        assert_eq!(read(&link(&message)).unwrap(), [&OUT[..], &BACK[..]]);
    }

    #[test]
    fn unknown_fields_are_skipped() {
        let minus_one = [&[0x80, 0x01][..], &[0xff; 9], &[0x01]].concat();
        let eight_bytes = vec![0x09; 9];
        let four_bytes = vec![0x0d; 5];
        let message = [minus_one, eight_bytes, leg(&BACK), four_bytes, field(8, [1])].concat();
        assert_eq!(read(&link(&message)).unwrap(), [BACK]);
    }

    #[test]
    fn the_parameter_is_found_wherever_it_stands() {
        let tfs = BASE64_URL_SAFE_NO_PAD.encode(leg(&BACK));
        for query in ["hl=en&tfs=VALUE", "xtfs=a&tfs=VALUE#top", "tfs=VALUE==&hl=en", "tfs=VALUE%3D"] {
            let link = format!("https://example.com/?{}", query.replace("VALUE", &tfs));
            assert_eq!(read(&link).unwrap(), [BACK], "{query}");
        }
    }

    #[test]
    fn a_link_without_flights_gives_none() {
        let search = "?tfs=GhoSCjIwMjctMDMtMDVqBRIDQkVScgUSA0xJU0IBAUgBmAEC";
        for link in ["", "?curr=EUR", "?tfs=", "?tfs=a", "?tfs=é!", search] {
            assert_eq!(flights_in(link), None, "{link}");
        }
    }

    #[test]
    fn one_doubtful_part_spoils_the_whole() {
        let doubts = [
            ("no flight", leg(&[])),
            ("no number", leg(&["JFK 2027-03-12 TLV LY"])),
            ("no such day", leg(&["JFK 2027-02-30 TLV LY 2"])),
            ("bad airport", leg(&["JFK 2027-03-12 TL LY 2"])),
            ("bad carrier", leg(&["JFK 2027-03-12 TLV ELY 2"])),
            ("two numbers", field(3, field(4, [flight(BACK[0]), field(6, "3")].concat()))),
            ("a number for a leg", vec![0x18, 1]),
            ("length past the end", vec![0x42, 2, 1]),
            ("length past 64 bits", [&[0x42][..], &[0x80; 9], &[0x02]].concat()),
            ("endless varint", vec![0x80; 11]),
            ("unknown wire type", vec![0x0f]),
        ];
        for (doubt, bytes) in doubts {
            let message = [leg(&OUT), bytes].concat();
            assert_eq!(flights_in(&link(&message)), None, "{doubt}");
        }
    }

    #[test]
    fn a_truncated_leg_gives_none() {
        let message = leg(&OUT);
        for length in 0..message.len() {
            assert_eq!(flights_in(&link(&message[..length])), None, "{length}");
        }
    }

    #[test]
    fn damage_never_gives_a_panic_or_an_empty_leg() {
        let whole = [leg(&OUT), leg(&BACK)].concat();
        let mut random = StdRng::seed_from_u64(1);
        for _ in 0..10_000 {
            let mut message = whole.clone();
            for _ in 0..random.random_range(1..4) {
                message[random.random_range(0..whole.len())] = random.random();
            }
            let mut link = link(&message);
            if random.random() {
                link.truncate(random.random_range(0..link.len()));
            }
            for leg in flights_in(&link).unwrap_or_default() {
                assert!(!leg.is_empty(), "{link}");
            }
        }
    }
}
