//! How long an answer takes.

use std::time::Duration;

/// The wait before a forwarded request is answered. The gateway's own refusals never wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Latency {
    None,
    Fixed(Duration),
    /// Seeded, after the vendor's published samples: about 1.5 s for a one-way, 2.8 s for a round trip of ten rows
    /// (15 s for a hundred), 2 s for a calendar, 7 to 11 s for a stay, and 20 to 55 s for a party with children.
    Published,
}
