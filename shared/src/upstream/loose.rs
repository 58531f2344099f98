//! A field of an upstream row. Any may be missing or of another type, and is then unknown.

use crate::money::Price;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use std::borrow::Cow;

/// Borrowed and read on demand: most rows are ranked and dropped without being shown.
#[derive(Clone, Copy, Default)]
pub(super) struct Loose<'a>(Option<&'a RawValue>);

impl<'de: 'a, 'a> Deserialize<'de> for Loose<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Option::deserialize(deserializer).map(Self)
    }
}

impl<'a> Loose<'a> {
    pub fn or(self, other: Self) -> Self {
        Self(self.0.or(other.0))
    }

    pub fn parse<T: Deserialize<'a>>(self) -> Option<T> {
        serde_json::from_str(self.0?.get()).ok()
    }

    pub fn text(self) -> Option<Cow<'a, str>> {
        #[derive(Deserialize)]
        struct Text<'a>(#[serde(borrow)] Cow<'a, str>);
        self.parse::<Text>().map(|text| text.0)
    }

    pub fn number(self) -> Option<f64> {
        self.0?.get().trim_matches('"').parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
    }

    pub fn count(self) -> Option<u32> {
        self.number().map(|number| number as u32)
    }

    pub fn price(self) -> Option<Price> {
        Price::new(self.number()?)
    }
}
