//! The journeys between landing in one place and leaving from another, which we do not price.

use crate::places::Place;

/// Farther than this, nobody lands at one airport and leaves from another on the same day.
pub(super) const SAME_DAY_KM: f64 = 400.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    /// The same place, or one nearby.
    Short,
    TakesANight,
    /// The two were given as alternatives: a stopover in Singapore or Dubai is not in both.
    NotMeant,
}

impl Gap {
    /// `are_alternatives` where the next leg leaves from the very list that this one goes to.
    pub(super) fn between(lands_at: &Place, leaves_from: &Place, are_alternatives: bool) -> Self {
        if are_alternatives && !lands_at.is_same_area_as(leaves_from) {
            Self::NotMeant
        } else if lands_at.km_to(leaves_from).is_some_and(|km| km > SAME_DAY_KM) {
            Self::TakesANight
        } else {
            Self::Short
        }
    }

    pub(super) fn fits_in(self, nights: i64) -> bool {
        match self {
            Self::Short => true,
            Self::TakesANight => nights > 0,
            Self::NotMeant => false,
        }
    }
}
