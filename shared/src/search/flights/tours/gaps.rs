//! The journeys between landing in one place and leaving from another, which we do not price.

use crate::places::{self, Place};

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
        let are_one_area = lands_at.stands_for().is_some() && lands_at.stands_for() == leaves_from.stands_for();
        if are_alternatives && !are_one_area && !lands_at.shares_city_with(leaves_from) {
            Self::NotMeant
        } else if km(lands_at, leaves_from).is_some_and(|km| km > SAME_DAY_KM) {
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

pub(super) fn km(one: &Place, other: &Place) -> Option<f64> {
    places::km_between(one.airports[0], other.airports[0])
}
