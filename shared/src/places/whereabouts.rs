//! Which countries a hotel in a named place can be in.

use super::{name, nearest, table};
use itertools::Itertools;

/// A city's hotels can be over a border this near, as Geneva's are.
const BORDER_KM: f64 = 120.0;

#[derive(Clone, Debug)]
pub struct Whereabouts {
    /// "Amsterdam, Netherlands".
    pub name: String,
    countries: Vec<&'static str>,
}

impl Whereabouts {
    /// `None` unless the text is plainly one place. Hotels are also sought by street or sight, which we do not know.
    pub fn of(text: &str) -> Option<Self> {
        let mut pieces = text.split(',').map(str::trim);
        let [place] = name::likely_readings(pieces.next()?, &pieces.collect_vec())[..] else { return None };
        if place.country.is_empty() {
            return None;
        }
        let neighbours = nearest::within(BORDER_KM, place.centre()?).map(|near| near.airport.country);
        Some(Self { name: place.full_name(), countries: neighbours.chain([place.country]).unique().collect() })
    }

    /// True only for the two-letter code of a country that we know, and that is not near.
    pub fn rules_out(&self, country: &str) -> bool {
        table::country_code(&country.to_ascii_uppercase()).is_some_and(|code| !self.countries.contains(&code))
    }
}
