//! `/connect/authorize`: the consent page. Every client is asked about every time, whoever is signed in.

use super::{
    browser::{Browser, SignedIn, WAY_BACK, found},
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
    response::{Redirect, Response},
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
    /// From an earlier approval, which Deny does not end.
    has_access: bool,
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

/// An authorization request that is fit to be put to the person.
struct Checked {
    client: Client,
    callback: Callback,
    authorization: Authorization,
}

async fn ask(visit: Visit, headers: HeaderMap, uri: Uri) -> Result<Response, Response> {
    let browser = Browser::at_main_host(&visit, &headers, &uri)?;
    let request = uri.query().unwrap_or_default();
    let signed_in = browser.signed_in().await?;
    let Checked { client, callback, .. } = check(&visit, request, signed_in.is_some()).await?;
    let Some(signed_in) = signed_in else { return Ok(sign_in_for(browser, request)) };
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
        has_access: has_access(&browser, &signed_in, &client).await?,
    };
    Ok(page(StatusCode::OK, &consent))
}

async fn decide(visit: Visit, headers: HeaderMap, Form(form): Form<Decision>) -> Result<Response, Response> {
    let mut browser = Browser::new(&visit, &headers)?;
    let signed_in = browser.posted_from(&format!("{PATH}?{}", form.request), &form.csrf).await?;
    let Checked { client, callback, authorization } = check(&visit, &form.request, true).await?;
    let (accounts, session) = (browser.accounts, signed_in.session());
    if form.decision == "switch" {
        return Ok(sign_in_for(browser, &form.request));
    }
    browser.clear(&WAY_BACK);
    if form.decision == "approve" {
        accounts.note_approval(&session, &form.request).await.map_err(|error| visit.failure(error))?;
        let (may_watch, now) = (visit.site.product.has_flights(), visit.app.clock.now());
        let url = authorization.approve(accounts, &signed_in.person, &client, &callback, may_watch, now).await;
        let url = url.map_err(|error| visit.failure(error))?;
        return Ok(browser.respond(Redirect::to(url.as_str())));
    }
    // After Approve and Back the app has had its answer, and `access_denied` would tell the person something false.
    let was_approved = accounts.has_approved(&session, &form.request).await.map_err(|error| visit.failure(error))?;
    if was_approved && has_access(&browser, &signed_in, &client).await? {
        let text =
            "You approved this request earlier, so the app still has access. You can end that on your account page.";
        return Ok(visit.notice(StatusCode::OK, "Already approved", text, Some(("End its access", "/connect"))));
    }
    Ok(browser.respond(Redirect::to(callback.with_error(OAuthError::AccessDenied).as_str())))
}

/// To Google, and then back to this request's consent page.
fn sign_in_for(mut browser: Browser, request: &str) -> Response {
    let consent_page = format!("{PATH}?{request}");
    browser.write(&WAY_BACK, &consent_page);
    to_google(browser, consent_page)
}

async fn has_access(browser: &Browser<'_>, signed_in: &SignedIn, client: &Client) -> Result<bool, Response> {
    let apps = browser.accounts.approved_apps(&signed_in.person, browser.visit.app.clock.now()).await;
    let apps = apps.map_err(|error| browser.visit.failure(error))?;
    Ok(apps.iter().any(|app| app.client_id == client.id))
}

async fn check(visit: &Visit, request: &str, is_signed_in: bool) -> Result<Checked, Response> {
    let Some(accounts) = visit.oauth() else {
        let text = "Apps cannot sign in to this server.";
        return Err(visit.notice(StatusCode::NOT_FOUND, "Sign-in is off", text, Some(("How to connect", "/"))));
    };
    let query = parse(request).map_err(|error| visit.failure(error))?;
    let client = find_client(visit, &accounts.db, &query.client_id).await.map_err(|error| visit.failure(error))?;
    let callback = query.callback(&client, &visit.site).map_err(|error| visit.failure(error))?;
    match query.authorization(&visit.site, &visit.app.settings.sites) {
        Ok(authorization) => Ok(Checked { client, callback, authorization }),
        Err(error) => Err(send_back(visit, &callback, error, is_signed_in)),
    }
}

/// Anyone can register a redirect URI, so a stranger's link must not bounce through us (RFC 9700 4.11.2).
fn send_back(visit: &Visit, callback: &Callback, error: OAuthError, is_signed_in: bool) -> Response {
    let url = callback.with_error(error);
    if is_signed_in || callback.is_loopback() {
        return found(url.as_str());
    }
    let label = format!("Go back to {}", callback.destination());
    visit.notice(StatusCode::BAD_REQUEST, "That did not work", &error.to_string(), Some((&label, url.as_str())))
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
