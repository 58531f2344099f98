//! The flights listing.

mod airlines;
mod calendar;
mod link;
mod party;
mod row;
mod search;

pub use super::times::{clock_time, duration_seconds, local_time};
pub use airlines::airline_names;
pub use calendar::CalendarSearch;
pub use link::flights_in;
pub use party::Party;
pub use row::{Band, Fare};
pub use search::{Cabin, FareList, FareSearch, Hours, LegFilter, Order, Terms};
