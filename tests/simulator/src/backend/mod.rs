//! The vendor's own services, behind the gateway. Whatever they answer below 500 is billed.

mod airbnb;
mod booking;
mod buy_link;
mod calendar;
mod fields;
mod flight_request;
mod flight_rows;
mod flights;
mod stay;

use crate::answer::Answer;
use crate::latency::Work;
use crate::{Endpoint, market::Market};
use jiff::civil::Date;
use serde_json::{Value, json};

/// How a valid search goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Luck {
    Good,
    Partial,
    Empty,
    Degraded,
}

pub(crate) struct Call<'a> {
    pub endpoint: Endpoint,
    pub body: &'a Value,
    pub luck: Luck,
    pub today: Date,
    pub market: &'a Market,
}

pub(crate) fn answer(call: &Call) -> (Answer, Work) {
    let answered = match call.endpoint {
        Endpoint::Calendar => calendar::answer(call).map(|answer| (answer, Work::Calendar)),
        Endpoint::HotelSearch => booking::search(call).map(|answer| (answer, Work::Stay)),
        Endpoint::HotelByName => booking::by_name(call).map(|answer| (answer, Work::Stay)),
        Endpoint::AirbnbSearch => airbnb::search(call).map(|answer| (answer, Work::Stay)),
        _ => flights::search(call),
    };
    answered.unwrap_or_else(|invalid| (invalid.answer(call.endpoint), Work::Validation))
}

/// A request that the backend refuses.
pub(crate) struct Invalid {
    field: String,
    detail: String,
    /// Only Airbnb reports it.
    reason: &'static str,
}

impl Invalid {
    pub fn new(field: &str, problem: impl std::fmt::Display) -> Self {
        Self::worded(field, format!("{field}: {problem}"))
    }

    fn worded(field: &str, detail: String) -> Self {
        Self { field: field.to_owned(), detail, reason: "invalid_request" }
    }

    pub fn answer(self, endpoint: Endpoint) -> Answer {
        let Self { field, detail, reason } = self;
        match endpoint {
            Endpoint::HotelSearch | Endpoint::HotelByName => Answer::json(400, &json!({"detail": detail})),
            Endpoint::AirbnbSearch => airbnb::failure(400, "error", reason, &detail),
            _ => {
                let help = "https://flightpowers.com/docs/quickstart#errors";
                let hint = format!("check {field} against the documentation");
                Answer::json(422, &json!({"detail": detail, "help": help, "hint": hint, "field": field}))
            }
        }
    }
}

/// The flights backend's 503.
pub(crate) fn unavailable(retry: Option<bool>) -> Answer {
    let mut body = json!({
        "error": "search_incomplete",
        "search_status": "degraded",
        "search_reason": if retry == Some(false) { "upstream_no_render" } else { "blocked_page" },
        "message": "The search did not finish.",
    });
    if let Some(retry) = retry {
        body["hint"] = json!(if retry { "Send the request again." } else { "Try a smaller limit." });
        body["retry"] = json!(retry);
    }
    Answer::json(503, &body).header("x-search-status", "degraded")
}

/// The simulator knows the day but not the hour, so everything is fetched at noon.
fn noon(today: Date, fraction: &str) -> String {
    format!("{today}T12:00:00{fraction}Z")
}
