//! What replies say of the free allowance. They never show the operator's plan, or speak of billing.

use super::{
    context::{Context, Demand},
    reply::{Reply, Status},
};
use crate::{accounts::Allowance, credentials::Payer, text::counted, upstream::Listing};
use serde_json::{Value, json};

/// The `trial` block.
pub fn standing(context: &Context, allowance: &Allowance) -> Value {
    let (used, cap, left) = (allowance.used().by_account, allowance.trial.day_cap, allowance.left());
    let email = if let Payer::Free { email, .. } = &context.credentials.payer { Some(email) } else { None };
    let mut block = json!({
        "used_today": used,
        "day_cap": cap,
        "remaining_today": left,
        "key_connected": false,
        "user": email,
        "note": format!("{used} of {cap} free searches used today. They renew at 00:00 UTC."),
    });
    if left * 5 <= cap {
        block["upgrade_hint"] = lifting_the_cap(context).into();
    }
    block
}

fn lifting_the_cap(context: &Context) -> String {
    format!("Connecting a RapidAPI key at {} removes the daily cap.", context.site.canonical_url("/connect"))
}

/// Nothing is left. Trying again does not help, but it is no error.
pub fn exhausted(context: &Context, listing: Listing, allowance: &Allowance) -> Reply {
    let used = allowance.used();
    let (reason, cause) = if used.unreadable {
        ("unavailable", "Free searches cannot be counted just now, so none was run.".to_owned())
    } else if used.by_account >= allowance.trial.day_cap {
        (
            "spent",
            format!(
                "Today's {} are used up. They renew at 00:00 UTC.",
                counted(allowance.trial.day_cap, "free search")
            ),
        )
    } else {
        ("total_cap", "This server has given out all of today's free searches. They renew at 00:00 UTC.".to_owned())
    };
    let mut block = standing(context, allowance);
    (block["exhausted"], block["reason"]) = (true.into(), reason.into());
    refusal(context, listing, Status::TrialExhausted, cause, block)
}

/// The question needs more than is left.
pub fn too_large(context: &Context, listing: Listing, allowance: &Allowance, demand: Demand, needed: usize) -> Reply {
    let left = allowance.left();
    let smaller = match demand.calendars {
        0 => format!("Ask for at most {left} combinations of date, length and place"),
        _ if left < 2 => "Ask for one date, length and destination".to_owned(),
        _ => format!("Ask for at most {} combinations of route and trip length within 61 days", left - 1),
    };
    let cause = format!(
        "This question needs at least {}, and {left} of today's are left, so nothing was searched. {smaller}, or give \
         max_searches {left} for an even sample.",
        counted(needed, "free search"),
    );
    let mut reply = refusal(context, listing, Status::QuotaExceeded, cause, standing(context, allowance));
    reply.set("combos_requested", demand.cells);
    reply.set("requests_needed", needed);
    reply.set("combos_allowed_now", left);
    reply.set("remaining_today", left);
    reply
}

fn refusal(context: &Context, listing: Listing, status: Status, cause: String, block: Value) -> Reply {
    let mut reply = Reply::with_notes(vec![cause, lifting_the_cap(context)]);
    reply.status = Some(status);
    reply.tally.error = Some(if status == Status::TrialExhausted { "trial_exhausted" } else { "quota_exceeded" });
    reply.set("retry", false);
    reply.set("trial", block);
    super::refusals::how_to_get_a_key(&mut reply, context, listing);
    reply
}
