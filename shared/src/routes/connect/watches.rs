//! An account's watches on its page, and the forms that stop them or their mail.

use super::{
    access::ItemForm,
    banner::Banner,
    browser::{Browser, SignedIn},
};
use crate::{
    db::DatabaseError,
    routes::{page::page, visit::Visit},
    settings::Site,
    watches::{Alert, Chart, Checked, Found, News, State, Watch, WatchedFare, Watcher, Watches, price_to_alert_at},
};
use askama::Template;
use axum::{
    Form,
    extract::Query,
    http::{HeaderMap, StatusCode},
    response::Response,
};
use jiff::Timestamp;
use serde::Deserialize;

#[derive(Template)]
#[template(path = "watches.html")]
pub struct WatchesSection<'a> {
    signed_in: &'a SignedIn,
    watches: Vec<Watch>,
    /// `None` until the account has started a watch.
    watcher: Option<Watcher>,
    requests_allowed: usize,
    can_mail: bool,
}

impl<'a> WatchesSection<'a> {
    /// Watches spend whichever host they were started on, so every host shows them. `None` if there is nothing to say.
    pub async fn load(browser: &Browser<'_>, signed_in: &'a SignedIn) -> Result<Option<Self>, DatabaseError> {
        let (visit, settings) = (browser.visit, &browser.visit.app.settings);
        let watcher = Watcher::load(browser.accounts, &signed_in.person.id, visit.app.clock.now()).await?;
        let watches = match watcher {
            Some(_) => watches_of(browser, signed_in).all().await?,
            None if settings.can_watch() && visit.site.product.has_flights() => Vec::new(),
            None => return Ok(None),
        };
        Ok(Some(Self {
            signed_in,
            watches,
            requests_allowed: watcher.as_ref().map_or(0, |watcher| watcher.share(settings).requests),
            watcher,
            can_mail: settings.watching.mail.is_some(),
        }))
    }
}

fn watches_of<'a>(browser: &Browser<'a>, signed_in: &'a SignedIn) -> Watches<'a> {
    Watches { db: &browser.accounts.db, account_id: &signed_in.person.id }
}

fn moment(at: &Timestamp) -> String {
    at.strftime("%-d %b, %H:%M UTC").to_string()
}

fn fare_text(fare: &WatchedFare, currency: &str) -> String {
    let airlines = fare.airlines.as_ref().map(|airlines| format!(", with {airlines}")).unwrap_or_default();
    format!("{} {currency}, {}, {}{airlines}.", fare.price, fare.route, fare.dates())
}

fn check_text(check: &Checked, currency: &str) -> String {
    match &check.found {
        Found::Live(fare) => {
            let doubt = if fare.dates_that_may_be_lower.is_some() { " Other dates may be lower." } else { "" };
            format!("a live fare of {}{doubt}", fare_text(fare, currency))
        }
        Found::Estimate(fare) => format!("an estimate of {}", fare_text(fare, currency)),
        Found::NoFares => "no fare was found.".into(),
        Found::Failed { reason } => format!("it failed, so the price is not known ({reason})."),
    }
}

fn alert_text(alert: &Alert, currency: &str) -> String {
    match &alert.news {
        News::Drop { fare } => format!("Dropped to {}", fare_text(fare, currency)),
        News::Paused { state } => state.explained().into(),
    }
}

pub async fn stop(visit: Visit, headers: HeaderMap, Form(form): Form<ItemForm>) -> Result<Response, Response> {
    let browser = Browser::new(&visit, &headers)?;
    let signed_in = browser.posted_by(&form.csrf).await?;
    let stopped = watches_of(&browser, &signed_in).stop(&form.id).await.map_err(|error| visit.failure(error))?;
    Ok(browser.back_to_account(if stopped { Banner::WatchStopped } else { Banner::AlreadyEnded }))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct MailForm {
    csrf: String,
    mail: String,
}

pub async fn set_mail(visit: Visit, headers: HeaderMap, Form(form): Form<MailForm>) -> Result<Response, Response> {
    let browser = Browser::new(&visit, &headers)?;
    let signed_in = browser.posted_by(&form.csrf).await?;
    let saved = watches_of(&browser, &signed_in).set_wants_mail(form.mail == "on").await;
    saved.map_err(|error| visit.failure(error))?;
    Ok(browser.back_to_account(Banner::MailChoiceSaved))
}

#[derive(Template)]
#[template(path = "unsubscribe.html")]
struct UnsubscribePage<'a> {
    site: &'a Site,
    token: &'a str,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct MailLink {
    token: String,
}

/// Mail scanners open every link, so opening this one changes nothing.
pub async fn confirm_unsubscribe(visit: Visit, Query(link): Query<MailLink>) -> Response {
    page(StatusCode::OK, &UnsubscribePage { site: &visit.site, token: &link.token })
}

/// A mailbox posts this itself, with no cookie, and follows no redirect (RFC 8058).
pub async fn unsubscribe(visit: Visit, headers: HeaderMap, Query(link): Query<MailLink>) -> Result<Response, Response> {
    let browser = Browser::new(&visit, &headers)?;
    let is_known = Watches::unsubscribe(&browser.accounts.db, &link.token).await;
    let account = Some(("Your account", "/connect"));
    if !is_known.map_err(|error| visit.failure(error))? {
        let text = "It is cut short, or its account has been deleted. You can turn mail off on your account page.";
        return Err(visit.notice(StatusCode::NOT_FOUND, "This link is not known", text, account));
    }
    let text = "Your watches go on, and still spend your plan. You can see or stop them on your account page.";
    Ok(visit.notice(StatusCode::OK, "You will get no more mail", text, account))
}
