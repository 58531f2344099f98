//! A flight question, its plan, what the searches found, and their ranking. Only `searcher` and the files that
//! drive it do any I/O.

mod answer;
mod calendar_memory;
mod check;
mod choices;
mod deadlines;
pub mod destinations;
mod earlier;
mod estimates;
mod findings;
mod first_wave;
mod flying_time;
mod goal;
mod limits;
mod lists;
mod loose_ends;
mod plan;
mod probe;
mod progress_code;
mod query;
mod question;
mod ranking;
mod route;
mod scout;
mod searcher;
mod silent_pairs;
mod top_row;
pub mod tours;
mod unseen;

pub(super) use answer::demand;
pub use answer::{Flights, search};
pub use calendar_memory::{CalendarMemory, PaidCalendars};
pub use check::{Check, MOST_LIVE, Tried, check, least_requests_a_check, requests_a_check, searches_dates_in_turn};
pub use choices::{Choice, Why, choose};
pub use earlier::{Earlier, Marks};
pub use findings::{Findings, Offer, State};
pub use flying_time::{FlyingTime, RECORD_KM_AN_HOUR, nonstop_hours};
pub use goal::{Goal, TopRow};
pub use limits::FareLimits;
pub use plan::{Method, Plan};
pub use query::{FlightFilters, FlightQuery};
pub use question::{Question, Sort};
pub use ranking::{cheapest, fastest, ranked};
pub use route::{MOST_A_SIDE, Route};
pub(super) use top_row::carry_out;
pub use unseen::Prospect;
