//! People who signed in: their stored keys, their connect tokens and their free allowance.

mod allowance;
mod google;
mod key_check;
mod person;
mod plans;
mod store;
mod token;
mod vault;

pub use allowance::{Allowance, Used};
pub use google::Attempt;
pub use key_check::{Verdict, check_key};
pub use person::Person;
pub use plans::StoredPlans;
pub use store::{Accounts, Holder, StoredKey, forget};
pub use token::{Token, code_challenge, same_secret};
pub use vault::Vault;
