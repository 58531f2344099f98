//! Each argument is declared once, with `arguments!`. Its parser and its schema both come from that declaration.

pub mod dates;
mod day;
mod declare;
mod field;
mod heads;
mod kinds;
mod lists;
mod problem;
mod reader;
mod synonyms;
mod undeclared;
mod values;

pub use declare::{Arguments, Schema, read, read_within, to_repeat};
pub(crate) use declare::{arguments, groups};
pub use field::{Field, Kind, Required, Unlisted};
pub use heads::adults_among;
pub use kinds::*;
pub use lists::{List, MOST_PLACES, Places, blame, items, places_in, split_at_words};
pub use problem::Problem;
pub use reader::Reader;
