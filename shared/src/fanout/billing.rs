//! Whose key a run spends, and the allowance that it draws on.

use crate::upstream::{ApiKey, Fingerprint};
use async_trait::async_trait;
use std::sync::Arc;

/// An allowance that must be drawn on before a request is sent.
#[async_trait]
pub trait Meter: Send + Sync {
    /// Atomically takes up to `most` requests, or none if fewer than `least` are left.
    async fn reserve(&self, least: usize, most: usize) -> usize;

    /// `unspent` is all that was reserved and brought no answer. `failed` requests were sent, and may be billed.
    async fn give_back(&self, unspent: usize, failed: usize);
}

/// The key that a run spends.
#[derive(Clone)]
pub struct Billing {
    pub key: ApiKey,
    /// Runs with the same payer may share answers. Several payers can spend one key.
    pub payer: Fingerprint,
    pub meter: Option<Arc<dyn Meter>>,
}
