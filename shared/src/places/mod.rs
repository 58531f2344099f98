//! Airports, cities, airlines and routes.

mod airlines;
mod code;
mod names;
mod place;
mod resolve;
mod routes;
mod table;
mod zones;

pub use airlines::{airline_codes, airlines_like};
pub use code::Code;
pub use names::country;
pub use place::{Place, nearby};
pub use resolve::resolve;
pub use routes::{km_between, route_weight};
pub use table::airline_name;
pub(crate) use table::all_airline_names;
pub use zones::time_zone;

#[cfg(test)]
mod tests;
