//! `/connect/start` and `/connect/callback`: there and back from Google.

use super::browser::{Browser, SIGNED_IN, SignedIn, attempt_slot, found};
use crate::{
    accounts::{Attempt, same_secret},
    routes::{Routes, visit::Visit},
};
use axum::{
    extract::Query,
    http::{HeaderMap, StatusCode, Uri},
    response::Response,
    routing::get,
};
use serde::Deserialize;

const CALLBACK: &str = "/connect/callback";

pub fn start_routes() -> Routes {
    vec![("/connect/start", get(start))]
}

pub fn callback_routes() -> Routes {
    vec![(CALLBACK, get(callback))]
}

async fn start(visit: Visit, headers: HeaderMap, uri: Uri) -> Result<Response, Response> {
    Ok(to_google(Browser::at_main_host(&visit, &headers, &uri)?, "/connect".into()))
}

/// `next` is a local path of our own making, never a caller's.
pub(super) fn to_google(mut browser: Browser, next: String) -> Response {
    let attempt = Attempt::new(next);
    let url = attempt.url(&browser.accounts.settings.google, &browser.visit.site.canonical_url(CALLBACK));
    browser.write(&attempt_slot(&attempt.state), &attempt);
    browser.respond(found(url.as_str()))
}

#[derive(Deserialize)]
struct FromGoogle {
    #[serde(default)]
    state: String,
    code: Option<String>,
}

async fn callback(visit: Visit, headers: HeaderMap, Query(answer): Query<FromGoogle>) -> Result<Response, Response> {
    let mut browser = Browser::new(&visit, &headers)?;
    let failed = |text: &str, again: &str| {
        visit.notice(StatusCode::BAD_REQUEST, "You are not signed in", text, Some(("Try again", again)))
    };
    let attempt = browser
        .read::<Attempt>(&attempt_slot(&answer.state))
        .filter(|attempt| same_secret(&attempt.state, &answer.state));
    let attempt =
        attempt.ok_or_else(|| failed("This sign-in has expired, or was begun in another browser.", "/connect"))?;
    let code = answer.code.ok_or_else(|| failed("The sign-in was cancelled at Google.", &attempt.next))?;
    let (google, redirect_uri) = (&browser.accounts.settings.google, visit.site.canonical_url(CALLBACK));
    let person = attempt.finish(google, &redirect_uri, &code, visit.app.clock.now()).await;
    browser.write(&SIGNED_IN, &SignedIn::new(person.map_err(|error| failed(&error.to_string(), &attempt.next))?));
    browser.clear(&attempt_slot(&answer.state));
    Ok(browser.respond(found(&attempt.next)))
}
