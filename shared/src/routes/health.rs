//! `/health`: what this deployment offers. Registries poll it, so unless asked to probe it touches no dependency.

use super::{
    Routes, open_cors,
    visit::{ALWAYS_SIGNED_IN, Visit},
};
use crate::{db::LATEST_VERSION, oauth, rate_limits::Action, text::excerpt};
use axum::{
    Json,
    extract::Query,
    response::{
        IntoResponse, Response,
        sse::{Event, Sse},
    },
    routing::get,
};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::Duration;

pub fn routes() -> Routes {
    vec![("/health", get(health).layer(open_cors()))]
}

/// `farescout check` sends these, to see what the platform does to a query, a stream and a database connection,
/// and whether client metadata documents can be fetched from it.
#[derive(Deserialize)]
struct Asked {
    probe: Option<String>,
}

async fn health(visit: Visit, Query(asked): Query<Asked>) -> Result<Response, Response> {
    let mut report = report(&visit);
    let Some(probe) = asked.probe else { return Ok(Json(report).into_response()) };
    visit.allow(Action::Probe)?;
    if probe == "stream" {
        let ticks = stream::iter(1..=3).then(async |tick: u8| {
            tokio::time::sleep(Duration::from_millis(400)).await;
            Ok::<_, !>(Event::default().data(tick.to_string()))
        });
        return Ok(Sse::new(ticks).into_response());
    }
    if probe == "client_documents" && visit.oauth().is_some() {
        report["client_documents"] = oauth::probe_documents(&*visit.app.web, visit.app.clock.now()).await.into();
        return Ok(Json(report).into_response());
    }
    report["probe"] = excerpt(&probe, 40).into();
    if let Some(db) = &visit.app.db {
        report["database"] =
            json!({ "schema_version": db.schema_version().await.ok(), "schema_wanted": LATEST_VERSION });
    }
    Ok(Json(report).into_response())
}

fn report(visit: &Visit) -> Value {
    let Visit { app, site, .. } = visit;
    json!({
        "status": "ok",
        "service": site.product.service(),
        "version": env!("CARGO_PKG_VERSION"),
        "ads": false,
        "mcp_endpoint": site.url("/mcp"),
        "signup_url": site.signup_url(site.product.main_listing()),
        "privacy_url": site.url("/privacy"),
        "terms_url": site.url("/terms"),
        "support_url": site.url("/support"),
        "contact_email": app.settings.contact_email,
        "server_side_key_configured": app.settings.server_key.is_some(),
        "connect_enabled": app.accounts.is_some(),
        "connect_missing": app.settings.sign_in_missing,
        "google_redirect_uri": site.canonical_url("/connect/callback"),
        "oauth_enabled": visit.oauth().is_some(),
        "oauth_mcp_endpoint": visit.oauth().map(|_| site.url(ALWAYS_SIGNED_IN)),
        "watches_enabled": app.settings.can_watch(),
        "mail_enabled": app.settings.watching.mail.is_some(),
        "trial_enabled": visit.free_searches().is_some(),
        "trial_day_cap": visit.free_searches().unwrap_or(0),
    })
}
