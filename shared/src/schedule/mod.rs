//! A question's grid of routes, trip lengths and dates, and fair samples of it. Flights and stays share it.

mod days;
mod grid;
mod remainder;
mod sample;
mod spread;

pub use days::{add_days, days_between};
pub use grid::{Cell, Grid, Length, Series};
pub use remainder::{LONGEST_SKIP_CODE, Remainder};
pub use spread::{spread, spread_order};
