//! Airport and city codes. Three letters that no table has are an airport at a made-up spot.

use super::known_cities;
use super::tables::{self, AirportRow};
use crate::dice::Dice;
use jiff::tz::{self, TimeZone};

/// Three capital letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Code([u8; 3]);

impl Code {
    pub fn parse(text: &str) -> Option<Self> {
        let letters: [u8; 3] = text.as_bytes().try_into().ok()?;
        letters.iter().all(u8::is_ascii_alphabetic).then(|| Self(letters.map(|letter| letter.to_ascii_uppercase())))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("ASCII letters")
    }

    pub fn is_city(self) -> bool {
        self.airports() != [self]
    }

    /// Every airport of the city that this airport is in.
    pub fn city_airports(self) -> Vec<Self> {
        Airport::of(self).city.airports_as_city().unwrap_or_else(|| vec![self])
    }

    /// A city's airports, or the airport itself. A code that is both means the airport.
    pub fn airports(self) -> Vec<Self> {
        if tables::airport(self).is_some() {
            return vec![self];
        }
        self.airports_as_city().unwrap_or_else(|| vec![self])
    }

    fn airports_as_city(self) -> Option<Vec<Self>> {
        match known_cities::find(self) {
            Some(city) => Some(city.airports.clone()),
            None => tables::city(self).map(|city| city.airports.clone()),
        }
    }
}

impl std::fmt::Display for Code {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.as_str())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Airport {
    pub code: Code,
    city: Code,
    city_name: Option<&'static str>,
    latitude: f64,
    longitude: f64,
    row: Option<&'static AirportRow>,
}

impl Airport {
    pub fn of(code: Code) -> Self {
        let row = tables::airport(code);
        let (city, city_name, latitude, longitude) = if let Some(city) = known_cities::find(code) {
            (city.code, Some(city.name), city.latitude, city.longitude)
        } else if let Some(row) = row {
            // The city of an airport with no scheduled flights may have no row.
            let name = tables::city(row.city).map_or(row.name, |city| city.name);
            (row.city, Some(name), row.latitude, row.longitude)
        } else {
            let mut dice = Dice::new(0, code);
            (code, None, dice.between(30.0, 58.0), dice.between(-10.0, 35.0))
        };
        Self { code, city, city_name, latitude, longitude, row }
    }

    pub fn is_made_up(&self) -> bool {
        self.row.is_none()
    }

    pub fn size(&self) -> u32 {
        self.row.map_or(0, |row| row.size)
    }

    /// A made-up airport keeps the time of its longitude all year.
    pub fn zone(&self) -> TimeZone {
        match self.row {
            Some(row) => row.zone().clone(),
            None => TimeZone::fixed(tz::offset((self.longitude / 15.0).round() as i8)),
        }
    }

    pub fn label(&self) -> String {
        match self.city_name {
            Some(city) => format!("{city} ({})", self.code),
            None => format!("{0} Town ({0})", self.code),
        }
    }

    pub fn shares_city_with(&self, other: &Self) -> bool {
        self.city == other.city
    }

    pub fn km_to(&self, other: &Self) -> f64 {
        let (here, there) = (self.latitude.to_radians(), other.latitude.to_radians());
        let across = (self.longitude - other.longitude).to_radians();
        6371.0 * (here.sin() * there.sin() + here.cos() * there.cos() * across.cos()).clamp(-1.0, 1.0).acos()
    }
}
