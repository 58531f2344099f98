//! The flights listing.

mod airlines;
mod calendar;
mod carriers;
mod codes;
mod link;
mod row;
mod search;
mod search_link;
mod times;

pub use airlines::airline_names;
pub use calendar::{Calendar, CalendarSearch};
pub use carriers::{Carriers, carriers_of};
pub use link::flights_in;
pub use search::{FareList, FareSearch, Order, Tuning};
pub use search_link::{LinkFilters, LinkedLeg, LinkedSearch};
pub use times::{StatedTime, duration_seconds, stated_time};
