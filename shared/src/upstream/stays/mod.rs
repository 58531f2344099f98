//! The Booking.com and Airbnb listings.

mod airbnb;
mod booking;
mod property;

pub use airbnb::{HomeFilters, HomeSearch, RoomType};
pub use booking::{FILTERS, HotelOrder, HotelSearch, Target};
pub use property::{Page, Property};

use crate::money::Currency;
use jiff::civil::Date;
use serde::Serialize;

/// One room, for these guests.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Guests {
    pub adults: usize,
    pub children: usize,
    pub currency: Currency,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Stay {
    pub checkin_date: Date,
    pub checkout_date: Date,
}

impl Stay {
    pub fn nights(self) -> usize {
        crate::schedule::days_between(self.checkin_date, self.checkout_date) as usize
    }
}
