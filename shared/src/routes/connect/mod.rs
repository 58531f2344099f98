//! The pages under `/connect`, which is as far as our cookies go: none is ever sent to `/mcp`.

mod access;
mod account_page;
pub mod authorize;
mod banner;
mod browser;
mod key;
mod leave;
pub mod manage;
pub mod sign_in;
mod watches;
