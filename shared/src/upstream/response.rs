//! An upstream response, read into memory, and the quota that its headers report.

use axum::http::{HeaderMap, StatusCode};
use bytes::Bytes;

pub struct Response {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Bytes,
}

impl Response {
    pub(super) fn header(&self, name: &str) -> Option<&str> {
        header_text(&self.headers, name)
    }
}

fn header_text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    Some(headers.get(name)?.to_str().ok()?.trim())
}

/// The plan's standing, as the gateway reports it. `remaining` is negative in paid overage.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quota {
    pub limit: Option<i64>,
    pub remaining: Option<i64>,
    pub seconds_until_reset: Option<i64>,
}

impl Quota {
    pub fn from_headers(headers: &HeaderMap) -> Self {
        let number = |name| header_text(headers, name)?.parse::<i32>().ok().map(i64::from);
        Self {
            limit: number("x-ratelimit-requests-limit"),
            remaining: number("x-ratelimit-requests-remaining"),
            seconds_until_reset: number("x-ratelimit-requests-reset"),
        }
    }
}
