//! The tools: each reads its arguments into a question, has it searched, and writes the reply.

mod allowance;
mod arguments;
mod call_log;
mod context;
mod coverage;
mod flights;
mod prompts;
mod refusals;
mod reply;
mod stays;
mod trips;
mod usage;
mod view;

pub use call_log::COUNTERS;

use crate::{
    App,
    credentials::Credentials,
    fanout::{Call, Ticket},
    mcp::{self, Progress, Prompt, Resource, Tool, ToolResult},
    settings::{Product, Settings, Site},
};
use async_trait::async_trait;
use context::Context;
use futures_util::future::BoxFuture;
use reply::Reply;
use serde_json::{Value, json};
use std::sync::{Arc, LazyLock};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

/// `Err` is a reply too: one that ended the call early.
type Answering<'a> = BoxFuture<'a, Result<Reply, Reply>>;

struct Definition {
    name: &'static str,
    title: &'static str,
    description: &'static str,
    input_schema: LazyLock<Value>,
    output_schema: LazyLock<Value>,
    offered: fn(Product, &Settings) -> bool,
    answer: for<'a> fn(&'a Context<'a>, &'a Value) -> Answering<'a>,
}

static TOOLS: [&Definition; 7] = [
    &flights::ONE_WAY,
    &flights::ROUND_TRIP,
    &stays::HOTELS,
    &stays::BY_NAME,
    &stays::COMPARE,
    &stays::AIRBNB,
    &trips::TRIPS,
];

/// The MCP server that one HTTP request sees.
pub struct Session {
    pub app: Arc<App>,
    pub site: Site,
    /// The URL that the client was given, less its query.
    pub endpoint_url: String,
    /// `None` when the request calls no tool.
    pub spending: Option<Spending>,
}

pub struct Spending {
    pub credentials: Credentials,
    pub ticket: Ticket,
    pub started: Instant,
    pub caller_left: CancellationToken,
}

impl Session {
    fn offered(&self) -> impl Iterator<Item = &'static Definition> {
        TOOLS.into_iter().filter(|tool| (tool.offered)(self.site.product, &self.app.settings))
    }
}

#[async_trait]
impl mcp::Server for Session {
    fn info(&self) -> Value {
        json!({
            "name": self.site.product.service(),
            "title": self.site.product.title(),
            "version": env!("CARGO_PKG_VERSION"),
            "websiteUrl": self.site.origin,
        })
    }

    fn instructions(&self) -> String {
        let tools: Vec<_> =
            self.offered().map(|tool| format!("{} ({})", tool.name, tool.title.to_lowercase())).collect();
        format!(
            "{} finds live prices; it does not book. Tools: {}. One call covers a range or list of dates and \
             several trip lengths, and costs fewer upstream requests than a call for each. Prices are live at \
             fetched_at and expire within minutes. In a reply, message and partial hold the warnings, \
             search_coverage states what was searched, and api_usage what it cost. A failed search is reported \
             as degraded, which is different from empty.",
            self.site.product.title(),
            tools.join(", "),
        )
    }

    fn tools(&self) -> Vec<Tool> {
        let describe = |tool: &'static Definition| Tool {
            name: tool.name,
            title: tool.title,
            description: tool.description,
            input_schema: &tool.input_schema,
            output_schema: &tool.output_schema,
            annotations: json!({
                "title": tool.title,
                "readOnlyHint": true,
                "destructiveHint": false,
                "idempotentHint": false,
                "openWorldHint": true,
            }),
            meta: view::tool_meta(),
        };
        self.offered().map(describe).collect()
    }

    fn prompts(&self) -> Vec<&'static Prompt> {
        prompts::offered(self.site.product)
    }

    fn resources(&self) -> Vec<Resource> {
        vec![view::resource(&self.endpoint_url)]
    }

    async fn call(&self, name: &str, arguments: &Value, progress: Progress) -> Option<ToolResult> {
        let tool = self.offered().find(|tool| tool.name == name)?;
        let Spending { credentials, ticket, started, caller_left } = self.spending.as_ref()?;
        let on_progress = move |done, total| progress.report(done, total);
        let call = Call::new(&self.app.fanout, ticket, *started, caller_left.clone(), on_progress);
        let context = Context::new(&self.app, &self.site, credentials, call);
        let (Ok(reply) | Err(reply)) = (tool.answer)(&context, arguments).await;
        call_log::write(&context, tool.name, &reply.tally, started.elapsed());
        Some(reply.into_result())
    }
}
