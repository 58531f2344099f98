//! Farescout and the original server's schedule, asked the same questions of the same simulated markets.
//!
//! `cargo bench` runs both parts, and `cargo bench -- accuracy` or `-- timing` one. It fails if a target is missed.

mod accuracy;
mod baseline;
mod markets;
mod questions;
mod rig;
mod timing;

use std::{
    env, io,
    process::{Command, ExitCode, Stdio},
};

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

#[tokio::main]
async fn measure() -> ExitCode {
    // Both ends of every connection are in this process.
    rlimit::increase_nofile_limit(8192).expect("the limit on open files");
    let left_out = |other_part: &str| env::args().any(|argument| argument == other_part);
    let mut misses = 0;
    if !left_out("timing") {
        misses += accuracy::report().await;
    }
    if !left_out("accuracy") {
        misses += timing::report().await;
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
