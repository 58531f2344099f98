//! Tries a pasted key before it is stored, so that a slip shows on the page and not an hour later in a chat.

use crate::{
    fanout::{Billing, Budget, Call, Fanout, Job, Outcome, Patience, Purpose, Run},
    upstream::{ApiKey, Denial, KeyCheck, Listing},
};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Works,
    Unknown,
    WrongKey,
    NotSubscribed,
}

/// At most one request is billed: the next listing is tried only after the gateway refused one for free.
pub async fn check_key(fanout: &Fanout, key: &ApiKey, listings: &[Listing]) -> Verdict {
    let Some(permit) = fanout.admit(key.fingerprint()) else { return Verdict::Unknown };
    let call = Call::new(fanout, &permit, Instant::now(), CancellationToken::new(), |_, _| {});
    for &listing in listings {
        let billing = Billing { key: key.clone(), payer: key.fingerprint(), meter: None };
        let mut run = Run::new(&call, listing, billing, Budget::explicit(1));
        let outcomes =
            run.send(&[Job { search: KeyCheck(listing), purpose: Purpose::Live }], Patience::Preliminary).await;
        match (run.finish().await.denial, outcomes.first()) {
            (Some(Denial::NotSubscribed), _) => {}
            (Some(Denial::WrongKey), _) => return Verdict::WrongKey,
            (_, Some(Outcome::Answered(()))) => return Verdict::Works,
            _ => return Verdict::Unknown,
        }
    }
    Verdict::NotSubscribed
}
