//! Tries a pasted key before it is stored, so that a slip shows on the page and not an hour later in a chat.

use crate::{
    fanout::{Billing, Budget, Call, Fanout, Job, Outcome, Patience, Purpose, Run},
    upstream::{ApiKey, Denial, KeyCheck, Listing},
};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subscription {
    Active,
    /// Subscribed, with no requests left.
    Spent,
    Missing,
    /// RapidAPI gave no answer.
    Unconfirmed,
}

impl Subscription {
    pub(super) const ALL: [Self; 4] = [Self::Active, Self::Spent, Self::Missing, Self::Unconfirmed];

    /// As it is stored.
    pub(super) fn id(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Spent => "spent",
            Self::Missing => "missing",
            Self::Unconfirmed => "unconfirmed",
        }
    }
}

/// What the check learned of one listing.
pub struct Finding {
    pub listing: Listing,
    pub subscription: Subscription,
}

pub enum Verdict {
    WrongKey,
    /// To none of the listings.
    NotSubscribed,
    /// With a finding for each listing that was tried.
    Keep(Vec<Finding>),
}

/// At most one request is billed: the next listing is tried only after the gateway refused one for free.
pub async fn check_key(fanout: &Fanout, key: &ApiKey, listings: &[Listing]) -> Verdict {
    let Some(permit) = fanout.admit(key.fingerprint()) else {
        let unconfirmed = |&listing| Finding { listing, subscription: Subscription::Unconfirmed };
        return Verdict::Keep(listings.iter().map(unconfirmed).collect());
    };
    let call = Call::new(fanout, &permit, Instant::now(), CancellationToken::new(), |_, _| {});
    let mut findings = Vec::new();
    for &listing in listings {
        let billing = Billing { key: key.clone(), payer: key.fingerprint(), meter: None };
        let mut run = Run::new(&call, listing, billing, Budget::explicit(1));
        let outcomes =
            run.send(&[Job { search: KeyCheck(listing), purpose: Purpose::Live }], Patience::Preliminary).await;
        let subscription = match (run.finish().await.denial, outcomes.first()) {
            (Some(Denial::WrongKey), _) => return Verdict::WrongKey,
            (Some(Denial::NotSubscribed), _) => Subscription::Missing,
            (Some(Denial::QuotaSpent), _) => Subscription::Spent,
            (_, Some(Outcome::Answered(()))) => Subscription::Active,
            _ => Subscription::Unconfirmed,
        };
        findings.push(Finding { listing, subscription });
        if matches!(subscription, Subscription::Active | Subscription::Unconfirmed) {
            break;
        }
    }
    if findings.iter().all(|finding| finding.subscription == Subscription::Missing) {
        return Verdict::NotSubscribed;
    }
    Verdict::Keep(findings)
}
