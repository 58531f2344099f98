//! Several legs as separate one-way tickets: open jaws, stopovers, day trips and tours.

mod answer;
mod gaps;
mod layout;
mod legs;
mod outlook;
mod paths;
mod return_ticket;
mod tickets;
mod times;

pub use answer::{DONE_DATE_FORMAT, Tours, search};
pub use layout::{Layout, Misfit, TourLeg, TourWishes, are_the_same};
pub use legs::LegFindings;
pub use outlook::Tour;
pub use paths::HOURS_TO_CONNECT;
pub use times::LegTimes;
