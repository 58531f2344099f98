//! The bounds that an operator sets on sending.

use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Limits {
    pub default_budget: usize,
    /// How far a default budget may rise on the caller's own key.
    pub auto_budget: usize,
    /// Requests under way for one call.
    pub concurrency: usize,
    /// Requests under way for the instance.
    pub connections: usize,
    pub deadline: Duration,
    pub request_timeout: Duration,
    /// In the order of [`crate::upstream::Listing::ALL`]; 0 turns pacing off.
    pub per_minute: [usize; 3],
    /// For each listing: what a default call may always take, and the most under way while the quota is unknown.
    pub least_share: [usize; 3],
    pub under_way_unknown: [usize; 3],
    /// For each listing: the quota of its free plan, which has no overage.
    pub free_quota: [usize; 3],
}
