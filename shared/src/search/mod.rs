//! Answers a question: pays for it, sends its requests, and says what was found and what was not.

mod answer;
mod coverage;
pub mod flights;
mod notice;
mod query;
mod reasons;
mod spend;
pub mod stays;
pub mod trips;
mod wallet;

pub use answer::{Answer, Refusal, Status};
pub use coverage::{Coverage, FailedSearch};
pub use notice::Notice;
pub use query::Rows;
pub use reasons::{AllowanceEnd, Cause, KeyProblem, LegState, MailState, WatchProblem};
pub use spend::{FreeSearches, Spend, Spent};
pub use wallet::{Demand, Wallet};
