//! The reply of the flight tools.

mod body;
mod calendar;
mod groups;
mod question;
mod rows;
mod summary;

pub use body::{FlightCoverage, FlightsBody};
pub use groups::{ByPlace, Destination, Lowest, PriceKind, by_destination};
pub use question::FlightsAsked;
pub use rows::FareRow;
