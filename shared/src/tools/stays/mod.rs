//! The tools for places to stay.

mod airbnb;
pub(super) mod arguments;
mod compare;
mod hotels;
mod range;
pub(super) mod rows;
mod single;

pub(super) use airbnb::AIRBNB;
pub(super) use compare::COMPARE;
pub(super) use hotels::{BY_NAME, HOTELS};
