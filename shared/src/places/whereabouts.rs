//! Which countries a hotel in a named place can be in.

use super::{name, nearest, position::Position, table};
use itertools::Itertools;
use std::cell::OnceCell;

/// A city's hotels can be over a border this near, as Geneva's are.
const BORDER_KM: f64 = 120.0;

#[derive(Clone, Debug)]
pub struct Whereabouts {
    /// "Amsterdam, Netherlands".
    pub name: String,
    country: &'static str,
    centre: Position,
    /// Found only once a hotel is abroad, which is seldom.
    neighbours: OnceCell<Vec<&'static str>>,
}

impl Whereabouts {
    /// `None` unless the text is plainly one place. Hotels are also sought by street or sight, which we do not know.
    pub fn of(text: &str) -> Option<Self> {
        let mut pieces = text.split(',').map(str::trim);
        let [place] = name::likely_readings(pieces.next()?, &pieces.collect_vec())[..] else { return None };
        if place.country.is_empty() {
            return None;
        }
        Some(Self {
            name: place.full_name(),
            country: place.country,
            centre: place.centre()?,
            neighbours: OnceCell::new(),
        })
    }

    /// True only for the two-letter code of a country that we know, and that is not near.
    pub fn rules_out(&self, country: &str) -> bool {
        if country.eq_ignore_ascii_case(self.country) {
            return false;
        }
        let Some(country) = table::country_code(&country.to_ascii_uppercase()) else { return false };
        let neighbours = || nearest::within(BORDER_KM, self.centre).map(|near| near.airport.country).unique().collect();
        !self.neighbours.get_or_init(neighbours).contains(&country)
    }
}
