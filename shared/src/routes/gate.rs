//! Decides who a request to `/mcp` is from, and whether it must sign in first.
//!
//! Only a 401 makes a client offer sign-in. But directories list a server's tools with no credential, and mark it
//! unhealthy on a 401, so `/mcp` challenges only what could spend. `/mcp/oauth` challenges everything.
//! A cancellation does not come here: it can only save money, and no client would sign in to repeat one.

use super::visit::{ALWAYS_SIGNED_IN, FOREIGN_HOST, Visit};
use crate::{
    credentials::{CredentialError, Credentials, Payer, Presented},
    mcp::Fault,
    oauth,
};
use axum::{
    Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use serde_json::json;

/// `None` for a request that spends nothing, and needs no payer.
pub async fn pass(
    visit: &Visit,
    path: &str,
    presented: &Presented<'_>,
    may_spend: bool,
) -> Result<Option<Credentials>, Response> {
    let (app, strict) = (&visit.app, path == ALWAYS_SIGNED_IN);
    if strict && visit.oauth().is_none() {
        return Err(
            Fault::http(StatusCode::NOT_FOUND, "Sign-in is off on this server. Use /mcp, with a key.").into_response()
        );
    }
    let challenges =
        visit.oauth().is_some_and(|accounts| accounts.settings.challenges) && app.settings.server_key.is_none();
    if (strict || (may_spend && challenges)) && presented.is_empty() {
        return Err(challenge(visit, strict, false));
    }
    // A dead access token is refused even here, since that is what makes a client refresh it.
    if !may_spend && presented.access_token().is_none() {
        return Ok(None);
    }
    match Credentials::resolve(presented, &app.settings, app.accounts.as_ref(), &visit.site, app.clock.now()).await {
        // Any web page could otherwise spend the operator's key through a visitor's browser.
        Ok(Credentials { payer: Payer::Server(_), .. }) if may_spend && !visit.is_expected => {
            Err(Fault::http(StatusCode::FORBIDDEN, FOREIGN_HOST).into_response())
        }
        Ok(credentials) => Ok(may_spend.then_some(credentials)),
        Err(CredentialError::DeadAccessToken) => Err(challenge(visit, strict, true)),
        // A 401 would send the person back through sign-in for our outage.
        Err(CredentialError::Database(_)) => Err(unavailable("The database is unavailable.")),
    }
}

fn challenge(visit: &Visit, strict: bool, token_is_dead: bool) -> Response {
    let site = &visit.site;
    let (error, cause) = if token_is_dead {
        ("invalid_token", "The access token has expired, was revoked, or is for another server.")
    } else {
        ("invalid_request", "This needs sign-in or a RapidAPI key.")
    };
    let (sign_in, connect) = (site.url(ALWAYS_SIGNED_IN), site.canonical_url("/connect"));
    let description =
        format!("{cause} Sign in from the client with {sign_in}, get a URL at {connect}, or send x-rapidapi-key.");
    let challenge = oauth::challenge(site, if strict { ALWAYS_SIGNED_IN } else { "/mcp" }, token_is_dead);
    let body = Json(json!({ "error": error, "error_description": description }));
    (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, challenge)], body).into_response()
}

pub fn unavailable(cause: &str) -> Response {
    let fault = Fault::http(
        StatusCode::SERVICE_UNAVAILABLE,
        format!("{cause} Nothing was searched or billed; try again shortly."),
    );
    ([(header::RETRY_AFTER, "3")], fault).into_response()
}
