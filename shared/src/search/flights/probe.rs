//! One live search of a cell: which airports it asks for, and in which order.

use super::route::Pair;
use crate::{schedule::Cell, upstream::flights::Order};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Probe {
    pub cell: Cell,
    pub scope: Scope,
    pub list: List,
}

/// A part of a route's airports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scope {
    /// An index into the route's groups.
    Group(usize),
    /// A pair by itself, since its group's lists had no row for it.
    Pair(Pair),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum List {
    /// The upstream's default order, and the only one with the band.
    FewestStops,
    Cheapest,
    Quickest,
    /// In price order, and as long as the upstream allows.
    Longest,
}

impl List {
    pub const ALL: [Self; 4] = [Self::FewestStops, Self::Cheapest, Self::Quickest, Self::Longest];

    pub fn order(self) -> Order {
        match self {
            Self::FewestStops => Order::Default,
            Self::Cheapest | Self::Longest => Order::Price,
            Self::Quickest => Order::Duration,
        }
    }
}
