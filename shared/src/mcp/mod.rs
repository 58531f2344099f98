//! Stateless MCP over JSON-RPC, for every revision from 2025-03-26 to 2026-07-28. It knows nothing of travel.

mod dispatch;
mod envelope;
mod exchange;
mod fault;
mod offer;
mod progress;
mod revision;
mod running;

pub use dispatch::{Answer, Server, capabilities};
pub use envelope::{Envelope, MOST_BODY_BYTES, Message, Request};
pub use exchange::answer_all;
pub use fault::Fault;
pub use offer::{Prompt, PromptArgument, Resource, Tool, ToolResult};
pub use progress::Progress;
pub use revision::LATEST_LEGACY;
pub use running::{RunningCalls, Stop};
