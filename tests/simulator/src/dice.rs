//! Repeatable chance. A stream depends only on its seed and subject, so answers do not depend on the order of asking.

use jiff::civil::Date;
use std::hash::{DefaultHasher, Hash, Hasher};

pub(crate) struct Dice(u64);

/// A date as part of a subject. `Date`'s own hash changes between releases of its crate, and every market would with it.
pub(crate) fn date_parts(date: Date) -> impl Hash {
    (date.year(), date.month(), date.day())
}

impl Dice {
    pub fn new(seed: u64, subject: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        (seed, subject).hash(&mut hasher);
        Self(hasher.finish())
    }

    /// SplitMix64.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// At least 0 and under 1.
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    /// Both ends included.
    pub fn whole(&mut self, low: u32, high: u32) -> u32 {
        low + (self.bits() % u64::from(high - low + 1)) as u32
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.unit() < share
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[(self.bits() % options.len() as u64) as usize]
    }
}
