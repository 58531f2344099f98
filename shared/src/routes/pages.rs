//! The public pages, worded for the host's product and for what is switched on.

use super::{Routes, page::page, try_page, visit::Visit};
use crate::settings::Site;
use askama::Template;
use axum::{
    http::{StatusCode, header},
    response::Response,
    routing::get,
};
use serde_json::json;

pub fn routes() -> Routes {
    let icon = [(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "public, max-age=86400")];
    vec![
        ("/", get(home)),
        ("/try", get(try_page::show)),
        ("/privacy", get(async |visit: Visit| Privacy::respond(&visit))),
        ("/terms", get(async |visit: Visit| Terms::respond(&visit))),
        ("/support", get(async |visit: Visit| Support::respond(&visit))),
        ("/favicon.svg", get((icon, include_str!("../../templates/logo.svg")))),
    ]
}

/// Pages that differ only in their template. Not every one uses every fact.
macro_rules! policy_pages {
    ($($name:ident: $path:literal),+) => {$(
        #[derive(Template)]
        #[template(path = $path)]
        #[allow(dead_code)]
        struct $name<'a> {
            site: &'a Site,
            contact: Option<&'a str>,
            has_accounts: bool,
            free_searches: Option<usize>,
        }

        impl $name<'_> {
            fn respond(visit: &Visit) -> Response {
                let (contact, has_accounts) = (visit.app.settings.contact_email.as_deref(), visit.app.accounts.is_some());
                page(StatusCode::OK, &$name { site: &visit.site, contact, has_accounts, free_searches: visit.free_searches() })
            }
        }
    )+};
}

policy_pages!(Privacy: "privacy.html", Terms: "terms.html", Support: "support.html");

#[derive(Template)]
#[template(path = "home.html")]
struct Home<'a> {
    site: &'a Site,
    signs_in: bool,
    free_searches: Option<usize>,
    setups: [Setup; 5],
}

struct Setup {
    client: &'static str,
    place: &'static str,
    line: String,
}

async fn home(visit: Visit) -> Response {
    let (site, signs_in) = (&visit.site, visit.oauth().is_some());
    let name = site.product.service();
    let url = site.url(visit.mcp_path());
    let (flag, query) =
        if signs_in { ("", "") } else { (" --header \"x-rapidapi-key: YOUR_KEY\"", "?rapidapi_key=YOUR_KEY") };
    let server = |mut entry: serde_json::Value| {
        if !signs_in {
            entry["headers"] = json!({ "x-rapidapi-key": "YOUR_KEY" });
        }
        entry
    };
    let connector = if signs_in {
        "In Settings, Connectors, add a custom connector with this URL."
    } else {
        "They need sign-in, which is off on this server. A key in the URL may work, but Claude does not support it."
    };
    let in_terminal = |client, line| Setup { client, place: "In a terminal.", line };
    let for_cursor = json!({ "mcpServers": { name: server(json!({ "url": url })) } });
    let for_vs_code = server(json!({ "name": name, "type": "http", "url": url }));
    let setups = [
        Setup { client: "Claude and ChatGPT", place: connector, line: format!("{url}{query}") },
        in_terminal("Claude Code", format!("claude mcp add --transport http {name} {url}{flag}")),
        Setup { client: "Cursor", place: "In ~/.cursor/mcp.json.", line: for_cursor.to_string() },
        in_terminal("VS Code", format!("code --add-mcp '{for_vs_code}'")),
        in_terminal("Gemini CLI", format!("gemini mcp add --transport http {name} {url}{flag}")),
    ];
    page(StatusCode::OK, &Home { site, signs_in, free_searches: visit.free_searches(), setups })
}
