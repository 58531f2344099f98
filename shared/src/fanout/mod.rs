//! Sends a call's upstream requests, in order, within its budget, pace and deadline, and keeps the ledger.
//!
//! Every billed request goes through here. This module does not know what the requests are about.

mod billing;
mod budget;
mod call;
mod instance;
mod job;
mod keys;
mod ledger;
mod limits;
mod rejection;
mod run;
mod sockets;
mod wave;

pub use billing::{Billing, Meter};
pub use budget::{Budget, BudgetSource, MOST_REQUESTS};
pub use call::Call;
pub use instance::Fanout;
pub use job::{Job, Outcome, Patience, Unsent};
pub use ledger::{Ledger, Purpose};
pub use limits::Limits;
pub use run::{Report, Run};
pub use sockets::Permit;
