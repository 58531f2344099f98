//! `/oauth/token`, `/oauth/register` and `/oauth/revoke`.

mod client_request;

use super::{Routes, open_cors, visit::Visit};
use crate::{
    accounts::{Accounts, Token},
    oauth::{self, OAuthError},
    rate_limits::Action,
};
use axum::{
    Json,
    extract::DefaultBodyLimit,
    handler::Handler,
    http::{HeaderMap, HeaderName, StatusCode, header},
    response::{IntoResponse, Response},
    routing::post,
};
use bytes::Bytes;
use client_request::authenticated;
use serde_json::json;
use std::sync::Arc;

const MOST_BODY_BYTES: usize = 16 * 1024;

fn endpoint<T: 'static>(path: &'static str, handler: impl Handler<T, Arc<crate::App>>) -> Routes {
    vec![(path, post(handler).layer::<_, !>(DefaultBodyLimit::max(MOST_BODY_BYTES)).layer(open_cors()))]
}

pub fn token_routes() -> Routes {
    endpoint("/oauth/token", token)
}

pub fn register_routes() -> Routes {
    endpoint("/oauth/register", register)
}

pub fn revoke_routes() -> Routes {
    endpoint("/oauth/revoke", revoke)
}

async fn token(visit: Visit, headers: HeaderMap, body: Bytes) -> Result<Response, Response> {
    let (accounts, now) = (admit(&visit, Action::Token)?, visit.app.clock.now());
    let (request, client_id) = authenticated(&accounts.db, &headers, &body).await?;
    let tokens = oauth::exchange(accounts, &request, &client_id, &visit.site, &visit.app.settings.sites, now).await?;
    visit.sweep_when_due();
    Ok(([(header::PRAGMA, "no-cache")], Json(tokens)).into_response())
}

async fn register(visit: Visit, body: Bytes) -> Result<Response, Response> {
    let accounts = admit(&visit, Action::Register)?;
    let malformed =
        OAuthError::InvalidClientMetadata("The body must be a JSON object, with redirect_uris as a list of strings.");
    let registration = serde_json::from_slice(&body).map_err(|_| malformed)?;
    let client = oauth::register(accounts, &registration, visit.address.as_deref(), visit.app.clock.now()).await?;
    visit.sweep_when_due();
    Ok((StatusCode::CREATED, Json(client)).into_response())
}

async fn revoke(visit: Visit, headers: HeaderMap, body: Bytes) -> Result<StatusCode, Response> {
    let accounts = admit(&visit, Action::Token)?;
    let (request, client_id) = authenticated(&accounts.db, &headers, &body).await?;
    let token = request.token.ok_or(OAuthError::InvalidRequest("token is required."))?;
    oauth::revoke(&accounts.db, &Token::presented(&token), &client_id).await?;
    Ok(StatusCode::OK)
}

fn admit(visit: &Visit, action: Action) -> Result<&Accounts, Response> {
    let accounts = visit.oauth().ok_or_else(|| StatusCode::NOT_FOUND.into_response())?;
    visit.allow(action)?;
    Ok(accounts)
}

/// With `Retry-After`, where waiting helps.
pub(super) fn status_of(error: OAuthError) -> (StatusCode, Option<[(HeaderName, u64); 1]>) {
    match error {
        OAuthError::InvalidClient(_) => (StatusCode::UNAUTHORIZED, None),
        OAuthError::TooMany(wait) => (StatusCode::TOO_MANY_REQUESTS, Some([(header::RETRY_AFTER, wait.as_secs())])),
        OAuthError::Unavailable => (StatusCode::SERVICE_UNAVAILABLE, Some([(header::RETRY_AFTER, 3)])),
        _ => (StatusCode::BAD_REQUEST, None),
    }
}

impl From<OAuthError> for Response {
    fn from(error: OAuthError) -> Self {
        let (status, retry_after) = status_of(error);
        let challenge =
            (status == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Basic realm=\"oauth\"")]);
        (status, retry_after, challenge, Json(json!({ "error": error.code(), "error_description": error.to_string() })))
            .into_response()
    }
}
