//! What a tool sends back: documented structs, written from an answer. Their schemas are generated from them.

mod access;
mod coverage;
mod dates;
mod destinations;
mod flights;
mod occasion;
mod remedies;
mod reply;
mod results;
mod schema;
mod sentences;
mod size;
mod stays;
mod tours;
mod trips;
mod usage;
mod watches;

pub use occasion::Occasion;
pub use reply::{Presentable, Reply, Tally};
pub use schema::Shape;
pub use usage::ByPurpose;
pub use watches::WatchList;
