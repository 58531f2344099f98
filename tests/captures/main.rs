//! Real upstream answers, served by the simulator and read through the tools. The files are not part of this project:
//!
//! `CAPTURES_DIR=path/to/captures cargo test --test captures`

#[path = "../support/mod.rs"]
mod support;

mod capture;
mod flights;
mod scout;
mod stays;
