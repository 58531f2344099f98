//! Each argument is declared once, with `arguments!`. Its parser and its schema both come from that declaration.

pub mod dates;
mod declare;
mod field;
mod kinds;
mod lists;
mod problem;
mod reader;

pub use declare::{Arguments, Schema, read};
pub(crate) use declare::{arguments, groups};
pub use field::{Field, Kind, Required};
pub use kinds::*;
pub use lists::{List, MOST_PLACES, Places};
pub use problem::Problem;
pub use reader::Reader;
