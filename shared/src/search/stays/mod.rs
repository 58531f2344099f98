//! Places to stay. One stay is one request, since hotels have no calendar.

mod compare;
mod homes;
mod hotels;
mod query;
mod quote;
mod review;

pub use compare::{Comparison, ComparisonQuestion, PricedSource, SkippedSource, compare};
pub use homes::{HomeQuestion, Homes, search_homes};
pub use hotels::{Hotels, search_hotels};
pub use query::{HotelQuery, HotelQuestion};
pub(super) use quote::quotes_for;
pub use quote::{Quote, Ranking, StayState};
pub(super) use review::{ignored_filters, notices_about};
