//! "Where can I go?" and "where should we meet?": many destinations, of which the cheapest few are confirmed live.

mod answer;
mod calendars;
mod question;
mod shared_lists;
mod totals;

pub use answer::{Destinations, Other, PriceKind, search};
pub use question::{DestinationWishes, USUAL_BUDGET, routes_between};
pub use totals::Total;
