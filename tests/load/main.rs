//! Load and faults, against a real `farescout serve`. Run by `scripts/load`; see docs/failure.md.

#[path = "../support/mod.rs"]
mod support;

mod crowds;
mod instance;
mod interruptions;
mod limits;
mod stalls;
mod upstream;
mod watches;
