//! Making a connect URL, and ending one URL or one app.

use super::{
    account_page::refuse,
    banner::Banner,
    browser::{Browser, PlainForm},
};
use crate::{accounts::Token, rate_limits::Action, routes::visit::Visit};
use axum::{Form, http::HeaderMap, response::Response};
use serde::Deserialize;

/// A button beside one item of a list.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ItemForm {
    pub csrf: String,
    pub id: String,
}

/// Only on request: a page that showed the URL by default would put it in every screenshot.
pub async fn reveal(visit: Visit, headers: HeaderMap, Form(form): Form<PlainForm>) -> Result<Response, Response> {
    let browser = Browser::new(&visit, &headers)?;
    let signed_in = browser.posted_by(&form.csrf).await?;
    browser.allow(Action::Reveal, &signed_in)?;
    let seed = Token::random_text();
    let token = browser.accounts.connect_token(&seed);
    // The URL works on every product's host, but only a page with flights has said that it can start watches.
    let may_watch = visit.site.product.has_flights();
    let added = browser.accounts.add_connect_url(&signed_in.person, &token, may_watch, visit.app.clock.now()).await;
    if !added.map_err(|error| visit.failure(error))? {
        return Err(refuse(&browser, &signed_in, "Save a key first: a connect URL stands for it.").await);
    }
    Ok(browser.back_to_account(Banner::Revealed { seed }))
}

pub async fn end_url(visit: Visit, headers: HeaderMap, Form(form): Form<ItemForm>) -> Result<Response, Response> {
    let browser = Browser::new(&visit, &headers)?;
    let signed_in = browser.posted_by(&form.csrf).await?;
    let ended = browser.accounts.end_connect_url(&signed_in.person, &form.id).await;
    let ended = ended.map_err(|error| visit.failure(error))?;
    Ok(browser.back_to_account(if ended { Banner::UrlEnded } else { Banner::AlreadyEnded }))
}

pub async fn end_app(visit: Visit, headers: HeaderMap, Form(form): Form<ItemForm>) -> Result<Response, Response> {
    let browser = Browser::new(&visit, &headers)?;
    let signed_in = browser.posted_by(&form.csrf).await?;
    let ended = browser.accounts.end_app(&signed_in.person, &form.id).await.map_err(|error| visit.failure(error))?;
    Ok(browser.back_to_account(if ended { Banner::AppEnded } else { Banner::AlreadyEnded }))
}
