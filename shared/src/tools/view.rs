//! The MCP Apps view: one HTML document, with no network use, for every tool's reply.

use crate::{mcp::Resource, text::one_script};
use serde_json::{Value, json};
use std::sync::LazyLock;

/// Hosts cache the document by this, so a view that draws a new kind of reply needs a new one.
const URI: &str = "ui://farescout/results-v3.html";
/// A chat that is opened again asks for the address that its reply came with.
const EARLIER_URIS: &[&str] = &["ui://farescout/results-v2.html"];

/// Each after the ones that it imports.
const MODULES: &[&str] = &[
    include_str!("../../view/elements.js"),
    include_str!("../../view/bridge.js"),
    include_str!("../../view/spending.js"),
    include_str!("../../view/legs.js"),
    include_str!("../../view/cells.js"),
    include_str!("../../view/reply-cells.js"),
    include_str!("../../view/calendar.js"),
    include_str!("../../view/sentences.js"),
    include_str!("../../view/cards.js"),
    include_str!("../../view/filters.js"),
    include_str!("../../view/headings.js"),
    include_str!("../../view/rest.js"),
    include_str!("../../view/notes.js"),
    include_str!("../../view/footer.js"),
    include_str!("../../view/pricing.js"),
    include_str!("../../view/ranking.js"),
    include_str!("../../view/board.js"),
    include_str!("../../view/flights.js"),
    include_str!("../../view/trips.js"),
    include_str!("../../view/stays.js"),
    include_str!("../../view/stay-range.js"),
    include_str!("../../view/destinations.js"),
    include_str!("../../view/tours.js"),
    include_str!("../../view/watch-chart.js"),
    include_str!("../../view/watches.js"),
    include_str!("../../view/layouts.js"),
    include_str!("../../view/fold.js"),
    include_str!("../../view/main.js"),
];

const STYLES: [&str; 3] = [
    include_str!("../../view/view.css"),
    include_str!("../../view/calendar.css"),
    include_str!("../../view/cards.css"),
];

static HTML: LazyLock<String> = LazyLock::new(|| {
    include_str!("../../view/view.html")
        .replace("/* styles */", &STYLES.concat())
        .replace("/* script */", &one_script(MODULES))
});

pub fn tool_meta() -> Value {
    json!({ "ui": { "resourceUri": URI } })
}

/// It names no `domain`. Claude would compare one with a hash of the connector's whole URL, and show no view if they differ.
pub fn resource() -> Resource {
    let no_network = json!({ "connectDomains": [], "resourceDomains": [] });
    Resource {
        uri: URI,
        earlier_uris: EARLIER_URIS,
        name: "results",
        description: "A price calendar, and cards with booking links, for any tool's reply.",
        mime_type: "text/html;profile=mcp-app",
        meta: json!({ "ui": { "csp": no_network, "prefersBorder": true } }),
        text: &HTML,
    }
}
