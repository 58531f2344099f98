//! Signing out of one browser, and Disconnect.

use super::{
    banner::Banner,
    browser::{Browser, PlainForm, SIGNED_IN, SignedIn},
};
use crate::{
    routes::{page::page, visit::Visit},
    settings::Site,
};
use askama::Template;
use axum::{
    Form,
    http::{HeaderMap, StatusCode, Uri},
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

#[derive(Template)]
#[template(path = "disconnect.html")]
struct ConfirmPage<'a> {
    site: &'a Site,
    signed_in: &'a SignedIn,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct DisconnectForm {
    csrf: String,
    confirmed: String,
}

pub async fn confirm_disconnect(visit: Visit, headers: HeaderMap, uri: Uri) -> Result<Response, Response> {
    let browser = Browser::at_main_host(&visit, &headers, &uri)?;
    match browser.signed_in().await? {
        Some(signed_in) => Ok(page(StatusCode::OK, &ConfirmPage { site: &visit.site, signed_in: &signed_in })),
        None => Ok(Redirect::to("/connect").into_response()),
    }
}

pub async fn disconnect(
    visit: Visit,
    headers: HeaderMap,
    Form(form): Form<DisconnectForm>,
) -> Result<Response, Response> {
    let mut browser = Browser::new(&visit, &headers)?;
    let signed_in = browser.posted_by(&form.csrf).await?;
    if form.confirmed != "yes" {
        return Ok(Redirect::to("/connect/disconnect").into_response());
    }
    browser.accounts.disconnect(&signed_in.person).await.map_err(|error| visit.failure(error))?;
    browser.clear(&SIGNED_IN);
    Ok(browser.back_to_account(Banner::Disconnected))
}

pub async fn sign_out(visit: Visit, headers: HeaderMap, Form(form): Form<PlainForm>) -> Result<Response, Response> {
    let mut browser = Browser::new(&visit, &headers)?;
    let signed_in = browser.posted_by(&form.csrf).await?;
    browser.accounts.end_session(&signed_in.session()).await.map_err(|error| visit.failure(error))?;
    browser.clear(&SIGNED_IN);
    Ok(browser.back_to_account(Banner::SignedOut))
}
