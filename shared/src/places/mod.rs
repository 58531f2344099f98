//! Airports and cities.

mod code;
mod names;
mod place;
mod resolve;
mod table;
mod zones;

pub use code::Code;
pub use names::country;
pub use place::{Place, nearby};
pub use resolve::resolve;
pub use zones::time_zone;

#[cfg(test)]
mod tests;
