//! When a fare is worth an alert. It is pure.

use super::Watch;

/// With no target, a fare alerts at this share of the first price, or of the last one alerted.
const REAL_DROP: f64 = 0.9;
/// A target that has been met alerts again at this share of the last alert.
const FURTHER_DROP: f64 = 0.97;

/// A live fare alerts at or under this. `None` while there is neither a target nor a first price.
pub fn price_to_alert_at(watch: &Watch) -> Option<f64> {
    match (watch.target_price, watch.alerted_price) {
        (Some(target), None) => Some(target),
        (Some(target), Some(alerted)) => Some(target.min(share_of(alerted, FURTHER_DROP))),
        (None, alerted) => Some(share_of(alerted.or(watch.first_price)?, REAL_DROP)),
    }
}

/// To the hundredth, so that a tenth below 100 is exactly 90.
fn share_of(price: f64, share: f64) -> f64 {
    (price * share * 100.0).round() / 100.0
}
