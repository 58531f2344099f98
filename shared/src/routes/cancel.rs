//! Whose calls a request may cancel.

use super::visit::Visit;
use crate::{
    credentials::Presented,
    upstream::{Fingerprint, Listing},
};
use sha2::{Digest, Sha256};

/// The credentials as they were sent, so that a cancellation needs no database and outlives its token's expiry.
pub fn caller(visit: &Visit, presented: &Presented<'_>) -> Option<Fingerprint> {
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
