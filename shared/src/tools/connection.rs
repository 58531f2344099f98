//! The MCP server that one request sees.

use super::{call_log, context::Context, definition::Definition, flights, prompts, stays, trips, view, watches};
use crate::{
    App,
    credentials::Credentials,
    fanout::{Call, Permit},
    mcp::{self, Progress, Prompt, Resource, Tool, ToolResult},
    replies::Reply,
    search::Refusal,
    settings::Site,
    upstream::Listing,
};
use async_trait::async_trait;
use serde_json::{Value, json, value::to_raw_value};
use std::sync::Arc;
use tokio::time::Instant;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

static TOOLS: [&Definition; 12] = [
    &flights::ONE_WAY,
    &flights::ROUND_TRIP,
    &flights::DESTINATIONS,
    &flights::TOURS,
    &stays::HOTELS,
    &stays::BY_NAME,
    &stays::COMPARE,
    &stays::AIRBNB,
    &trips::TRIPS,
    &watches::WATCH_FARE,
    &watches::LIST_WATCHES,
    &watches::STOP_WATCH,
];

/// Kept apart from the definitions, so that a function which only describes the tools carries no place tables.
async fn answer(tool: &str, context: &Context<'_>, arguments: &Value) -> Option<Result<Reply, Refusal>> {
    Some(match tool {
        "search_oneway_flights" => flights::one_way(context, arguments).await,
        "search_roundtrip_flights" => flights::round_trip(context, arguments).await,
        "find_destinations" => flights::find_destinations(context, arguments).await,
        "search_multi_city" => flights::search_multi_city(context, arguments).await,
        "search_hotels" => stays::search_hotels(context, arguments).await,
        "find_hotel_by_name" => stays::find_by_name(context, arguments).await,
        "compare_hotel_rates" => stays::compare_rates(context, arguments).await,
        "search_airbnb" => stays::search_airbnb(context, arguments).await,
        "search_trips" => trips::answer(context, arguments).await,
        "watch_fare" => watches::watch_fare(context, arguments).await,
        "list_watches" => watches::list_watches(context, arguments).await,
        "stop_watch" => watches::stop_watch(context, arguments).await,
        _ => return None,
    })
}

pub struct Connection {
    pub app: Arc<App>,
    pub site: Site,
    /// `None` when the request calls no tool.
    pub spending: Option<Spending>,
    /// For work that the reply does not wait for, but the invocation must.
    pub background: TaskTracker,
}

pub struct Spending {
    pub credentials: Credentials,
    pub permit: Permit,
    pub started: Instant,
}

impl Connection {
    fn offered(&self) -> impl Iterator<Item = &'static Definition> {
        TOOLS.into_iter().filter(|tool| (tool.offered)(self.site.product, &self.app.settings))
    }

    fn recall_plans(&self, credentials: &Credentials) {
        let Some((key, stored)) = credentials.stored_key() else { return };
        for &(listing, plan) in stored.known() {
            self.app.fanout.recall_plan(key, listing, plan);
        }
    }

    /// Writes what was learnt of a stored key's plans since `started`, in tasks that the reply does not wait for.
    fn keep_plans(&self, credentials: &Credentials, started: Instant) {
        let Some((key, stored)) = credentials.stored_key() else { return };
        for listing in Listing::ALL {
            let Some(plan) = self.app.fanout.known_plan(key, listing) else { continue };
            if plan.age <= started.elapsed() {
                let stored = stored.clone();
                let now = self.app.clock.now();
                // An error has been logged, and costs only a cautious start on another instance.
                self.background.spawn(async move { stored.save(listing, plan, now).await.ok() });
            }
        }
    }
}

#[async_trait]
impl mcp::Server for Connection {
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
            output_schema: tool.shape.output_schema(),
            annotations: tool.annotations(),
            meta: view::tool_meta(),
        };
        self.offered().map(describe).collect()
    }

    fn prompts(&self) -> Vec<&'static Prompt> {
        prompts::offered(self.site.product)
    }

    fn resources(&self) -> Vec<Resource> {
        vec![view::resource()]
    }

    async fn call(
        &self,
        name: &str,
        arguments: &Value,
        progress: Progress,
        stop: CancellationToken,
    ) -> Option<ToolResult> {
        let tool = self.offered().find(|tool| tool.name == name)?;
        let Spending { credentials, permit, started } = self.spending.as_ref()?;
        let on_progress = move |done, total| progress.report(done, total);
        let call = Call::new(&self.app.fanout, permit, *started, stop, on_progress);
        let context = Context::new(&self.app, &self.site, credentials, call);
        self.recall_plans(credentials);
        let reply = answer(tool.name, &context, arguments).await?.unwrap_or_else(|refusal| context.reply(&refusal));
        self.keep_plans(credentials, *started);
        call_log::write(&context, tool.name, &reply.tally, started.elapsed());
        Some(ToolResult { payload: to_raw_value(&reply).unwrap_or_default(), is_error: reply.tally.is_error })
    }
}
