//! The `MCP_CALL` line: one for each tool call. It has counts only, and nothing that the caller wrote.

use super::{context::Context, reply::Tally, usage};
use serde_json::json;
use std::{fs::OpenOptions, io::Write, time::Duration};

pub fn write(context: &Context, tool: &str, tally: &Tally, took: Duration) {
    let record = json!({
        "ts": context.now.as_second(),
        "iso": context.now,
        "call_id": context.id,
        "tool": tool,
        "requested_combinations": tally.requested,
        "upstream_calls": tally.ledger.used(),
        "upstream_failures": tally.ledger.failed,
        "by_purpose": usage::by_purpose(&tally.ledger),
        "results_returned": tally.returned,
        "duration_ms": took.as_millis() as u64,
        "truncated": tally.truncated,
        "credential_source": context.credentials.source(),
        "error": tally.error,
    });
    let line = format!("{record}\n");
    // A closed stdout must not cost the caller a reply that was paid for.
    let _ = std::io::stdout().write_all(format!("MCP_CALL {line}").as_bytes());
    if let Some(path) = &context.app.settings.log_path
        && let Err(error) =
            OpenOptions::new().create(true).append(true).open(path).and_then(|mut file| file.write_all(line.as_bytes()))
    {
        tracing::warn!(%error, "LOG_PATH cannot be written");
    }
}
