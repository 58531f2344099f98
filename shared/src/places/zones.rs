//! The time zones of airports.

use super::{code::Code, table};
use jiff::{
    civil::Date,
    tz::{TimeZone, TimeZoneDatabase},
};

/// The zone of an airport's timetable. `None` for a code that the airport table lacks, such as a city's.
pub fn time_zone(airport: Code) -> Option<TimeZone> {
    let name = table::airport_or_renamed(airport)?.zone?;
    // The bundled database gives the same answer on every host. It parses a zone on first use, and keeps it.
    TimeZoneDatabase::bundled().get(name).ok()
}

/// How far one airport's clocks are ahead of another's on this date.
pub fn hours_ahead(airport: Code, of: Code, date: Date) -> Option<f64> {
    let noon = TimeZone::UTC.to_timestamp(date.at(12, 0, 0, 0)).ok()?;
    let seconds = time_zone(airport)?.to_offset(noon).seconds() - time_zone(of)?.to_offset(noon).seconds();
    Some(f64::from(seconds) / 3600.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offset(airport: &str, instant: &str) -> String {
        let zone = time_zone(Code::parse(airport).unwrap()).unwrap();
        zone.to_offset(instant.parse().unwrap()).to_string()
    }

    #[test]
    fn offsets_follow_the_place_and_the_season() {
        assert_eq!(offset("JFK", "2027-01-15T12:00Z"), "-05");
        assert_eq!(offset("JFK", "2027-07-15T12:00Z"), "-04");
        assert_eq!(offset("PHX", "2027-07-15T12:00Z"), "-07");
        assert_eq!(offset("KTM", "2027-07-15T12:00Z"), "+05:45");
    }

    #[test]
    fn xinjiang_keeps_beijing_time() {
        assert_eq!(offset("URC", "2027-01-15T12:00Z"), "+08");
        assert_eq!(offset("KHG", "2027-01-15T12:00Z"), "+08");
    }

    #[test]
    fn every_airport_has_a_zone() {
        for airport in table::airports() {
            assert!(time_zone(airport.code).is_some(), "{airport:?}");
        }
    }

    #[test]
    fn a_code_that_is_no_airport_has_none() {
        assert!(time_zone(Code::parse("NYC").unwrap()).is_none());
        assert!(time_zone(Code::parse("QQQ").unwrap()).is_none());
    }
}
