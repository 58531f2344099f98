//! Farescout and the original server's schedule, asked the same questions of the same simulated markets.
//!
//! `cargo bench` runs every part, and fails if a target is missed. To run one part, name it after `--`: `trust`,
//! `journeys`, `accuracy` or `timing`. `trust` is on paused time, so `cargo test --bench schedule -- trust` gives the
//! same figures in a debug build.

#[path = "../../tests/support/mod.rs"]
mod support;

mod accuracy;
mod baseline;
mod journeys;
mod markets;
mod questions;
mod rig;
mod timing;
mod trust;

use std::{
    env, io,
    process::{Command, ExitCode, Stdio},
};

const PARTS: [&str; 4] = ["trust", "journeys", "accuracy", "timing"];
const MEASURING: &str = "FARESCOUT_BENCH_MEASURING";

/// The server logs every call to stdout. So a second process measures, with stdout discarded, and reports on stderr.
fn main() -> io::Result<ExitCode> {
    if env::var_os(MEASURING).is_some() {
        return Ok(measure());
    }
    let mut measuring = Command::new(env::current_exe()?);
    measuring.args(env::args_os().skip(1)).env(MEASURING, "1").stdout(Stdio::null()).stderr(io::stdout());
    Ok(if measuring.status()?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn measure() -> ExitCode {
    // Both ends of every connection are in this process.
    rlimit::increase_nofile_limit(8192).expect("the limit on open files");
    let named: Vec<String> = env::args().filter(|argument| PARTS.contains(&argument.as_str())).collect();
    let is_wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    let real_time = tokio::runtime::Runtime::new().expect("a runtime");
    let mut misses = 0;
    if is_wanted("trust") {
        misses += support::question::on_paused_time(trust::report());
    }
    if is_wanted("journeys") {
        misses += support::question::on_paused_time(journeys::report());
    }
    if is_wanted("accuracy") {
        misses += real_time.block_on(accuracy::report());
    }
    if is_wanted("timing") {
        misses += real_time.block_on(timing::report());
    }
    if misses > 0 {
        eprintln!("Targets missed: {misses}. All figures are simulated.");
        return ExitCode::FAILURE;
    }
    eprintln!("Every target is met. All figures are simulated.");
    ExitCode::SUCCESS
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len();
    values.sum::<f64>() / count as f64
}
