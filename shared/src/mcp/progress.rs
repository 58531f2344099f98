//! Progress notifications for one request.

use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedSender;

/// The default reports to nobody.
#[derive(Clone, Default)]
pub struct Progress(Option<(Value, UnboundedSender<String>)>);

impl Progress {
    pub fn new(token: Value, stream: UnboundedSender<String>) -> Self {
        Self(Some((token, stream)))
    }

    /// `done` must rise with every report.
    pub fn report(&self, done: usize, total: usize) {
        let Some((token, stream)) = &self.0 else { return };
        let params = json!({
            "progressToken": token,
            "progress": done,
            "total": total,
            "message": format!("{done} of {total} searches finished"),
        });
        // A caller who has left is noticed by the stream, not here.
        let _ =
            stream.send(json!({ "jsonrpc": "2.0", "method": "notifications/progress", "params": params }).to_string());
    }
}
