//! The flight tools, and the arguments that other tools share with them.

mod airlines;
mod arguments;
mod extras;
mod party;
mod question;
mod terms;
mod timing;
mod tools;

pub use arguments::RoundTrip;
pub use tools::{ONE_WAY, ROUND_TRIP, one_way, round_trip};
