//! `api_usage`: what a call cost.

use super::Occasion;
use crate::{
    fanout::{Ledger, Purpose},
    search::{Spend, Spent},
    text::counted,
    upstream::Listing,
};
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;
use std::collections::BTreeMap;

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct ApiUsage {
    #[serde(flatten)]
    usage: Usage,
    /// Where the call used several RapidAPI products, each one's share and plan.
    #[schemars(with = "Option<BTreeMap<String, Usage>>")]
    by_listing: Option<BTreeMap<Listing, Usage>>,
    free_searches_used_today: Option<usize>,
    free_searches_day_cap: Option<usize>,
    free_searches_remaining_today: Option<usize>,
    /// Ties this reply to the server's log.
    call_id: String,
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
struct Usage {
    /// Requests sent, less those that RapidAPI refused itself.
    requests_used_by_this_call: usize,
    /// The same as `requests_used_by_this_call`.
    hub_requests_billed: usize,
    by_purpose: ByPurpose,
    /// Negative in paid overage. The plan's figures are absent unless it is the caller's own.
    plan_requests_remaining: Option<i64>,
    plan_requests_limit: Option<i64>,
    plan_seconds_until_reset: Option<i64>,
    note: String,
}

#[derive(Serialize, JsonSchema)]
pub struct ByPurpose {
    /// Price calendars.
    calendar: usize,
    live: usize,
    /// For Google's usual range of the winning fare.
    band: usize,
    retry: usize,
    /// Second copies of slow requests.
    hedge: usize,
}

impl ApiUsage {
    /// `None` if the call never got as far as a listing.
    pub fn new(spend: &Spend, occasion: &Occasion) -> Option<Self> {
        let total = spend.ledger();
        let (mut usage, by_listing) = match &spend.listings[..] {
            [] => return None,
            [only] => (Usage::of_listing(only), None),
            several => {
                let shares = several.iter().map(|spent| (spent.report.listing, Usage::of_listing(spent)));
                (Usage::of(&total), Some(shares.collect()))
            }
        };
        if spend.allowance.is_some() {
            let refund = if total.failed > 0 { " Those that failed were given back." } else { "" };
            usage.note = format!("This call made {}.{refund}", counted(total.used(), "free search"));
        }
        Some(Self {
            usage,
            by_listing,
            free_searches_used_today: spend.allowance.map(|free| free.used),
            free_searches_day_cap: spend.allowance.map(|free| free.day_cap),
            free_searches_remaining_today: spend.allowance.map(|free| free.left),
            call_id: occasion.call_id.clone(),
        })
    }
}

impl Usage {
    fn of(ledger: &Ledger) -> Self {
        let used = counted(ledger.used(), "request");
        Self {
            requests_used_by_this_call: ledger.used(),
            hub_requests_billed: ledger.used(),
            by_purpose: ByPurpose::of(ledger),
            plan_requests_remaining: None,
            plan_requests_limit: None,
            plan_seconds_until_reset: None,
            note: match ledger.failed {
                0 => format!("This call used {used}."),
                failed => format!("This call used {used}, of which {failed} failed upstream and may not be billed."),
            },
        }
    }

    fn of_listing(spent: &Spent) -> Self {
        let mut usage = Self::of(&spent.report.ledger);
        if !spent.is_callers_key {
            return usage;
        }
        let quota = spent.report.ledger.quota;
        usage.plan_requests_remaining = quota.remaining;
        usage.plan_requests_limit = quota.limit;
        usage.plan_seconds_until_reset = quota.seconds_until_reset;
        if spent.report.in_overage {
            usage.note += " The RapidAPI plan is past its quota, so each request is billed as overage.";
        } else if let Some(remaining) = quota.remaining {
            usage.note += &format!(" The RapidAPI plan has {remaining} left in this period.");
        }
        usage
    }
}

impl ByPurpose {
    pub fn of(ledger: &Ledger) -> Self {
        Self {
            calendar: ledger.used_for(Purpose::Estimate),
            live: ledger.used_for(Purpose::Live),
            band: ledger.used_for(Purpose::Context),
            retry: ledger.used_for(Purpose::Retry),
            hedge: ledger.used_for(Purpose::Hedge),
        }
    }
}
