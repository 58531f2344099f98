//! `/cron/watches`: one run of the watches, for whoever has `CRON_SECRET`.

use super::{Routes, visit::Visit};
use crate::{accounts::same_secret, settings::Watching, tools::run_watches, watches::Smtp};
use axum::{
    Json,
    extract::RawQuery,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use secrecy::ExposeSecret;
use serde_json::json;
use std::sync::Arc;
use tokio_util::sync::CancellationToken;

/// Vercel's scheduler calls the function's own path.
pub fn routes() -> Routes {
    ["/cron/watches", "/api/cron/watches"].map(|path| (path, get(run).post(run))).into()
}

async fn run(visit: Visit, headers: HeaderMap, RawQuery(query): RawQuery) -> Response {
    let watching = &visit.app.settings.watching;
    if !has_the_secret(watching, &headers) {
        return refusal(
            StatusCode::UNAUTHORIZED,
            "This route needs CRON_SECRET, set on the server and sent as a bearer token.",
        );
    }
    // `farescout check` sends this. It checks no watch.
    if query.as_deref() == Some("probe=mail") {
        let answers = match watching.mail.as_ref().and_then(Smtp::new) {
            Some(smtp) => smtp.answers().await,
            None => false,
        };
        return Json(json!({ "mail_server_answers": answers })).into_response();
    }
    // A task of its own, so that a caller who hangs up does not cut a paid check short.
    let app = Arc::clone(&visit.app);
    match visit.background.spawn(async move { run_watches(&app, &CancellationToken::new()).await }).await {
        Ok(Ok(summary)) => Json(summary).into_response(),
        _ => refusal(StatusCode::SERVICE_UNAVAILABLE, "The database could not be reached. No watch was checked."),
    }
}

fn has_the_secret(watching: &Watching, headers: &HeaderMap) -> bool {
    let Some(secret) = &watching.cron_secret else { return false };
    let sent = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    sent.is_some_and(|sent| same_secret(secret.expose_secret(), sent))
}

fn refusal(status: StatusCode, message: &str) -> Response {
    (status, Json(json!({ "error": message }))).into_response()
}
