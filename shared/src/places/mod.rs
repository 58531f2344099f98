//! Airports and cities.

mod code;
mod names;
mod place;
mod resolve;
mod table;

pub use code::Code;
pub use names::country;
pub use place::{Place, nearby};
pub use resolve::resolve;

#[cfg(test)]
mod tests;
