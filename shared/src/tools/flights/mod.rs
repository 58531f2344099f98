//! The flight tools, and the arguments that other tools share with them.

mod airlines;
mod arguments;
mod destinations;
mod extras;
mod party;
mod question;
mod terms;
mod timing;
mod tools;
mod tours;

pub use arguments::{AnyTrip, RoundTrip};
pub use destinations::{DESTINATIONS, answer as find_destinations};
pub use question::Today;
pub use tools::{ONE_WAY, ROUND_TRIP, one_way, round_trip};
pub use tours::{TOURS, answer as search_multi_city};
