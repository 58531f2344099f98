//! `api_usage`: what a call cost.

use super::{allowance, context::Context, reply::Reply};
use crate::{
    fanout::{Ledger, Purpose, Report},
    text::counted,
};
use serde_json::{Map, Value, json};

/// With several listings, each has its own entry under `by_listing`.
pub fn report(reply: &mut Reply, context: &Context, reports: &[&Report]) {
    let total = reports.iter().fold(Ledger::default(), |total, report| total.plus(&report.ledger));
    let mut usage = match reports {
        [only] => of_listing(context, only),
        several => {
            let by_listing: Map<_, _> =
                several.iter().map(|report| (report.listing.id().into(), of_listing(context, report))).collect();
            let mut usage = counts(&total);
            usage["by_listing"] = by_listing.into();
            usage["note"] = sentence(&total).into();
            usage
        }
    };
    if let Some(free) = reports.first().and_then(|report| context.credentials.allowance(report.listing)) {
        usage["free_searches_used_today"] = free.used().by_account.into();
        usage["free_searches_day_cap"] = free.trial.day_cap.into();
        usage["free_searches_remaining_today"] = free.left().into();
        let refund = if total.failed > 0 { " Those that failed were given back." } else { "" };
        usage["note"] = format!("This call made {}.{refund}", counted(total.used(), "free search")).into();
        reply.set("trial", allowance::standing(context, free));
    }
    usage["call_id"] = context.id.as_str().into();
    reply.set("api_usage", usage);
    reply.tally.ledger = total;
}

pub fn by_purpose(ledger: &Ledger) -> Map<String, Value> {
    Purpose::NAMES.iter().zip(ledger.by_purpose).map(|(name, count)| (name.to_string(), count.into())).collect()
}

fn counts(ledger: &Ledger) -> Value {
    json!({ "requests_used_by_this_call": ledger.used(), "hub_requests_billed": ledger.used(), "by_purpose": by_purpose(ledger) })
}

fn sentence(ledger: &Ledger) -> String {
    let used = counted(ledger.used(), "request");
    match ledger.failed {
        0 => format!("This call used {used}."),
        failed => format!("This call used {used}, of which {failed} failed upstream and may not be billed."),
    }
}

fn of_listing(context: &Context, report: &Report) -> Value {
    let (mut usage, mut note) = (counts(&report.ledger), sentence(&report.ledger));
    // Someone else's quota is not the caller's business.
    if context.pays_own_way(report.listing) {
        let quota = report.ledger.quota;
        let figures = [
            ("plan_requests_remaining", quota.remaining),
            ("plan_requests_limit", quota.limit),
            ("plan_seconds_until_reset", quota.seconds_until_reset),
        ];
        for (key, figure) in figures.into_iter().filter(|(_, figure)| figure.is_some()) {
            usage[key] = figure.into();
        }
        if report.in_overage {
            note.push_str(" The RapidAPI plan is past its quota, so each request is billed as overage.");
        } else if let Some(remaining) = quota.remaining {
            note.push_str(&format!(" The RapidAPI plan has {remaining} left in this period."));
        }
    }
    usage["note"] = note.into();
    usage
}
