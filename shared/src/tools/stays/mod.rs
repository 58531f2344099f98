//! The tools for places to stay.

mod airbnb;
mod arguments;
mod compare;
mod hotels;

pub use airbnb::{AIRBNB, answer as search_airbnb};
pub use arguments::{Filters, Rooms};
pub use compare::{COMPARE, answer as compare_rates};
pub use hotels::{BY_NAME, HOTELS, find_by_name, search_hotels};
