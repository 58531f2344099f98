//! `/health`: what this deployment offers. Registries poll it, so it touches no dependency.

use super::{Routes, open_cors, visit::Visit};
use axum::{Json, routing::get};
use serde_json::{Value, json};

pub fn routes() -> Routes {
    vec![("/health", get(health).layer(open_cors()))]
}

async fn health(Visit { app, site, .. }: Visit) -> Json<Value> {
    Json(json!({
        "status": "ok",
        "service": site.product.service(),
        "version": env!("CARGO_PKG_VERSION"),
        "ads": false,
        "mcp_endpoint": site.url("/mcp"),
        "signup_url": site.signup_url(site.product.main_listing()),
        "contact_email": app.settings.contact_email,
        "server_side_key_configured": app.settings.server_key.is_some(),
    }))
}
