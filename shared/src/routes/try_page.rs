//! `/try`: the view in a browser, with no MCP client. It is the only page that runs a script.

use super::{page::page_with_policy, visit::Visit};
use crate::{settings::Site, text::one_script};
use askama::Template;
use axum::{http::StatusCode, response::Response};

/// Each after the ones that it imports.
const MODULES: [&str; 8] = [
    include_str!("../../try/dom.js"),
    include_str!("../../try/server.js"),
    include_str!("../../try/examples.js"),
    include_str!("../../try/fields.js"),
    include_str!("../../try/frame.js"),
    include_str!("../../try/host.js"),
    include_str!("../../try/search.js"),
    include_str!("../../try/main.js"),
];

#[derive(Template)]
#[template(path = "try.html")]
struct TryPage<'a> {
    site: &'a Site,
    has_server_key: bool,
    styles: &'a str,
    script: &'a str,
    nonce: &'a str,
}

pub async fn show(visit: Visit) -> Response {
    let nonce = format!("{:032x}", rand::random::<u128>());
    let template = TryPage {
        site: &visit.site,
        has_server_key: visit.app.settings.server_key.is_some(),
        styles: include_str!("../../try/try.css"),
        script: &one_script(&MODULES),
        nonce: &nonce,
    };
    page_with_policy(StatusCode::OK, &template, &policy(&nonce))
}

/// The view's frame inherits this, so `frame.js` gives the view's script the same nonce.
fn policy(nonce: &str) -> String {
    format!(
        "default-src 'none'; script-src 'nonce-{nonce}'; connect-src 'self'; style-src 'unsafe-inline'; \
         img-src 'self' data:; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
    )
}
