//! People who signed in: their stored keys, their connect tokens and their free allowance.

mod allowance;
mod apps;
mod connect_urls;
mod google;
mod key_check;
mod pasted_key;
mod person;
mod plans;
mod sessions;
mod store;
mod subscriptions;
mod token;
mod vault;

pub use allowance::{Allowance, Used};
pub use apps::ApprovedApp;
pub use connect_urls::ConnectUrl;
pub use google::Attempt;
pub use key_check::{Finding, Subscription, Verdict, check_key};
pub use pasted_key::key_in_paste;
pub use person::Person;
pub use plans::StoredPlans;
pub use sessions::SESSION_LIFE;
pub use store::{Accounts, Holder, StoredKey, forget};
pub use subscriptions::KnownSubscription;
pub use token::{Token, code_challenge, same_secret};
pub use vault::Vault;
