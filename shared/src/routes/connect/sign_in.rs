//! `/connect/start` and `/connect/callback`: there and back from Google.

use super::browser::{Browser, SIGNED_IN, SignedIn, WAY_BACK, attempt_slot, found};
use crate::{
    accounts::{Attempt, Person, same_secret},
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

pub fn routes() -> Routes {
    vec![("/connect/start", get(start)), (CALLBACK, get(callback))]
}

async fn start(visit: Visit, headers: HeaderMap, uri: Uri) -> Result<Response, Response> {
    let mut browser = Browser::at_main_host(&visit, &headers, &uri)?;
    browser.clear(&WAY_BACK);
    Ok(to_google(browser, "/connect".into()))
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
        visit.notice(StatusCode::BAD_REQUEST, "That sign-in did not finish", text, Some(("Try again", again)))
    };
    let attempt = browser
        .read::<Attempt>(&attempt_slot(&answer.state))
        .filter(|attempt| same_secret(&attempt.state, &answer.state));
    let Some(attempt) = attempt else {
        let way_back = browser.read::<String>(&WAY_BACK).unwrap_or_else(|| "/connect".into());
        let text = "This sign-in has expired or been used, or was begun in another browser.";
        return Err(failed(text, &way_back));
    };
    let code = answer.code.ok_or_else(|| failed("The sign-in was cancelled at Google.", &attempt.next))?;
    let (google, redirect_uri) = (&browser.accounts.settings.google, visit.site.canonical_url(CALLBACK));
    let person = attempt.finish(google, &redirect_uri, &code, visit.app.clock.now()).await;
    let person = person.map_err(|error| failed(&error.to_string(), &attempt.next))?;
    let signed_in = start_session(&browser, person).await?;
    browser.write(&SIGNED_IN, &signed_in);
    browser.clear(&attempt_slot(&answer.state));
    Ok(browser.respond(found(&attempt.next)))
}

/// The same person keeps their session, so that signing in from a second tab does not spoil the first tab's form.
async fn start_session(browser: &Browser<'_>, person: Person) -> Result<SignedIn, Response> {
    let (visit, accounts) = (browser.visit, browser.accounts);
    let signed_in = match browser.signed_in().await? {
        Some(earlier) if earlier.person.id == person.id => SignedIn { person, csrf: earlier.csrf },
        Some(earlier) => {
            accounts.end_session(&earlier.session()).await.map_err(|error| visit.failure(error))?;
            SignedIn::new(person)
        }
        None => SignedIn::new(person),
    };
    let started = accounts.start_session(&signed_in.session(), &signed_in.person, visit.app.clock.now()).await;
    started.map_err(|error| visit.failure(error))?;
    Ok(signed_in)
}
