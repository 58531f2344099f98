//! Reads environment variables into types, naming the variable when one is wrong.

use std::{ops::RangeInclusive, str::FromStr, time::Duration};
use url::Url;

/// It never quotes the value, which may be a secret in the wrong variable.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{name} must be {expected}.")]
pub struct SettingsError {
    pub name: String,
    pub expected: String,
}

pub(super) struct Vars<'a>(pub &'a dyn Fn(&str) -> Option<String>);

impl Vars<'_> {
    /// Blank is unset.
    pub fn text(&self, name: &str) -> Option<String> {
        Some(crate::text::unquoted(&(self.0)(name)?).to_owned()).filter(|text| !text.is_empty())
    }

    pub fn parse<T>(
        &self,
        name: &str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, SettingsError> {
        let wrong = || SettingsError { name: name.into(), expected: expected.into() };
        self.text(name).map(|text| parse(&text).ok_or_else(wrong)).transpose()
    }

    pub fn number(&self, name: &str, range: RangeInclusive<usize>, default: usize) -> Result<usize, SettingsError> {
        let expected = format!("a whole number from {} to {}", range.start(), range.end());
        Ok(self
            .parse(name, &expected, |text| text.parse().ok().filter(|number| range.contains(number)))?
            .unwrap_or(default))
    }

    pub fn seconds(&self, name: &str, default: u64) -> Result<Duration, SettingsError> {
        // Vercel ends a function at 300 s, and whatever it had paid for with it.
        let parse = |text: &str| f64::from_str(text).ok().filter(|seconds| (0.01..=290.0).contains(seconds));
        let seconds = self.parse(name, "a number of seconds, above 0 and at most 290", parse)?;
        Ok(seconds.map_or(Duration::from_secs(default), Duration::from_secs_f64))
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool, SettingsError> {
        Ok(self.parse(name, "on or off", crate::text::yes_or_no)?.unwrap_or(default))
    }

    pub fn url(&self, name: &str) -> Result<Option<Url>, SettingsError> {
        let parse = |text: &str| Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        self.parse(name, "a URL that starts with https:// or http://", parse)
    }

    pub fn url_or(&self, name: &str, default: &str) -> Result<Url, SettingsError> {
        self.url(name)?
            .or_else(|| Url::parse(default).ok())
            .ok_or_else(|| SettingsError { name: name.into(), expected: "set".into() })
    }
}
