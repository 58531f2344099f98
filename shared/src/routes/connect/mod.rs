//! The pages under `/connect`, which is as far as our cookies go: none is ever sent to `/mcp`.

pub mod authorize;
mod browser;
pub mod manage;
pub mod sign_in;
