//! `/.well-known`: how to sign in, and what this server is.

use super::{
    Routes, open_cors,
    visit::{ALWAYS_SIGNED_IN, Visit},
};
use crate::{
    mcp::{self, Server},
    oauth,
    settings::{SignIn, Site},
};
use axum::{
    Json,
    http::{StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};
use serde_json::{Value, json};

pub fn routes() -> Routes {
    let routes = [
        ("/.well-known/oauth-protected-resource", get(resource)),
        ("/.well-known/oauth-protected-resource/mcp", get(resource)),
        ("/.well-known/oauth-protected-resource/mcp/oauth", get(resource)),
        ("/.well-known/oauth-authorization-server", get(server)),
        ("/.well-known/oauth-authorization-server/mcp", get(server)),
        ("/.well-known/oauth-authorization-server/mcp/oauth", get(server)),
        ("/.well-known/mcp/server-card.json", get(server_card)),
    ];
    routes.into_iter().map(|(path, handler)| (path, handler.layer(open_cors()))).collect()
}

async fn resource(visit: Visit, uri: Uri) -> Response {
    let path = if uri.path().ends_with(ALWAYS_SIGNED_IN) { ALWAYS_SIGNED_IN } else { "/mcp" };
    oauth_document(&visit, |site, _| oauth::resource_metadata(site, path))
}

async fn server(visit: Visit) -> Response {
    oauth_document(&visit, oauth::server_metadata)
}

fn oauth_document(visit: &Visit, document: impl Fn(&Site, &SignIn) -> Value) -> Response {
    match visit.oauth() {
        Some(accounts) => {
            ([(header::CACHE_CONTROL, "public, max-age=300")], Json(document(&visit.site, &accounts.settings)))
                .into_response()
        }
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

/// For scanners that cannot sign in (SEP-1649). It is read from the live registry, so it cannot drift.
async fn server_card(visit: Visit) -> Response {
    let (site, signs_in) = (&visit.site, visit.oauth().is_some());
    let path = visit.mcp_path();
    let server = visit.connection(None);
    let transport = |path| json!({ "type": "streamable-http", "endpoint": site.url(path) });
    let mut authentication =
        json!({ "required": true, "schemes": if signs_in { &["oauth2", "apiKey"][..] } else { &["apiKey"] } });
    if signs_in {
        authentication["resourceMetadataUrl"] = oauth::resource_metadata_url(site, path).into();
        authentication["authorizationServers"] = json!([site.canonical_origin]);
    }
    let card = json!({
        "version": "1.0",
        "protocolVersion": mcp::LATEST_LEGACY,
        "serverInfo": server.info(),
        "description": format!("Live {}, over many dates in one call.", site.product.subject()),
        "documentationUrl": site.url("/"),
        "transport": transport(path),
        "capabilities": mcp::capabilities(),
        "authentication": authentication,
        "instructions": server.instructions(),
        "tools": server.tools(),
        "prompts": server.prompts(),
        "resources": server.resources(),
        "_meta": {
            "farescout/privacyUrl": site.url("/privacy"),
            "farescout/termsUrl": site.url("/terms"),
            "farescout/supportUrl": site.url("/support"),
            "farescout/alternativeTransports": Vec::from_iter(signs_in.then(|| transport("/mcp"))),
        },
    });
    ([(header::CACHE_CONTROL, "public, max-age=3600")], Json(card)).into_response()
}
