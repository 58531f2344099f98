//! The values that the layers above share.

mod flight;

pub use flight::{Flight, FlightNumber};
