//! The replies of the tools for places to stay.

mod comparison;
mod question;
mod range;
mod rows;
mod single;

pub use comparison::ComparisonBody;
pub use range::StaysBody;
pub use rows::{PropertyRow, Showing};
pub use single::StayBody;
