//! Tries a pasted key before it is stored, so that a slip shows on the page and not an hour later in a chat.

use crate::{
    fanout::{Budget, Call, Fanout, Job, Outcome, Patience, Purpose, Purse},
    upstream::{ApiKey, KeyCheck, Listing, Refusal},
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
    let Some(ticket) = fanout.admit(key.fingerprint()) else { return Verdict::Unknown };
    let call = Call::new(fanout, &ticket, Instant::now(), CancellationToken::new(), |_, _| {});
    for &listing in listings {
        let mut run = call.run(listing, Purse { key: key.clone(), meter: None }, Budget::explicit(1));
        let outcomes =
            run.send(&[Job { search: KeyCheck(listing), purpose: Purpose::Live }], Patience::Preliminary).await;
        match (run.finish().await.refusal, outcomes.first()) {
            (Some(Refusal::NotSubscribed), _) => {}
            (Some(Refusal::WrongKey), _) => return Verdict::WrongKey,
            (_, Some(Outcome::Answered(()))) => return Verdict::Works,
            _ => return Verdict::Unknown,
        }
    }
    Verdict::NotSubscribed
}
