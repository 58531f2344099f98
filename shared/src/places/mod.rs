//! Airports, cities, towns, areas, airlines and routes.

mod airlines;
mod by_code;
mod candidates;
mod choice;
mod climate;
mod code;
mod complaint;
mod containment;
mod description;
mod index;
mod key;
mod list;
mod name;
mod nearest;
mod place;
mod position;
mod reading;
mod routes;
mod rules;
mod table;
mod whereabouts;
mod zones;

pub use airlines::{airline_codes, airlines_like};
pub use candidates::{Candidate, candidates};
pub use climate::Climate;
pub use code::Code;
pub use containment::country;
pub use list::resolve;
pub use place::{Place, nearby};
pub use routes::{km_between, route_weight};
pub use table::airline_name;
pub(crate) use table::all_airline_names;
pub use whereabouts::Whereabouts;
pub use zones::{hours_ahead, time_zone};

#[cfg(test)]
mod tests;
