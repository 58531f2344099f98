//! `arrive_by` and `back_by`: which dates can meet them, and how the upstream can help to.

use super::{FlyingTime, Question, Route};
use crate::schedule::Cell;
use itertools::Itertools;
use jiff::civil::{Date, DateTime};

impl Question {
    /// Drops the cells whose outbound flight cannot land in time. False if none is left.
    pub fn leave_in_time_to_arrive_by(&mut self, deadline: DateTime) -> bool {
        let last_days = self.routes.iter().map(|route| last_day(deadline, self.flying_out(route, deadline)));
        let last_days = last_days.collect_vec();
        self.grid.keep(|cell, _| cell.date <= last_days[cell.series.route]);
        self.grid.size() > 0
    }

    /// Drops the cells whose return flight cannot land in time. False if none is left.
    pub fn leave_in_time_to_be_back_by(&mut self, deadline: DateTime) -> bool {
        let last_days = self.routes.iter().map(|route| last_day(deadline, self.flying_back(route, deadline)));
        let last_days = last_days.collect_vec();
        self.grid.keep(|cell, end| end <= Some(last_days[cell.series.route]));
        self.grid.size() > 0
    }

    /// The hour by which the outbound flight must land, where only a landing on the deadline's day can be in time.
    pub(super) fn last_hour_out(&self, cell: Cell) -> Option<usize> {
        let deadline = self.limits.arrive_by?;
        last_hour(deadline, cell.date, self.flying_out(self.route(cell), deadline))
    }

    /// Likewise for the return.
    pub(super) fn last_hour_back(&self, cell: Cell) -> Option<usize> {
        let deadline = self.limits.back_by?;
        last_hour(deadline, self.grid.end(cell)?, self.flying_back(self.route(cell), deadline))
    }

    fn flying_out(&self, route: &Route, around: DateTime) -> FlyingTime {
        FlyingTime::between(&self.origins[route.origin], &self.destinations[route.destination], around.date())
    }

    fn flying_back(&self, route: &Route, around: DateTime) -> FlyingTime {
        FlyingTime::between(&self.destinations[route.destination], &self.origins[route.origin], around.date())
    }
}

fn last_day(deadline: DateTime, flying: FlyingTime) -> Date {
    deadline.saturating_sub(flying.least).date()
}

/// The upstream's filter knows hours and not days. It only shortens the list, and our own filter decides.
fn last_hour(deadline: DateTime, leaves: Date, flying: FlyingTime) -> Option<usize> {
    let can_land_a_day_before = leaves.at(0, 0, 0, 0).saturating_add(flying.nonstop).date() < deadline.date();
    let hour = deadline.hour() as usize + usize::from(deadline.minute() > 0);
    (!can_land_a_day_before && hour < 23).then_some(hour.max(1))
}
