//! The Booking.com and Airbnb listings.

mod airbnb;
mod booking;
mod links;
mod page;
mod price_text;

pub use airbnb::{HomeFilters, HomeSearch, RoomType};
pub use booking::{FILTERS, HotelOrder, HotelSearch, Target};
pub use links::booking_link;
pub use page::Page;
