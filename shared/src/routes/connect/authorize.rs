//! `/connect/authorize`: the consent page. Every client is asked about every time, whoever is signed in.

use super::{
    browser::{Browser, SIGNED_IN, SignedIn, found},
    sign_in::to_google,
};
use crate::{
    db::Database,
    oauth::{self, Authorization, AuthorizeQuery, Callback, Client, OAuthError},
    rate_limits::Action,
    routes::{Routes, page::page, visit::Visit},
    settings::Site,
};
use askama::Template;
use axum::{
    Form,
    http::{HeaderMap, StatusCode, Uri},
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use serde::Deserialize;

const PATH: &str = "/connect/authorize";
/// It waits in a cookie while the person is at Google, and a cookie holds 4 KB.
const LONGEST_QUERY: usize = 2500;

pub fn routes() -> Routes {
    vec![(PATH, get(ask).post(decide))]
}

#[derive(Template)]
#[template(path = "consent.html")]
struct Consent<'a> {
    site: &'a Site,
    signed_in: &'a SignedIn,
    client: &'a Client,
    /// The host that vouches for the client's name, if any does.
    publisher: Option<String>,
    callback: &'a Callback,
    request: &'a str,
    free_searches: Option<usize>,
}

#[derive(Deserialize)]
struct Decision {
    #[serde(default)]
    csrf: String,
    /// The authorization request's query, which is checked afresh.
    #[serde(default)]
    request: String,
    #[serde(default)]
    decision: String,
}

async fn ask(visit: Visit, headers: HeaderMap, uri: Uri) -> Result<Response, Response> {
    let browser = Browser::at_main_host(&visit, &headers, &uri)?;
    let request = uri.query().unwrap_or_default();
    let signed_in = browser.read::<SignedIn>(&SIGNED_IN);
    let (client, callback, _) = check(&visit, request, signed_in.is_some()).await?;
    let Some(signed_in) = signed_in else { return Ok(to_google(browser, format!("{PATH}?{request}"))) };
    client
        .note_consent_shown(&browser.accounts.db, visit.app.clock.now())
        .await
        .map_err(|error| visit.failure(error))?;
    let consent = Consent {
        site: &visit.site,
        signed_in: &signed_in,
        publisher: url::Url::parse(&client.id).ok().and_then(|url| url.host_str().map(String::from)),
        client: &client,
        callback: &callback,
        request,
        free_searches: visit.free_searches(),
    };
    Ok(page(StatusCode::OK, &consent))
}

async fn decide(visit: Visit, headers: HeaderMap, Form(form): Form<Decision>) -> Result<Response, Response> {
    let browser = Browser::new(&visit, &headers)?;
    let signed_in = browser.posted_by(&form.csrf)?;
    let (client, callback, authorization) = check(&visit, &form.request, true).await?;
    if form.decision == "approve" {
        let url =
            authorization.approve(browser.accounts, &signed_in.person, &client, &callback, visit.app.clock.now()).await;
        return Ok(Redirect::to(url.map_err(|error| visit.failure(error))?.as_str()).into_response());
    }
    let url = callback.with_error(OAuthError::AccessDenied);
    // A program on this computer may have stopped listening, and the browser would show a dead page.
    Ok(match callback.is_loopback() {
        true => visit.notice(
            StatusCode::OK,
            "Access was denied",
            "Nothing was shared. You can close this tab.",
            Some(("Tell the app", url.as_str())),
        ),
        false => Redirect::to(url.as_str()).into_response(),
    })
}

async fn check(
    visit: &Visit,
    request: &str,
    is_signed_in: bool,
) -> Result<(Client, Callback, Authorization), Response> {
    let accounts = visit.oauth().ok_or_else(|| StatusCode::NOT_FOUND.into_response())?;
    let query = parse(request).map_err(|error| visit.failure(error))?;
    let client = find_client(visit, &accounts.db, &query.client_id).await.map_err(|error| visit.failure(error))?;
    let callback = query.callback(&client, &visit.site).map_err(|error| visit.failure(error))?;
    let authorization = query.authorization(&visit.site, &visit.app.settings.sites).map_err(|error| {
        let url = callback.with_error(error);
        // Anyone can register a redirect URI, so a stranger's link must not bounce through us (RFC 9700 4.11.2).
        match is_signed_in || callback.is_loopback() {
            true => found(url.as_str()),
            false => {
                let label = format!("Go back to {}", callback.destination());
                visit.notice(
                    StatusCode::BAD_REQUEST,
                    "That did not work",
                    &error.to_string(),
                    Some((&label, url.as_str())),
                )
            }
        }
    })?;
    Ok((client, callback, authorization))
}

fn parse(request: &str) -> Result<AuthorizeQuery, OAuthError> {
    let malformed =
        OAuthError::InvalidRequest("The request needs a client_id, each parameter once, and at most 2,500 characters.");
    if request.len() > LONGEST_QUERY {
        return Err(malformed);
    }
    serde_urlencoded::from_str(request).map_err(|_| malformed)
}

async fn find_client(visit: &Visit, db: &Database, id: &str) -> Result<Client, OAuthError> {
    let stored = Client::find(db, id).await?;
    if oauth::is_document_id(id) {
        let may_fetch = || visit.allow(Action::FetchDocument);
        return oauth::client_from_document(&*visit.app.web, id, stored, may_fetch, visit.app.clock.now()).await;
    }
    stored
        .ok_or(OAuthError::InvalidClient("This client is not registered. Remove the server from it, and add it again."))
}
