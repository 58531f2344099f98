//! `/connect`: save a key, reveal a connect URL, disconnect.

use super::browser::{Browser, SIGNED_IN, SignedIn};
use crate::{
    accounts::{StoredKey, Token, Verdict, check_key},
    rate_limits::Action,
    routes::{Routes, page::page, visit::Visit},
    settings::Site,
    text::unquoted,
    upstream::ApiKey,
};
use askama::Template;
use axum::{
    Form,
    http::{HeaderMap, StatusCode, Uri},
    response::{IntoResponse, Redirect, Response},
    routing::{get, post},
};
use serde::Deserialize;

/// What a redirect after a form may have the page say. Only the word travels in the URL.
const OUTCOMES: [(&str, &str); 3] = [
    ("saved", "Your key is saved."),
    ("unchecked", "Your key is saved, but RapidAPI could not confirm it just now."),
    ("disconnected", "Disconnected. Your key is deleted, and every client and connect URL is signed out."),
];

pub fn routes() -> Routes {
    vec![
        ("/connect", get(show)),
        ("/connect/save", post(save)),
        ("/connect/reveal", post(reveal)),
        ("/connect/disconnect", post(disconnect)),
        ("/connect/signout", post(sign_out)),
    ]
}

#[derive(Template)]
#[template(path = "sign_in.html")]
struct SignInPage<'a> {
    site: &'a Site,
    free_searches: Option<usize>,
}

#[derive(Template)]
#[template(path = "account.html")]
struct AccountPage<'a> {
    site: &'a Site,
    signed_in: &'a SignedIn,
    key_ending: Option<String>,
    key_is_unreadable: bool,
    clients: i64,
    checks_keys: bool,
    free_searches: Option<usize>,
    extra: Extra<'a>,
}

#[derive(Default)]
struct Extra<'a> {
    done: Option<&'a str>,
    problem: Option<&'a str>,
    connect_url: Option<String>,
}

#[derive(Deserialize)]
struct Posted {
    #[serde(default)]
    csrf: String,
    #[serde(default)]
    rapidapi_key: String,
}

async fn show(visit: Visit, headers: HeaderMap, uri: Uri) -> Result<Response, Response> {
    let browser = Browser::at_main_host(&visit, &headers, &uri)?;
    let Some(signed_in) = browser.read(&SIGNED_IN) else {
        return Ok(page(StatusCode::OK, &SignInPage { site: &visit.site, free_searches: visit.free_searches() }));
    };
    let done =
        OUTCOMES.iter().find(|(word, _)| uri.query().is_some_and(|query| query.strip_prefix("done=") == Some(word)));
    account(&browser, &signed_in, Extra { done: done.map(|(_, text)| *text), ..Extra::default() }).await
}

async fn save(visit: Visit, headers: HeaderMap, Form(form): Form<Posted>) -> Result<Response, Response> {
    let browser = Browser::new(&visit, &headers)?;
    let signed_in = browser.posted_by(&form.csrf)?;
    visit.allow(Action::SaveKey).map_err(|error| visit.failure(error))?;
    // People paste the whole header from RapidAPI's sample code.
    let pasted = unquoted(form.rapidapi_key.rsplit(':').next().unwrap_or_default().trim().trim_end_matches(','));
    let key = ApiKey::new(pasted);
    let plausible = !key.looks_cut_short()
        && pasted.len() <= 200
        && pasted.bytes().all(|byte| byte.is_ascii_graphic())
        && !Token::is_one_of_ours(pasted);
    let verdict = match (plausible, browser.accounts.settings.checks_keys) {
        (false, _) => None,
        (true, false) => Some(Verdict::Works),
        (true, true) => Some(check_key(&visit.app.fanout, &key, &visit.site.product.listings()).await),
    };
    let problem = match verdict {
        None => "That is not a RapidAPI key. A key is about 50 letters and digits, with no spaces.",
        Some(Verdict::WrongKey) => "RapidAPI does not recognise that key. Copy it again; nothing was saved.",
        Some(Verdict::NotSubscribed) => {
            "That key has no subscription for this server yet. Subscribe, then paste it again."
        }
        Some(verdict) => {
            let saved = browser.accounts.replace_key(&signed_in.person, &key, visit.app.clock.now()).await;
            saved.map_err(|error| visit.failure(error))?;
            return Ok(back_with(if verdict == Verdict::Works { "saved" } else { "unchecked" }));
        }
    };
    account(&browser, &signed_in, Extra { problem: Some(problem), ..Extra::default() }).await
}

/// Only on request: a page that showed the URL by default would put it in every screenshot.
async fn reveal(visit: Visit, headers: HeaderMap, Form(form): Form<Posted>) -> Result<Response, Response> {
    let browser = Browser::new(&visit, &headers)?;
    let signed_in = browser.posted_by(&form.csrf)?;
    visit.allow(Action::Reveal).map_err(|error| visit.failure(error))?;
    let token = browser
        .accounts
        .issue_connect_token(&signed_in.person, visit.app.clock.now())
        .await
        .map_err(|error| visit.failure(error))?;
    let connect_url = token.map(|token| visit.site.url(&format!("/mcp?fp_token={}", token.expose())));
    let problem = connect_url.is_none().then_some("Save a key first: a connect URL stands for it.");
    account(&browser, &signed_in, Extra { connect_url, problem, done: None }).await
}

async fn disconnect(visit: Visit, headers: HeaderMap, Form(form): Form<Posted>) -> Result<Response, Response> {
    let browser = Browser::new(&visit, &headers)?;
    browser.accounts.disconnect(&browser.posted_by(&form.csrf)?.person).await.map_err(|error| visit.failure(error))?;
    Ok(back_with("disconnected"))
}

async fn sign_out(visit: Visit, headers: HeaderMap, Form(form): Form<Posted>) -> Result<Response, Response> {
    let mut browser = Browser::new(&visit, &headers)?;
    browser.posted_by(&form.csrf)?;
    browser.clear(&SIGNED_IN);
    Ok(browser.respond(Redirect::to("/connect")))
}

fn back_with(outcome: &str) -> Response {
    Redirect::to(&format!("/connect?done={outcome}")).into_response()
}

async fn account(browser: &Browser<'_>, signed_in: &SignedIn, extra: Extra<'_>) -> Result<Response, Response> {
    let visit = browser.visit;
    let (key, clients) = browser
        .accounts
        .overview(&signed_in.person, visit.app.clock.now())
        .await
        .map_err(|error| visit.failure(error))?;
    visit.sweep_when_due();
    let status = if extra.problem.is_some() { StatusCode::BAD_REQUEST } else { StatusCode::OK };
    let account = AccountPage {
        site: &visit.site,
        signed_in,
        key_is_unreadable: matches!(key, StoredKey::Unreadable),
        key_ending: if let StoredKey::Key(key) = key { Some(key.last_four().into()) } else { None },
        clients,
        checks_keys: browser.accounts.settings.checks_keys,
        free_searches: visit.free_searches(),
        extra,
    };
    Ok(page(status, &account))
}
