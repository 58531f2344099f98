//! A whole reply. Its status and warnings come first, because models skim.

use super::{
    Occasion,
    access::{Access, Trial},
    destinations::DestinationsBody,
    flights::FlightsBody,
    results::Results,
    sentences::{sentence, with_status},
    stays::{ComparisonBody, StayBody, StaysBody},
    tours::ToursBody,
    trips::TripsBody,
    usage::ApiUsage,
    watches::{WatchList, WatchesBody},
};
use crate::{
    fanout::Ledger,
    search::{
        Answer, Notice, Status,
        flights::{Flights, destinations::Destinations, tours::Tours},
        stays::{Comparison, Homes, Hotels},
        trips::Trips,
    },
};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct Reply {
    /// Absent where an argument, the key or the plan was at fault, and for one priced hotel stay.
    search_status: Option<Status>,
    /// What was planned and is missing.
    partial: Option<String>,
    /// What else to know, and what to do next.
    message: Option<String>,
    /// The facts that `partial` and `message` are written from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notices: Vec<Notice>,
    #[serde(flatten)]
    body: Body,
    #[serde(flatten)]
    access: Access,
    /// When the key's per-minute limit has room again.
    retry_after_seconds: Option<u64>,
    trial: Option<Trial>,
    api_usage: Option<ApiUsage>,
    #[serde(skip)]
    pub tally: Tally,
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Body {
    Flights(Box<FlightsBody>),
    Destinations(Box<DestinationsBody>),
    Tours(Box<ToursBody>),
    Stay(Box<StayBody>),
    Stays(Box<StaysBody>),
    Comparison(Box<ComparisonBody>),
    Trips(Box<TripsBody>),
    Watches(Box<WatchesBody>),
    Refusal(RefusalBody),
}

/// Nothing was found, because nothing could be searched.
#[derive(Serialize, JsonSchema)]
pub struct RefusalBody {
    #[serde(flatten)]
    results: Results<NoRow>,
}

#[derive(Serialize, JsonSchema)]
struct NoRow {}

/// What the call log keeps of a reply.
pub struct Tally {
    pub requested: usize,
    pub returned: usize,
    pub truncated: bool,
    pub ledger: Ledger,
    pub error: Option<&'static str>,
    /// MCP's `isError`.
    pub is_error: bool,
}

/// What a search found, if a reply can show it.
pub trait Presentable: Sized {
    fn body(answer: &Answer<Self>, occasion: &Occasion) -> Body;

    /// One priced hotel stay has always come without a status, and programs tell it from a range by that.
    fn states_success(&self) -> bool {
        true
    }
}

impl Reply {
    pub fn new<Found: Presentable>(answer: &Answer<Found>, occasion: &Occasion) -> Self {
        let (status, notices) = (answer.status(), &answer.notices);
        let body = Found::body(answer, occasion);
        let access = Access::new(notices, occasion);
        let (gaps, remarks): (Vec<&Notice>, Vec<&Notice>) = notices.iter().partition(|notice| notice.is_gap());
        let written = |notices: Vec<&Notice>| notices.into_iter().map(|notice| sentence(notice, occasion)).collect();
        let (partial, message) = with_status(status, notices, written(gaps), written(remarks));
        let is_degraded = status == Some(Status::Degraded);
        let tally = Tally {
            requested: answer.coverage.requested,
            returned: body.rows(),
            truncated: notices.iter().any(|notice| matches!(notice, Notice::Truncated { .. })),
            ledger: answer.spend.ledger(),
            error: if is_degraded { Some("degraded") } else { access.error() },
            is_error: is_degraded || access.is_error(),
        };
        let waits = notices.iter().filter_map(Notice::wait_in_seconds);
        Self {
            search_status: status.filter(|status| *status != Status::Ok || answer.found.states_success()),
            partial: paragraph(partial),
            message: paragraph(message),
            notices: notices.clone(),
            retry_after_seconds: waits.max(),
            trial: answer.spend.allowance.map(|free| Trial::new(free, notices, occasion)),
            api_usage: ApiUsage::new(&answer.spend, occasion),
            body,
            access,
            tally,
        }
    }
}

fn paragraph(sentences: Vec<String>) -> Option<String> {
    if sentences.is_empty() { None } else { Some(sentences.iter().unique().join(" ")) }
}

impl Body {
    fn rows(&self) -> usize {
        match self {
            Self::Flights(body) => body.results.results.len(),
            Self::Destinations(body) => body.results.results.len(),
            Self::Tours(body) => body.results.results.len(),
            Self::Stay(body) => body.results.results.len(),
            Self::Stays(body) => body.results.results.len(),
            Self::Comparison(body) => body.results.results.len(),
            Self::Trips(body) => body.results.results.len(),
            Self::Watches(body) => body.results.results.len(),
            Self::Refusal(_) => 0,
        }
    }
}

impl Presentable for () {
    fn body(_: &Answer<Self>, _: &Occasion) -> Body {
        Body::Refusal(RefusalBody { results: Results::new(Vec::new(), 0) })
    }
}

impl Presentable for Flights {
    fn body(answer: &Answer<Self>, occasion: &Occasion) -> Body {
        Body::Flights(Box::new(FlightsBody::new(answer, occasion)))
    }
}

impl Presentable for Destinations {
    fn body(answer: &Answer<Self>, occasion: &Occasion) -> Body {
        Body::Destinations(Box::new(DestinationsBody::new(answer, occasion)))
    }
}

impl Presentable for Tours {
    fn body(answer: &Answer<Self>, occasion: &Occasion) -> Body {
        Body::Tours(Box::new(ToursBody::new(answer, occasion)))
    }
}

impl Presentable for Hotels {
    fn body(answer: &Answer<Self>, occasion: &Occasion) -> Body {
        match answer.found.quotes.values().next() {
            Some(quote) if answer.found.question.is_single => {
                Body::Stay(Box::new(StayBody::of_hotels(&answer.found, quote, occasion)))
            }
            _ => Body::Stays(Box::new(StaysBody::new(answer, occasion))),
        }
    }

    fn states_success(&self) -> bool {
        !self.question.is_single
    }
}

impl Presentable for Homes {
    fn body(answer: &Answer<Self>, occasion: &Occasion) -> Body {
        Body::Stay(Box::new(StayBody::of_homes(&answer.found, occasion)))
    }
}

impl Presentable for Comparison {
    fn body(answer: &Answer<Self>, occasion: &Occasion) -> Body {
        Body::Comparison(Box::new(ComparisonBody::new(&answer.found, occasion)))
    }
}

impl Presentable for WatchList {
    fn body(answer: &Answer<Self>, occasion: &Occasion) -> Body {
        Body::Watches(Box::new(WatchesBody::new(&answer.found, occasion)))
    }
}

impl Presentable for Trips {
    fn body(answer: &Answer<Self>, occasion: &Occasion) -> Body {
        Body::Trips(Box::new(TripsBody::new(answer, occasion)))
    }
}
