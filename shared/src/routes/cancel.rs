//! Matches `notifications/cancelled` to the call that it names.

use super::visit::Visit;
use crate::{
    credentials::Presented,
    mcp::{CallName, Envelope, Listed, Message},
    upstream::{Fingerprint, Listing},
};
use sha2::{Digest, Sha256};
use tokio_util::sync::CancellationToken;

/// How one message's work is stopped.
pub struct Stop {
    pub token: CancellationToken,
    _listed: Option<Listed>,
}

/// Stops the calls that the envelope's notifications name.
pub fn obey(visit: &Visit, presented: &Presented<'_>, envelope: &Envelope) {
    for message in &envelope.messages {
        if let Message::Cancellation { request_id } = message
            && let Some(caller) = caller(visit, presented)
        {
            visit.app.running_calls.cancel(CallName::new(&caller, request_id));
        }
    }
}

/// One for each message, in order. All of them stop if the caller leaves.
pub fn stops(
    visit: &Visit,
    presented: &Presented<'_>,
    envelope: &Envelope,
    caller_left: &CancellationToken,
) -> Vec<Stop> {
    let mut stops = Vec::new();
    for message in &envelope.messages {
        let token = caller_left.child_token();
        let mut listed = None;
        if let Message::Request(request) = message
            && request.calls_tool()
            && let Some(caller) = caller(visit, presented)
        {
            listed = visit.app.running_calls.list(CallName::new(&caller, &request.id), &token);
        }
        stops.push(Stop { token, _listed: listed });
    }
    stops
}

/// The credentials as they were sent, so that a cancellation needs no database and outlives its token's expiry.
fn caller(visit: &Visit, presented: &Presented<'_>) -> Option<Fingerprint> {
    if presented.is_empty() {
        // Everyone on the operator's key sends the same nothing, so only their addresses tell them apart.
        return Some(Sha256::digest(visit.address.as_ref()?).into());
    }
    let mut hash = Sha256::new();
    for found in [presented.key(), presented.key_for(Listing::Booking), presented.key_for(Listing::Airbnb)] {
        hash.update(found.map(|found| found.key.fingerprint()).unwrap_or_default());
    }
    for token in [presented.access_token(), presented.connect_token()].into_iter().flatten() {
        hash.update(token.hash());
    }
    Some(hash.finalize().into())
}
