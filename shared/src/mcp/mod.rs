//! Stateless MCP over JSON-RPC, for every revision from 2025-03-26 to 2026-07-28. It knows nothing of travel.

mod dispatch;
mod envelope;
mod fault;
mod offer;
mod progress;
mod revision;
mod running;

pub use dispatch::{Answer, Server, answer, capabilities};
pub use envelope::{Envelope, Message, Request};
pub use fault::Fault;
pub use offer::{Prompt, PromptArgument, Resource, Tool, ToolResult};
pub use progress::Progress;
pub use revision::{LATEST_LEGACY, MODERN};
pub use running::{CallName, Listed, RunningCalls};
