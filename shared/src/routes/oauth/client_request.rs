//! Reads a request that a client makes for itself, and checks who the client is.

use crate::{
    db::Database,
    oauth::{self, OAuthError, TokenRequest},
};
use axum::http::{HeaderMap, header};
use base64::{Engine, prelude::BASE64_STANDARD};

/// The request, and the id of the client that made it.
pub async fn authenticated(
    db: &Database,
    headers: &HeaderMap,
    body: &[u8],
) -> Result<(TokenRequest, String), OAuthError> {
    let is_json =
        headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"application/json"));
    let request: Option<TokenRequest> =
        if is_json { serde_json::from_slice(body).ok() } else { serde_urlencoded::from_bytes(body).ok() };
    let request =
        request.ok_or(OAuthError::InvalidRequest("The body must be a form or JSON, with each parameter once."))?;
    let (id, secret) = match (basic(headers), &request.client_id) {
        (Some((id, _)), Some(other)) if id != *other => {
            return Err(OAuthError::InvalidClient("The request names two clients."));
        }
        (Some((id, secret)), _) => (id, Some(secret)),
        (None, Some(id)) => (id.clone(), request.client_secret.clone()),
        (None, None) => return Err(OAuthError::InvalidClient("client_id is required.")),
    };
    oauth::authenticate(db, &id, secret.as_deref()).await?;
    Ok((request, id))
}

/// Both halves are form-encoded (RFC 6749 section 2.3.1).
fn basic(headers: &HeaderMap) -> Option<(String, String)> {
    let (scheme, encoded) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    if !scheme.eq_ignore_ascii_case("basic") {
        return None;
    }
    let decoded = String::from_utf8(BASE64_STANDARD.decode(encoded.trim()).ok()?).ok()?;
    let (id, secret) = decoded.rsplit_once(':')?;
    url::form_urlencoded::parse(format!("{id}={secret}").as_bytes()).into_owned().next()
}
