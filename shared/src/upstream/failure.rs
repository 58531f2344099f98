//! Why a request brought no answer, which decides whether it is billed, retried or ends the call.

use super::{Quota, Reply, WireError};
use crate::text::excerpt;
use serde_json::Value;
use std::time::Duration;

#[derive(Clone, Debug)]
pub enum Failure {
    /// The gateway turned it away, at no cost.
    Refused(Refusal),
    /// The backend found fault with the request, and billed it.
    Rejected {
        field: Option<String>,
        detail: String,
    },
    Failed {
        reason: String,
        retry: bool,
    },
    /// Nothing was sent.
    Unreachable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    WrongKey,
    NotSubscribed,
    QuotaSpent,
    RateLimited { retry_after: Duration },
}

impl Failure {
    pub(super) fn retryable(reason: &str) -> Self {
        Self::Failed { reason: excerpt(reason, 80), retry: true }
    }

    pub(super) fn unreadable() -> Self {
        Self::retryable("unreadable answer")
    }

    pub(super) fn from_status(reply: &Reply) -> Self {
        let body: Value = serde_json::from_slice(&reply.body).unwrap_or_default();
        let text = |pointers: &[&str]| pointers.iter().find_map(|pointer| body.pointer(pointer)?.as_str());
        let message = text(&["/detail", "/message", "/messages", "/error/message", "/error"]);
        let status = reply.status.as_u16();
        match status {
            401 => Self::Refused(Refusal::WrongKey),
            403 => Self::Refused(Refusal::NotSubscribed),
            429 => Self::Refused(too_many(reply, message.unwrap_or_default())),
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
            },
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Refused(_) => "refused by RapidAPI".into(),
            Self::Rejected { detail, .. } => format!("the upstream refused the request: {detail}"),
            Self::Failed { reason, .. } => reason.clone(),
            Self::Unreachable => "the upstream could not be reached".into(),
        }
    }
}

/// A 429 is either a spent plan or a full minute. Paid plans only ever meet the second.
fn too_many(reply: &Reply, message: &str) -> Refusal {
    let message = message.to_lowercase();
    let nothing_left = Quota::from_headers(&reply.headers).remaining == Some(0);
    if message.contains("quota") || (nothing_left && !message.contains("rate limit")) {
        return Refusal::QuotaSpent;
    }
    let stated = ["retry-after", "x-ratelimit-reset"].iter().find_map(|name| reply.header(name)?.parse().ok());
    let seconds =
        stated.filter(|seconds| *seconds <= 3600).unwrap_or(if message.contains("per second") { 1 } else { 60 });
    Refusal::RateLimited { retry_after: Duration::from_secs(seconds) }
}

impl From<WireError> for Failure {
    fn from(error: WireError) -> Self {
        match error {
            WireError::Unreachable => Self::Unreachable,
            WireError::Broken => Self::retryable("connection lost"),
        }
    }
}
