//! The flights listing.

mod calendar;
mod party;
mod row;
mod search;

pub use super::times::{clock_time, duration_seconds, local_time};
pub use calendar::CalendarSearch;
pub use party::Party;
pub use row::{Band, Fare};
pub use search::{Cabin, FareList, FareSearch, Hours, LegFilter, Order, Terms};
