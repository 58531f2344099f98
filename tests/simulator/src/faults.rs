//! What each fault looks like on the wire.

use crate::answer::{Answer, Delivery};
use crate::backend::{self, Invalid, Luck};
use crate::{Endpoint, Fault};
use serde_json::json;

impl Fault {
    /// How the backend's search goes under this fault.
    pub(crate) fn luck(&self) -> Luck {
        match self {
            Self::Degraded => Luck::Degraded,
            Self::Partial => Luck::Partial,
            Self::Empty => Luck::Empty,
            _ => Luck::Good,
        }
    }

    /// The gateway's answer, for the faults that never reach the backend.
    pub(crate) fn refusal(&self) -> Option<Answer> {
        let (status, message) = match self {
            Self::InvalidKey => (401, "Invalid API key. Go to https://docs.rapidapi.com/docs/keys for more info."),
            Self::NotSubscribed => (403, "You are not subscribed to this API."),
            Self::RateLimited => {
                (429, "You have exceeded the rate limit per minute for your plan, PRO, by the API provider")
            }
            Self::QuotaSpent => (
                429,
                "You have exceeded the MONTHLY quota for Requests on your current plan, BASIC. \
                 Upgrade your plan at https://rapidapi.com/",
            ),
            _ => return None,
        };
        Some(gateway_error(status, message))
    }

    /// What becomes of the backend's answer.
    pub(crate) fn spoil(self, endpoint: Endpoint, usual: Answer) -> Answer {
        match self {
            Self::Hang => usual.delivered(Delivery::Never),
            Self::Reset => usual.delivered(Delivery::Reset),
            Self::Oversized(size) => usual.delivered(Delivery::Padded(size)),
            Self::Drip(pause) => usual.delivered(Delivery::Dripped(pause)),
            Self::Unavailable { retry } => backend::unavailable(retry),
            Self::UnavailableOldShape => {
                Answer::json(503, &json!({"error": {"type": "search_incomplete", "reason": "blocked_page"}}))
            }
            Self::BadGateway => Answer::html(502, "502 Bad Gateway"),
            Self::GatewayTimeout => {
                let text = "The request to the API has timed out. Please try again later, or if the issue persists, \
                            please contact the API provider";
                Answer::json(504, &json!({"messages": text}))
            }
            Self::Invalid(field) => Invalid::new(field, "this value is not accepted").answer(endpoint),
            Self::Garbage => Answer::html(200, "Just a moment..."),
            Self::WrongShape => Answer::json(200, &json!({"data": {"items": []}, "ok": true})),
            Self::Canned { status, headers, body } => Answer::new(status, headers, body),
            Self::Delay(_) | Self::Degraded | Self::Partial | Self::Empty => usual,
            // The gateway has answered these before the backend was asked.
            Self::InvalidKey | Self::NotSubscribed | Self::QuotaSpent | Self::RateLimited => usual,
        }
    }
}

pub(crate) fn gateway_error(status: u16, message: &str) -> Answer {
    Answer::json(status, &json!({"message": message})).header("x-rapidapi-proxy-response", "true")
}
