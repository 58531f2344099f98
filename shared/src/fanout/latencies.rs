//! How long a run's requests have taken, and so how long the next may take.

use super::Purpose;
use std::time::Duration;

pub(super) const EARLIEST_STRAGGLER: Duration = Duration::from_secs(8);
const STRAGGLER_MEDIANS: u32 = 3;
/// With such a median, a request that misses the deadline is more likely late than hung.
const SLOW: Duration = Duration::from_secs(12);

#[derive(Default)]
pub(super) struct Latencies(Vec<Sample>);

struct Sample {
    path: &'static str,
    purpose: Purpose,
    took: Duration,
}

impl Latencies {
    pub fn note(&mut self, path: &'static str, purpose: Purpose, took: Duration) {
        self.0.push(Sample { path, purpose, took });
    }

    pub fn median(&self, path: &str) -> Option<Duration> {
        median(&mut self.on_path(path))
    }

    pub fn is_slow(&self, path: &str) -> bool {
        self.median(path).is_some_and(|median| median >= SLOW)
    }

    /// The time to allow a request. `ages` are those of its siblings that are still under way.
    pub fn expected(&self, path: &str, ages: Vec<Duration>) -> Duration {
        longest_usual(self.on_path(path), ages)
    }

    pub fn expected_of_live(&self) -> Duration {
        let live = self.0.iter().filter(|sample| sample.purpose == Purpose::Live);
        longest_usual(live.map(|sample| sample.took).collect(), Vec::new())
    }

    fn on_path(&self, path: &str) -> Vec<Duration> {
        self.0.iter().filter(|sample| sample.path == path).map(|sample| sample.took).collect()
    }
}

/// The age past which a request is taken to be hung.
pub(super) fn straggles_after(median: Duration) -> Duration {
    (median * STRAGGLER_MEDIANS).max(EARLIEST_STRAGGLER)
}

/// The longest time seen, stragglers aside: one hung request says nothing of the next.
fn longest_usual(mut times: Vec<Duration>, ages: Vec<Duration>) -> Duration {
    let of_finished = median(&mut times);
    times.extend(ages);
    // An age is only a lower bound, so it may raise the median but not lower it.
    let usual = of_finished.max(median(&mut times)).unwrap_or_default();
    times.into_iter().filter(|time| *time <= straggles_after(usual)).max().unwrap_or_default()
}

fn median(times: &mut [Duration]) -> Option<Duration> {
    times.sort_unstable();
    times.get(times.len() / 2).copied()
}
