//! Saving and removing the stored key.

use super::{
    account_page::refuse,
    banner::Banner,
    browser::{Browser, PlainForm},
};
use crate::{
    accounts::{Subscription, Verdict, check_key, key_in_paste},
    rate_limits::Action,
    routes::visit::Visit,
};
use axum::{Form, http::HeaderMap, response::Response};
use serde::Deserialize;

const NOT_A_KEY: &str = "That is not a RapidAPI key. A key is about 50 letters and digits, with no spaces.";
const WRONG_KEY: &str = "RapidAPI does not recognise that key. Copy it again; nothing was saved.";
const NOT_SUBSCRIBED: &str = "That key has no subscription for this server yet. Subscribe, then paste it again.";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct KeyForm {
    csrf: String,
    rapidapi_key: String,
}

pub async fn save(visit: Visit, headers: HeaderMap, Form(form): Form<KeyForm>) -> Result<Response, Response> {
    let browser = Browser::new(&visit, &headers)?;
    let signed_in = browser.posted_by(&form.csrf).await?;
    let Some(key) = key_in_paste(&form.rapidapi_key) else { return Err(refuse(&browser, &signed_in, NOT_A_KEY).await) };
    browser.allow(Action::SaveKey, &signed_in)?;

    let mut findings = Vec::new();
    if browser.accounts.settings.checks_keys {
        findings = match check_key(&visit.app.fanout, &key, &visit.site.product.listings()).await {
            Verdict::WrongKey => return Err(refuse(&browser, &signed_in, WRONG_KEY).await),
            Verdict::NotSubscribed => return Err(refuse(&browser, &signed_in, NOT_SUBSCRIBED).await),
            Verdict::Keep(findings) => findings,
        };
    }
    let (accounts, person, now) = (browser.accounts, &signed_in.person, visit.app.clock.now());
    accounts.replace_key(person, &key, now).await.map_err(|error| visit.failure(error))?;
    accounts.note_findings(person, &findings, now).await.map_err(|error| visit.failure(error))?;

    let all_is_well = findings.iter().all(|finding| finding.subscription == Subscription::Active);
    Ok(browser.back_to_account(if all_is_well { Banner::KeySaved } else { Banner::KeySavedWithDoubt }))
}

pub async fn remove(visit: Visit, headers: HeaderMap, Form(form): Form<PlainForm>) -> Result<Response, Response> {
    let browser = Browser::new(&visit, &headers)?;
    let signed_in = browser.posted_by(&form.csrf).await?;
    browser.accounts.remove_key(&signed_in.person).await.map_err(|error| visit.failure(error))?;
    Ok(browser.back_to_account(Banner::KeyRemoved))
}
