//! Replies for a missing or refused key and for a spent plan. Each says what the person can do about it.

use super::{context::Context, reply::Reply, usage};
use crate::{
    fanout::{Cut, Report},
    upstream::{Listing, Refusal},
};
use serde_json::json;

pub fn no_key(context: &Context, listing: Listing) -> Reply {
    let mut reply = Reply::default();
    let (title, url) = (listing.title(), context.site.signup_url(listing));
    reply.say(format!(
        "No RapidAPI key came with this call, so nothing was searched or billed. Subscribe to {title} at {url} \
         (it has a free plan) and send the key in the x-rapidapi-key header."
    ));
    needs_key(&mut reply, context, listing, "no_api_key");
    reply
}

/// The whole reply when the gateway refused the key or the plan, and no search was answered.
pub fn before_any_answer(context: &Context, report: &Report) -> Option<Reply> {
    let mut reply = Reply::default();
    explain(&mut reply, context, report).then(|| {
        usage::report(&mut reply, context, &[report]);
        reply
    })
}

/// Adds what stopped a run at the gateway, if anything did.
pub fn explain(reply: &mut Reply, context: &Context, report: &Report) -> bool {
    let listing = report.listing;
    let (title, url) = (listing.title(), context.site.signup_url(listing));
    let at_quota_line = report.cut == Some(Cut::Overage) && report.ledger.used() == 0;
    match report.refusal {
        Some(Refusal::WrongKey) => {
            let cut_short = context.credentials.own_key(listing).is_some_and(|found| found.key.looks_cut_short());
            let hint = if cut_short { " It is shorter than a RapidAPI key, so it may have been cut off." } else { "" };
            reply.say(format!("RapidAPI does not recognise this key.{hint} Copy x-rapidapi-key again from {url}."));
            needs_key(reply, context, listing, "key_rejected");
        }
        Some(Refusal::NotSubscribed) => {
            reply.say(format!("This key is not subscribed to {title}. Subscribe at {url} (it has a free plan); the key stays the same."));
            needs_key(reply, context, listing, "not_subscribed");
        }
        Some(Refusal::QuotaSpent) => {
            reply.say(format!(
                "This key's {title} plan has no requests left in this period. Wait for it to reset, or upgrade at \
                 {url}. A narrower question or max_searches makes a plan go further."
            ));
            quota_exhausted(reply, &url);
        }
        _ if at_quota_line => {
            reply.say(format!(
                "This key's {title} quota is used up, so nothing was sent. A paid plan bills further requests as \
                 overage; giving max_searches allows that. Plans are at {url}."
            ));
            quota_exhausted(reply, &url);
        }
        _ => return false,
    }
    true
}

fn quota_exhausted(reply: &mut Reply, signup_url: &str) {
    reply.set("quota_exhausted", true);
    reply.set("signup_url", signup_url);
    reply.tally.error = Some("quota");
}

fn needs_key(reply: &mut Reply, context: &Context, listing: Listing, reason: &'static str) {
    let signup_url = context.site.signup_url(listing);
    let how = [
        "Header (preferred): x-rapidapi-key: YOUR_KEY".to_owned(),
        format!("In the URL: {}", context.site.url("/mcp?rapidapi_key=YOUR_KEY")),
        "In the client's own API key field, which is sent as a bearer token or x-api-key".to_owned(),
    ];
    reply.set("needs_api_key", true);
    reply.set("reason", reason);
    reply.set("signup_url", &signup_url);
    reply.set("how_to_get_a_key", json!({ "signup_url": signup_url, "how": how }));
    reply.tally.error = Some(reason);
}
