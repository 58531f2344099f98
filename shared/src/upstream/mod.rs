//! The vendor's wire: requests go out, and the model comes back. The vendor's quirks stop here.

mod bodies;
mod client;
mod failure;
pub mod flights;
mod key;
mod key_check;
mod listing;
mod loose;
mod original;
mod response;
mod search;
pub mod stays;
mod wire;

pub use client::{Exchange, Upstream};
pub use failure::{Denial, Failure};
pub use key::{ApiKey, Fingerprint};
pub use key_check::KeyCheck;
pub use listing::{Endpoint, Listing};
pub use original::original_row;
pub use response::{Quota, Response};
pub use search::Search;
pub use wire::{HttpWire, Wire, WireError};
