//! What the ends of the upstream's lists tell about the fares that they left out.

use crate::{
    model::Fare,
    upstream::flights::{FareList, Order},
};

/// The best that a fare which we have not seen could be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Prospect {
    pub price: f64,
    /// Both legs together, as a fare counts them.
    pub seconds: u32,
    pub stops: u32,
}

impl Prospect {
    /// `None` is no limit.
    pub(super) fn stops_at_most(self, most: Option<usize>) -> bool {
        most.is_none_or(|most| self.stops as usize <= most)
    }
}

/// Every fare that no list has shown is within all of these bounds. The default knows nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Unseen {
    /// A list was not cut, so there is no such fare.
    is_none: bool,
    least_price: f64,
    least_seconds: u32,
    least_stops: u32,
    /// With exactly `least_stops`. A fare with more stops may cost less.
    least_price_at_those_stops: f64,
}

impl Unseen {
    /// `list` is as the upstream sent it, before any filter of ours.
    pub fn narrow(&mut self, order: Order, list: &FareList) {
        if !list.cut {
            self.is_none = true;
            return;
        }
        let Some(last) = list.fares.last() else { return };
        match order {
            Order::Price => self.least_price = self.least_price.max(price_of(last)),
            Order::Duration => self.least_seconds = last.seconds.unwrap_or(0),
            Order::Default => {
                self.least_stops = last.stops.unwrap_or(0);
                self.least_price_at_those_stops = price_of(last);
            }
        }
    }

    /// `floor` is the least that any fare of the cell costs.
    pub fn prospects(&self, floor: f64) -> Vec<Prospect> {
        if self.is_none {
            return Vec::new();
        }
        let (price, seconds) = (floor.max(self.least_price), self.least_seconds);
        vec![
            Prospect { price: price.max(self.least_price_at_those_stops), seconds, stops: self.least_stops },
            Prospect { price, seconds, stops: self.least_stops.saturating_add(1) },
        ]
    }

    /// The least that such a fare costs. `None` if there is none.
    pub fn least_price(&self, most_stops: Option<usize>) -> Option<u64> {
        let mut prospects = self.prospects(0.0);
        prospects.retain(|prospect| prospect.stops_at_most(most_stops));
        prospects.iter().map(|prospect| prospect.price as u64).min()
    }

    /// The reverse of [`Self::least_price`].
    pub fn from_price(least: Option<u64>) -> Self {
        Self { is_none: least.is_none(), least_price: least.unwrap_or(0) as f64, ..Self::default() }
    }

    /// Whether the cuts explain why the lists did not show this fare.
    pub fn could_include(&self, fare: &Fare) -> bool {
        self.prospects(0.0).iter().any(|prospect| {
            fare.amount().is_none_or(|amount| amount.figure() >= prospect.price)
                && fare.seconds.is_none_or(|seconds| seconds >= prospect.seconds)
                && fare.stops.is_none_or(|stops| stops >= prospect.stops)
        })
    }
}

fn price_of(fare: &Fare) -> f64 {
    fare.amount().map_or(0.0, |amount| amount.figure())
}
