//! The reply of the flight tools.

mod body;
mod calendar;
mod question;
mod rows;
mod summaries;

pub use body::{FlightCoverage, FlightsBody};
pub use question::FlightsAsked;
pub use rows::FareRow;
pub use summaries::{ByPlace, Destination, by_destination};
