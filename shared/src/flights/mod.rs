//! A flight question, its plan, what the searches found, and their ranking. Only `search` does any I/O.

mod findings;
mod plan;
mod question;
mod ranking;
mod route;
mod scout;
mod search;

pub use findings::{Findings, Offer, State};
pub use plan::{Method, Plan};
pub use question::{FareLimits, Question, Sort};
pub use ranking::{cheapest, fastest, ranked};
pub use route::Route;
pub use scout::Floors;
pub use search::search;
