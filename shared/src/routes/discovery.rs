//! `/.well-known`: how to sign in, and what this server is.

use super::{Routes, open_cors, visit::Visit};
use crate::{oauth, settings::Site};
use axum::{
    Json,
    http::{StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};
use serde_json::Value;

pub fn routes() -> Routes {
    let routes = [
        ("/.well-known/oauth-protected-resource", get(resource)),
        ("/.well-known/oauth-protected-resource/mcp", get(resource)),
        ("/.well-known/oauth-protected-resource/mcp/oauth", get(resource)),
        ("/.well-known/oauth-authorization-server", get(server)),
        ("/.well-known/oauth-authorization-server/mcp", get(server)),
        ("/.well-known/oauth-authorization-server/mcp/oauth", get(server)),
    ];
    routes.into_iter().map(|(path, handler)| (path, handler.layer(open_cors()))).collect()
}

async fn resource(visit: Visit, uri: Uri) -> Response {
    let path = if uri.path().ends_with("/mcp/oauth") { "/mcp/oauth" } else { "/mcp" };
    oauth_document(&visit, |site| oauth::resource_metadata(site, path))
}

async fn server(visit: Visit) -> Response {
    oauth_document(&visit, oauth::server_metadata)
}

fn oauth_document(visit: &Visit, document: impl Fn(&Site) -> Value) -> Response {
    match visit.oauth() {
        Some(_) => ([(header::CACHE_CONTROL, "public, max-age=300")], Json(document(&visit.site))).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
