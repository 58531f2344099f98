//! How long an answer takes.

use crate::dice::Dice;
use std::time::Duration;

/// The wait before a forwarded request is answered. The gateway's own refusals never wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Latency {
    None,
    Fixed(Duration),
    /// Seeded, after the vendor's published samples: about 1.5 s for a one-way, 2.8 s for a round trip of ten rows
    /// (15 s for a hundred), 2 s for a calendar, 7 to 11 s for a stay, and 20 to 55 s for a party with children.
    Published,
    /// As [`Self::Published`], but a party with children, or a trip of over 32 nights, takes 45 to 59 s.
    SlowPath,
    /// As [`Self::Published`], but every other live flight search takes 15 to 30 s.
    SlowSearches,
    /// [`Self::SlowPath`] and [`Self::SlowSearches`] together.
    SlowPathAndSearches,
}

/// The kind of work that the backend did for a request.
#[derive(Clone, Copy)]
pub(crate) enum Work {
    Validation,
    OneWay,
    RoundTrip { limit: usize },
    SlowPath,
    Calendar,
    Stay,
}

impl Latency {
    pub(crate) fn of(self, work: Work, dice: &mut Dice) -> Duration {
        let seconds = match (self, work) {
            (Self::None, _) => return Duration::ZERO,
            (Self::Fixed(wait), _) => return wait,
            (Self::SlowPath | Self::SlowPathAndSearches, Work::SlowPath) => dice.between(45.0, 59.0),
            (Self::SlowSearches | Self::SlowPathAndSearches, Work::OneWay | Work::RoundTrip { .. }) => {
                dice.between(15.0, 30.0)
            }
            _ => published_seconds(work, dice),
        };
        Duration::from_secs_f64(seconds)
    }
}

fn published_seconds(work: Work, dice: &mut Dice) -> f64 {
    match work {
        Work::Validation => dice.between(0.1, 0.2),
        Work::OneWay => dice.between(1.3, 1.7),
        Work::RoundTrip { limit } => {
            let ten_rows = match dice.unit() {
                ..0.08 => dice.between(1.9, 2.5),
                0.92.. => dice.between(3.1, 5.5),
                _ => dice.between(2.5, 3.1),
            };
            // Each outbound flight beyond the tenth needs its own lookup of returns.
            ten_rows + 0.135 * (limit.clamp(10, 100) - 10) as f64
        }
        Work::SlowPath => dice.between(20.0, 55.0),
        Work::Calendar => dice.between(1.6, 2.4),
        Work::Stay => dice.between(7.0, 11.0),
    }
}
