//! HTML responses. Templates escape every value, and no page but `/try` runs a script.

use super::visit::Visit;
use crate::{oauth::OAuthError, settings::Site};
use askama::Template;
use axum::{
    http::{StatusCode, header},
    response::{Html, IntoResponse, Response},
};

/// There is no `form-action`: Chromium applies it to redirects, and so would block Approve.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src 'self'; base-uri 'none'; frame-ancestors 'none'";

pub fn page(status: StatusCode, template: &impl Template) -> Response {
    page_with_policy(status, template, POLICY)
}

pub fn page_with_policy(status: StatusCode, template: &impl Template, policy: &str) -> Response {
    let Ok(html) = template.render() else { return StatusCode::INTERNAL_SERVER_ERROR.into_response() };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::X_FRAME_OPTIONS, "DENY"),
        // Under `no-referrer` a form is posted with `Origin: null`, which our check would refuse.
        (header::REFERRER_POLICY, "same-origin"),
    ];
    (status, headers, Html(html)).into_response()
}

#[derive(Template)]
#[template(path = "notice.html")]
pub struct Notice<'a> {
    pub site: &'a Site,
    pub title: &'a str,
    pub text: &'a str,
    /// A label and a URL.
    pub link: Option<(&'a str, &'a str)>,
}

impl Visit {
    pub fn notice(&self, status: StatusCode, title: &str, text: &str, link: Option<(&str, &str)>) -> Response {
        page(status, &Notice { site: &self.site, title, text, link })
    }

    pub fn failure(&self, error: impl Into<OAuthError>) -> Response {
        let error = error.into();
        let (status, retry_after) = super::oauth::status_of(error);
        let status = if status == StatusCode::UNAUTHORIZED { StatusCode::BAD_REQUEST } else { status };
        (retry_after, self.notice(status, "That did not work", &error.to_string(), None)).into_response()
    }
}

pub async fn not_found(visit: Visit) -> Response {
    let link = ("Go to the home page", "/");
    visit.notice(StatusCode::NOT_FOUND, "There is no such page", "Check the address for a slip.", Some(link))
}

/// For a form's address that was opened as a page, from the address bar or the history.
pub async fn wrong_method(visit: Visit) -> Response {
    let text = "This address only takes a form from your account page. Nothing was changed.";
    let link = ("Back to your account", "/connect");
    visit.notice(StatusCode::METHOD_NOT_ALLOWED, "There is nothing to see here", text, Some(link))
}
