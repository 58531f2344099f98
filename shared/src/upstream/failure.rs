//! Why a request brought no answer, which decides whether it is billed, retried or ends the call.

use super::{Quota, Response, WireError};
use crate::text::excerpt;
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::Value;
use std::time::Duration;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Failure {
    /// The gateway turned it away, at no cost.
    #[error("refused by RapidAPI")]
    Denied(Denial),
    /// The backend found fault with the request, and billed it.
    #[error("the upstream refused the request: {detail}")]
    Rejected { field: Option<String>, detail: String },
    #[error("{reason}")]
    Failed {
        reason: String,
        /// Whether the same request may do better.
        retry: bool,
        /// What the upstream says would help.
        hint: Option<String>,
    },
    /// Nothing was sent.
    #[error("the upstream could not be reached")]
    Unreachable,
}

/// Why RapidAPI's gateway did not forward a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denial {
    WrongKey,
    NotSubscribed,
    QuotaSpent,
    RateLimited { retry_after: Duration },
}

impl Failure {
    pub fn retryable(reason: &str) -> Self {
        Self::Failed { reason: excerpt(reason, 80), retry: true, hint: None }
    }

    pub fn lasting(reason: &str) -> Self {
        Self::Failed { reason: reason.into(), retry: false, hint: None }
    }

    pub(super) fn unreadable() -> Self {
        Self::retryable("unreadable answer")
    }

    /// The same request would fail again.
    pub fn is_lasting(&self) -> bool {
        matches!(self, Self::Rejected { .. } | Self::Failed { retry: false, .. })
    }

    pub fn hint(&self) -> Option<&str> {
        match self {
            Self::Failed { hint, .. } => hint.as_deref(),
            _ => None,
        }
    }

    fn from_status(response: &Response) -> Self {
        let body: Value = serde_json::from_slice(&response.body).unwrap_or_default();
        let text = |pointers: &[&str]| pointers.iter().find_map(|pointer| body.pointer(pointer)?.as_str());
        let message = text(&["/detail", "/message", "/messages", "/error/message", "/error"]);
        let status = response.status.as_u16();
        match status {
            401 => Self::Denied(Denial::WrongKey),
            403 => Self::Denied(Denial::NotSubscribed),
            429 => Self::Denied(too_many(response, message.unwrap_or_default())),
            400..=499 if status != 408 => Self::Rejected {
                field: text(&["/field"]).map(str::to_owned),
                detail: message.map_or_else(|| format!("HTTP {status}"), |message| excerpt(message, 300)),
            },
            _ => Self::Failed {
                reason: match text(&["/search_reason", "/error/reason"]) {
                    Some(reason) => format!("HTTP {status}, {}", excerpt(reason, 60)),
                    None => format!("HTTP {status}"),
                },
                retry: matches!(status, 408 | 500 | 502..=504) && body["retry"] != false,
                hint: text(&["/hint"]).map(|hint| excerpt(hint, 200)),
            },
        }
    }
}

impl Response {
    /// The body of a 200. Any other status becomes its failure.
    pub(super) fn success(&self) -> Result<&str, Failure> {
        if self.status != StatusCode::OK {
            return Err(Failure::from_status(self));
        }
        str::from_utf8(&self.body).map_err(|_| Failure::unreadable())
    }

    /// The body of a 200, parsed.
    pub(super) fn json<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Failure> {
        serde_json::from_str(self.success()?).map_err(|_| Failure::unreadable())
    }
}

/// A 429 is either a spent plan or a full minute. Paid plans only ever meet the second.
fn too_many(response: &Response, message: &str) -> Denial {
    let message = message.to_lowercase();
    let nothing_left = Quota::from_headers(&response.headers).remaining == Some(0);
    if message.contains("quota") || (nothing_left && !message.contains("rate limit")) {
        return Denial::QuotaSpent;
    }
    let stated = ["retry-after", "x-ratelimit-reset"].iter().find_map(|name| response.header(name)?.parse().ok());
    let seconds = match stated {
        Some(seconds @ ..=3600) => seconds,
        _ if message.contains("per second") => 1,
        _ => 60,
    };
    Denial::RateLimited { retry_after: Duration::from_secs(seconds) }
}

impl From<WireError> for Failure {
    /// The cause names our own network, so it goes to the operator's log and not to the caller.
    fn from(error: WireError) -> Self {
        tracing::warn!(?error, "an upstream request failed");
        match error {
            WireError::NoClient | WireError::Unreachable(_) => Self::Unreachable,
            WireError::Broken(_) => Self::retryable("connection lost"),
        }
    }
}
