//! What the server itself costs in time, CPU and memory, as release binaries on an upstream that answers at once.
//!
//! `cargo bench --bench overhead` runs every part, and `-- NAME` after it one. It fails if a target is missed.

mod comparison;
mod database;
mod questions;
mod routes;
mod server;
mod sizes;
#[path = "../../tests/support/mod.rs"]
mod support;

use std::{env, process::ExitCode, time::Duration};
use support::Cluster;

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    if !cfg!(target_os = "linux") {
        println!("The server's own cost is not measured: it is read from Linux's /proc.");
        return ExitCode::SUCCESS;
    }
    let named: Vec<_> = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    let mut targets = Targets::default();
    if wanted("comparison") {
        comparison::report(&mut targets).await;
    }
    if wanted("sizes") {
        sizes::report(&mut targets).await;
    }
    if wanted("routes") && has_postgres("Routes") {
        routes::report().await;
    }
    if wanted("database") && has_postgres("Database waits") {
        database::report(&mut targets).await;
    }
    println!("\nTargets met: {}. Missed: {}. All figures are simulated.", targets.met, targets.missed);
    if targets.missed > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn has_postgres(part: &str) -> bool {
    let given = env::var("TEST_DATABASE_URL").is_ok_and(|url| !url.is_empty());
    given || Cluster::start(&[]).inspect_err(|cause| println!("\n{part} are NOT MEASURED. {cause}")).is_ok()
}

#[derive(Default)]
struct Targets {
    met: usize,
    missed: usize,
}

impl Targets {
    fn judge(&mut self, met: bool) -> &'static str {
        let (count, verdict) = if met { (&mut self.met, "met") } else { (&mut self.missed, "MISSED") };
        *count += 1;
        verdict
    }
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
