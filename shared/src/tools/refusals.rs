//! Replies for a missing or refused key and for a spent plan. Each says what the person can do about it.

use super::{allowance, context::Context, reply::Reply, usage};
use crate::{
    credentials::{Lack, Payer},
    fanout::{Cut, Report},
    upstream::{Listing, Refusal},
};
use serde_json::json;

pub fn no_key(context: &Context, listing: Listing) -> Reply {
    let (title, url, connect) =
        (listing.title(), context.site.signup_url(listing), context.site.canonical_url("/connect"));
    let subscribe = format!("Subscribe to {title} at {url} (it has a free plan)");
    let (reason, message) = match context.credentials.payer {
        Payer::Nobody(Lack::Disconnected) => (
            "disconnected_key",
            format!("The key behind this connection is gone or has expired. Please connect again at {connect}."),
        ),
        Payer::Nobody(Lack::NoStoredKey) => {
            ("no_api_key", format!("This account has no key yet. {subscribe} and paste the key at {connect}."))
        }
        Payer::Free { .. } => {
            ("no_api_key", format!("Free searches do not cover this tool. {subscribe} and paste the key at {connect}."))
        }
        _ => (
            "no_api_key",
            format!("No RapidAPI key came with this call. {subscribe} and send the key in the x-rapidapi-key header."),
        ),
    };
    let mut reply = Reply::with_notes(vec![message, "Nothing was searched.".into()]);
    needs_key(&mut reply, context, listing, reason);
    reply
}

/// The whole reply when the gateway refused the key or the plan, and no search was answered.
pub fn before_any_answer(context: &Context, report: &Report) -> Option<Reply> {
    // Another call took what was left of the allowance.
    if let Some(free) =
        context.credentials.allowance(report.listing).filter(|_| report.cut == Some(Cut::Allowance) && report.sent == 0)
    {
        return Some(allowance::exhausted(context, report.listing, free));
    }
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
        // The operator's key is at fault, which is nothing that the caller can fix or needs the details of.
        Some(refusal) if !context.pays_own_way(listing) => {
            tracing::error!(?refusal, listing = listing.id(), "RapidAPI refused the operator's key");
            reply.say(format!("This server's own searches are unavailable just now. A key from {url} still works."));
            needs_key(reply, context, listing, "server_key_refused");
        }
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
    reply.set("needs_api_key", true);
    reply.set("reason", reason);
    reply.tally.error = Some(reason);
    how_to_get_a_key(reply, context, listing);
}

pub fn how_to_get_a_key(reply: &mut Reply, context: &Context, listing: Listing) {
    let signup_url = context.site.signup_url(listing);
    let how = [
        "Header (preferred): x-rapidapi-key: YOUR_KEY".to_owned(),
        format!("In the URL: {}", context.site.url("/mcp?rapidapi_key=YOUR_KEY")),
        "In the client's own API key field, which is sent as a bearer token or x-api-key".to_owned(),
    ];
    let mut ways = json!({ "signup_url": signup_url, "how": how });
    if context.app.accounts.is_some() {
        ways["connect_url"] = context.site.canonical_url("/connect").into();
        reply.set("connect_url", &ways["connect_url"]);
    }
    reply.set("signup_url", &signup_url);
    reply.set("how_to_get_a_key", ways);
}
