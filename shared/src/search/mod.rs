//! Answers a question: pays for it, sends its requests, and says what was found and what was not.

mod answer;
mod coverage;
pub mod flights;
mod notice;
mod query;
mod spend;
pub mod stays;
pub mod trips;
mod wallet;

pub use answer::{Answer, Refusal, Status};
pub use coverage::{Coverage, FailedSearch};
pub use notice::{AllowanceEnd, Cause, KeyProblem, LegState, MailState, Notice, WatchProblem};
pub use query::Rows;
pub use spend::{FreeSearches, Spend, Spent};
pub use wallet::{Demand, Wallet};
