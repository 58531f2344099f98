//! What a traveller asks of every flight in a question.

use super::{Cabin, Currency, Party};
use jiff::civil::Time;

#[derive(Clone, Debug)]
pub struct Terms {
    pub party: Party,
    pub cabin: Cabin,
    pub currency: Currency,
    pub outbound: LegFilter,
    /// `None` on a one-way.
    pub inbound: Option<LegFilter>,
}

impl Terms {
    pub fn legs(&self) -> impl Iterator<Item = &LegFilter> {
        std::iter::once(&self.outbound).chain(&self.inbound)
    }

    pub fn has_filters(&self) -> bool {
        self.legs().any(|leg| *leg != LegFilter::default())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LegFilter {
    pub max_stops: Option<usize>,
    pub airlines: Vec<String>,
    pub excluded_airlines: Vec<String>,
    pub departs: Hours,
    pub arrives: Hours,
}

impl LegFilter {
    /// Tightens the latest hour of landing, unless that would pass the earliest.
    pub fn land_by(&mut self, hour: usize) {
        if self.arrives.min.is_none_or(|earliest| earliest <= hour) {
            self.arrives.max = Some(self.arrives.max.map_or(hour, |latest| latest.min(hour)));
        }
    }
}

/// Whole local hours, 0 to 23.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hours {
    pub min: Option<usize>,
    pub max: Option<usize>,
}

impl Hours {
    /// A latest hour of 9 ends at 09:00.
    pub fn contain(self, time: Time) -> bool {
        let minutes = time.hour() as usize * 60 + time.minute() as usize;
        self.min.is_none_or(|hour| minutes >= hour * 60) && self.max.is_none_or(|hour| minutes <= hour * 60)
    }
}
