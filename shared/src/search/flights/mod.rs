//! A flight question, its plan, what the searches found, and their ranking. Only `searcher` does any I/O.

mod answer;
mod choices;
mod findings;
mod limits;
mod plan;
mod query;
mod question;
mod ranking;
mod route;
mod scout;
mod searcher;

pub use answer::{Flights, search};
pub use choices::{Choice, Why, choose};
pub use findings::{Findings, Offer, State};
pub use limits::FareLimits;
pub use plan::{Method, Plan};
pub use query::{FlightFilters, FlightQuery};
pub use question::{Question, Sort};
pub use ranking::{cheapest, fastest, ranked};
pub use route::Route;
pub(super) use searcher::carry_out;
