//! What is kept of each tool call: the `MCP_CALL` line and the hourly counts. Both have figures only, and nothing that the caller wrote.

use super::context::Context;
use crate::replies::{ByPurpose, Tally};
use crate::settings::Runtime;
use serde_json::json;
use std::{fs::OpenOptions, io::Write, time::Duration};

pub const COUNTERS: [&str; 7] = [
    "tool_calls",
    "upstream_calls",
    "upstream_failures",
    "results_returned",
    "truncated_calls",
    "errored_calls",
    "unauthenticated_calls",
];

pub fn write(context: &Context, tool: &str, tally: &Tally, took: Duration) {
    // In the order of `COUNTERS`.
    let counts: [usize; COUNTERS.len()] = [
        1,
        tally.ledger.used(),
        tally.ledger.failed,
        tally.returned,
        usize::from(tally.truncated),
        usize::from(tally.error.is_some()),
        usize::from(tally.error == Some("no_api_key")),
    ];
    let named_counts: Vec<_> = COUNTERS.into_iter().zip(counts).collect();
    context.app.metrics.add(context.occasion.now, &named_counts);

    let record = json!({
        "ts": context.occasion.now.as_second(),
        "iso": context.occasion.now,
        "call_id": context.occasion.call_id,
        "tool": tool,
        "requested_combinations": tally.requested,
        "upstream_calls": tally.ledger.used(),
        "upstream_failures": tally.ledger.failed,
        "by_purpose": ByPurpose::of(&tally.ledger),
        "results_returned": tally.returned,
        "duration_ms": took.as_millis() as u64,
        "truncated": tally.truncated,
        "credential_source": context.credentials.source(),
        "error": tally.error,
    });
    let line = format!("{record}\n");
    // A closed stdout must not cost the caller a reply that was paid for.
    let printed = format!("MCP_CALL {line}");
    let _ = match context.app.settings.runtime {
        Runtime::Stdio => std::io::stderr().write_all(printed.as_bytes()),
        Runtime::Process | Runtime::Function => std::io::stdout().write_all(printed.as_bytes()),
    };
    if let Some(path) = &context.app.settings.log_path
        && let Err(error) =
            OpenOptions::new().create(true).append(true).open(path).and_then(|mut file| file.write_all(line.as_bytes()))
    {
        tracing::warn!(%error, "LOG_PATH cannot be written");
    }
}
