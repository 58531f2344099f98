//! "Where can I go?" and "where should we meet?": many destinations, of which the cheapest few are confirmed live.

mod answer;
mod calendars;
mod outcome;
mod question;
mod shared_lists;
mod totals;

pub use answer::search;
pub use outcome::Destinations;
pub use question::{DestinationWishes, Done, USUAL_BUDGET, routes_between};
pub use totals::{Expected, PriceKind, Total};
