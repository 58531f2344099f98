//! The tools for places to stay.

mod airbnb;
mod arguments;
mod compare;
mod hotels;

pub use airbnb::AIRBNB;
pub use arguments::Filters;
pub use compare::COMPARE;
pub use hotels::{BY_NAME, HOTELS};
