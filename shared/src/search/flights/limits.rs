//! Filters that we apply ourselves: the upstream lacks them, or drops the band for them.

use crate::{
    model::{Amount, Fare, Leg},
    places::Place,
};
use jiff::civil::DateTime;

#[derive(Clone, Debug, Default)]
pub struct FareLimits {
    pub max_price: Option<Amount>,
    pub max_duration_hours: Option<f64>,
    pub max_layover_hours: Option<f64>,
    pub exclude_layover_airports: Vec<Place>,
    /// Local times of landing.
    pub arrive_by: Option<DateTime>,
    pub back_by: Option<DateTime>,
}

impl FareLimits {
    pub fn is_empty(&self) -> bool {
        self.max_price.is_none() && self.only_limit_price()
    }

    pub fn only_limit_price(&self) -> bool {
        self.max_duration_hours.is_none()
            && self.max_layover_hours.is_none()
            && self.exclude_layover_airports.is_empty()
            && self.arrive_by.is_none()
            && self.back_by.is_none()
    }

    pub(super) fn allow_price(&self, price: Amount) -> bool {
        self.max_price.is_none_or(|most| price <= most)
    }

    /// The arguments that rule this fare out. A fare that cannot be shown to fit does not fit.
    pub(super) fn broken_by(&self, fare: &Fare) -> Vec<&'static str> {
        let mut broken = Vec::new();
        if self.max_price.is_some() && !fare.amount().is_some_and(|price| self.allow_price(price)) {
            broken.push("max_price");
        }
        if let Some(hours) = self.max_duration_hours
            && !fare.legs().all(|leg| is_within(leg.seconds, hours))
        {
            broken.push("max_duration_hours");
        }
        if let Some(hours) = self.max_layover_hours
            && !fare.legs().all(|leg| waits_at_most(leg, hours))
        {
            broken.push("max_layover_hours");
        }
        if !self.exclude_layover_airports.is_empty() && !fare.legs().all(|leg| self.avoids_airports(leg)) {
            broken.push("exclude_layover_airports");
        }
        if self.arrive_by.is_some_and(|deadline| !lands_by(Some(&fare.outbound), deadline)) {
            broken.push("arrive_by");
        }
        if self.back_by.is_some_and(|deadline| !lands_by(fare.inbound.as_ref(), deadline)) {
            broken.push("back_by");
        }
        broken
    }

    fn avoids_airports(&self, leg: &Leg) -> bool {
        let is_excluded = |code| self.exclude_layover_airports.iter().any(|place| place.takes_in(code));
        let mut visited = leg.layovers.iter().flat_map(|layover| [layover.lands_at, layover.leaves_from]);
        leg.lists_its_stops() && visited.all(|airport| airport.is_some_and(|code| !is_excluded(code)))
    }
}

fn lands_by(leg: Option<&Leg>, deadline: DateTime) -> bool {
    leg.and_then(|leg| leg.arrives).is_some_and(|landing| landing <= deadline)
}

fn waits_at_most(leg: &Leg, hours: f64) -> bool {
    leg.lists_its_stops() && leg.layovers.iter().all(|layover| is_within(layover.seconds, hours))
}

fn is_within(seconds: Option<u32>, hours: f64) -> bool {
    seconds.is_some_and(|seconds| f64::from(seconds) <= hours * 3600.0)
}
