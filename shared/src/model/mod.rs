//! The things that travellers talk about. Nothing here knows the vendor, or the shape of a reply.

mod fare;
mod flight;
mod leg;
mod money;
mod party;
mod source;
mod stay;
mod terms;

pub use fare::{Band, Cabin, Fare, FareWording, Verdict};
pub use flight::{Flight, FlightNumber};
pub use leg::{Layover, Leg, LegWording};
pub use money::{Amount, Currency, Money};
pub use party::{Guests, Party, PartyError};
pub use source::{Source, Text};
pub use stay::{Home, NameMatch, Property, Stay};
pub use terms::{Hours, LegFilter, Terms};
