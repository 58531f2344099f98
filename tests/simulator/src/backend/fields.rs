//! Reads a request's fields as the backend does: numeric strings pass, and nulls and wrong types do not.

use super::Invalid;
use crate::market::{currency::Currency, days_between};
use jiff::civil::Date;
use serde_json::{Map, Value};
use std::ops::RangeInclusive;

const HORIZON_DAYS: i64 = 330;
const ATTRIBUTION: [&str; 2] = ["_fp_source", "_fp_tool"];

/// `None` is a field that was left out.
pub(super) type Read<T> = Result<Option<T>, Invalid>;

pub(super) struct Fields<'a> {
    body: &'a Map<String, Value>,
    read: Vec<&'a str>,
}

impl<'a> Fields<'a> {
    pub fn of(body: &'a Value) -> Result<Self, Invalid> {
        let body =
            body.as_object().ok_or_else(|| Invalid::new("body", "must be a JSON object, sent as application/json"))?;
        Ok(Self { body, read: ATTRIBUTION.to_vec() })
    }

    /// `expected` completes "must be ...".
    pub fn get<T>(&mut self, name: &str, expected: &str, parse: impl FnOnce(&'a Value) -> Option<T>) -> Read<T> {
        let Some((name, value)) = self.body.get_key_value(name) else { return Ok(None) };
        self.read.push(name);
        parse(value).map(Some).ok_or_else(|| Invalid::new(name, format_args!("must be {expected}")))
    }

    pub fn required<T>(&mut self, name: &str, read: impl FnOnce(&mut Self, &str) -> Read<T>) -> Result<T, Invalid> {
        read(self, name)?.ok_or_else(|| Invalid::new(name, "field required"))
    }

    pub fn text(&mut self, name: &str) -> Read<&'a str> {
        self.get(name, "a string", Value::as_str)
    }

    pub fn texts(&mut self, name: &str) -> Read<Vec<&'a str>> {
        self.get(name, "a list of strings", texts)
    }

    pub fn flag(&mut self, name: &str) -> Read<bool> {
        self.get(name, "true or false", Value::as_bool)
    }

    pub fn count(&mut self, name: &str) -> Read<u32> {
        self.get(name, "a whole number, 0 or more", whole)
    }

    pub fn within(&mut self, name: &str, range: RangeInclusive<u32>) -> Read<u32> {
        let expected = format!("{} to {}", range.start(), range.end());
        self.get(name, &expected, |value| whole(value).filter(|number| range.contains(number)))
    }

    pub fn amount(&mut self, name: &str) -> Read<f64> {
        self.get(name, "a number, 0 or more", amount)
    }

    pub fn date(&mut self, name: &str) -> Read<Date> {
        let Some(text) = self.text(name)? else { return Ok(None) };
        parse_date(text).map(Some).ok_or_else(|| {
            let detail =
                format!("{name} must be a real calendar date in YYYY-MM-DD format (e.g. 2026-11-05), got '{text}'");
            Invalid::worded(name, detail)
        })
    }

    pub fn currency(&mut self) -> Result<Currency, Invalid> {
        let code = self.text("currency")?.unwrap_or("USD");
        Currency::parse(code).ok_or_else(|| Invalid::new("currency", "must be a three-letter ISO code"))
    }

    /// Call it last: a field is unknown if nothing has asked for it.
    pub fn refuse_unknown(&self) -> Result<(), Invalid> {
        match self.body.keys().find(|name| !self.read.contains(&name.as_str())) {
            Some(name) => Err(Invalid::new(name, "unknown field")),
            None => Ok(()),
        }
    }
}

fn amount(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|number| *number >= 0.0)
}

pub(super) fn whole(value: &Value) -> Option<u32> {
    amount(value).filter(|number| number.fract() == 0.0).map(|number| number as u32)
}

pub(super) fn texts(value: &Value) -> Option<Vec<&str>> {
    value.as_array()?.iter().map(Value::as_str).collect()
}

pub(super) fn parse_date(text: &str) -> Option<Date> {
    text.parse().ok().filter(|date: &Date| date.to_string() == text)
}

pub(super) fn require(holds: bool, field: &str, problem: impl std::fmt::Display) -> Result<(), Invalid> {
    if holds { Ok(()) } else { Err(Invalid::new(field, problem)) }
}

pub(super) fn require_not_past(field: &str, date: Date, today: Date) -> Result<(), Invalid> {
    require(date >= today, field, "must be today or later in UTC")
}

pub(super) fn require_on_sale(field: &str, departure: Date, today: Date) -> Result<(), Invalid> {
    require_not_past(field, departure, today)?;
    require(days_between(today, departure) <= HORIZON_DAYS, field, format_args!("must be within {HORIZON_DAYS} days"))
}

/// The nights from `first` to the date in `field`, which must be a later day.
pub(super) fn nights_until(field: &str, first: Date, last: Date) -> Result<u16, Invalid> {
    require(last > first, field, format_args!("must be a later day than {first}"))?;
    u16::try_from(days_between(first, last)).map_err(|_| Invalid::new(field, "is too far ahead"))
}
