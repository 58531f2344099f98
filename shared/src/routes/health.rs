//! `/health`: what this deployment offers. Registries poll it, so it touches no dependency.

use super::{Routes, open_cors, visit::Visit};
use axum::{Json, routing::get};
use serde_json::{Value, json};

pub fn routes() -> Routes {
    vec![("/health", get(health).layer(open_cors()))]
}

async fn health(visit: Visit) -> Json<Value> {
    let Visit { app, site, .. } = &visit;
    Json(json!({
        "status": "ok",
        "service": site.product.service(),
        "version": env!("CARGO_PKG_VERSION"),
        "ads": false,
        "mcp_endpoint": site.url("/mcp"),
        "signup_url": site.signup_url(site.product.main_listing()),
        "contact_email": app.settings.contact_email,
        "server_side_key_configured": app.settings.server_key.is_some(),
        "connect_enabled": app.accounts.is_some(),
        "connect_missing": app.settings.sign_in_missing,
        "google_redirect_uri": site.canonical_url("/connect/callback"),
        "oauth_enabled": visit.oauth().is_some(),
        "oauth_mcp_endpoint": visit.oauth().map(|_| site.url("/mcp/oauth")),
        "trial_enabled": visit.free_searches().is_some(),
        "trial_day_cap": visit.free_searches().unwrap_or(0),
    }))
}
