//! Sends a call's upstream requests, in order, within its budget, pace and deadline, and keeps the ledger.
//!
//! Every billed request goes through here. This module does not know what the requests are about.

mod accounting;
mod billing;
mod budget;
mod call;
mod credit;
mod instance;
mod job;
mod keys;
mod latencies;
mod ledger;
mod limits;
mod merges;
mod plan;
mod rejection;
mod run;
mod share;
mod sockets;
mod wave;

pub use billing::{Billing, Meter};
pub use budget::{Budget, BudgetSource, MOST_REQUESTS};
pub use call::Call;
pub use instance::Fanout;
pub use job::{Job, Outcome, Patience, Unsent};
pub use ledger::{Ledger, Purpose};
pub use limits::Limits;
pub use plan::KnownPlan;
pub use run::{Report, Run};
pub use sockets::Permit;
