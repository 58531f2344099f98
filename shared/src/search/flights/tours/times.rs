//! When one leg of a tour may leave and land. A one-way's list is long, so we apply these ourselves.

use crate::model::{Hours, Leg};
use jiff::civil::{Date, DateTime};

#[derive(Clone, Copy, Default)]
pub struct LegTimes {
    pub departs: Hours,
    pub arrives: Hours,
    pub arrive_by: Option<DateTime>,
    /// A day trip is on the day that it leaves.
    pub lands_on_the_day: bool,
}

impl LegTimes {
    pub(super) fn allow(&self, leg: &Leg) -> bool {
        let (Some(departs), Some(arrives)) = (leg.departs, leg.arrives) else { return false };
        self.departs.contain(departs.time())
            && self.arrives.contain(arrives.time())
            && self.arrive_by.is_none_or(|deadline| arrives <= deadline)
            && self.allow_days(departs.date(), arrives.date())
    }

    pub(super) fn allow_days(&self, leaves: Date, lands: Date) -> bool {
        self.arrive_by.is_none_or(|deadline| lands <= deadline.date()) && (!self.lands_on_the_day || lands <= leaves)
    }

    pub(super) fn has_days_to_keep(&self) -> bool {
        self.arrive_by.is_some() || self.lands_on_the_day
    }
}
