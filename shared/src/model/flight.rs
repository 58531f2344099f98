//! One flight, from a take-off to the next landing.

use crate::places::Code;
use jiff::civil::Date;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flight {
    pub from: Code,
    pub to: Code,
    /// The day of departure, at the airport it leaves from.
    pub date: Date,
    pub number: FlightNumber,
}

/// What a flight is sold as, such as "LY 315". Another airline may operate it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FlightNumber {
    carrier: [u8; 2],
    number: u16,
}

impl FlightNumber {
    /// The carrier is two capitals or digits, and the number is one to four digits. "0315" is the same as "315".
    pub fn parse(carrier: &str, number: &str) -> Option<Self> {
        let carrier: [u8; 2] = carrier.as_bytes().try_into().ok()?;
        if !carrier.iter().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()) {
            return None;
        }
        // `parse` alone would accept a plus sign.
        if number.len() > 4 || !number.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let number = number.parse().ok()?;
        Some(Self { carrier, number })
    }

    /// The airline's IATA code.
    pub fn carrier(&self) -> &str {
        str::from_utf8(&self.carrier).unwrap_or_default()
    }
}

impl fmt::Display for FlightNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.carrier(), self.number)
    }
}

impl fmt::Debug for FlightNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_shown_after_its_carrier() {
        assert_eq!(FlightNumber::parse("LY", "315").unwrap().to_string(), "LY 315");
        assert_eq!(FlightNumber::parse("LY", "0001").unwrap().to_string(), "LY 1");
        assert_eq!(FlightNumber::parse("6E", "9999").unwrap().carrier(), "6E");
    }

    #[test]
    fn anything_else_is_refused() {
        for carrier in ["", "L", "ly", "ELY", "L ", "É"] {
            assert_eq!(FlightNumber::parse(carrier, "315"), None, "{carrier}");
        }
        for number in ["", "12345", "+31", "-1", "31A", " 31", "٣"] {
            assert_eq!(FlightNumber::parse("LY", number), None, "{number}");
        }
    }
}
