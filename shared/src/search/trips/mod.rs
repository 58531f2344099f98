//! Whole trips: a flight and a hotel, ranked by their total.

mod answer;
mod question;
mod shortlist;

pub use answer::{Trip, Trips, search};
pub use question::{HotelWishes, TripQuery, TripQuestion};
