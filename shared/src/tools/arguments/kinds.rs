//! Single values, read as models and people send them.

use super::{Kind, values::is_zero_or_false};
use crate::{
    model::{Amount, Currency},
    text::{squashed, unquoted, yes_or_no},
};
use itertools::Itertools;
use serde_json::{Value, json};
use std::marker::PhantomData;

const LONGEST_TEXT: usize = 200;

/// Any single value as text, on one line. A list of one is its item.
pub fn scalar(value: &Value) -> Result<String, String> {
    scalar_within(value, LONGEST_TEXT)
}

pub fn scalar_within(value: &Value, longest: usize) -> Result<String, String> {
    let text = match value {
        Value::String(text) if text.chars().nth(longest).is_some() => {
            return Err(format!("is longer than {longest} characters"));
        }
        Value::String(text) => text,
        Value::Number(_) | Value::Bool(_) => &value.to_string(),
        Value::Array(items) if items.len() == 1 => return scalar_within(&items[0], longest),
        _ => return Err("is not a single value".into()),
    };
    // Zero-width marks come along with pasted text.
    let visible = text.replace(['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}'], "");
    Ok(unquoted(&visible)
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .join(" "))
}

pub struct Text;

impl Kind for Text {
    type Value = String;

    fn schema() -> Value {
        json!({ "type": "string" })
    }

    fn read(value: &Value) -> Result<Option<String>, String> {
        Ok(Some(scalar(value)?).filter(|text| !text.is_empty()))
    }
}

pub struct Int<const MIN: usize, const MAX: usize>;

impl<const MIN: usize, const MAX: usize> Kind for Int<MIN, MAX> {
    type Value = usize;

    fn schema() -> Value {
        json!({ "type": "integer" })
    }

    fn read(value: &Value) -> Result<Option<usize>, String> {
        match scalar(value)?.parse::<f64>() {
            Ok(number) if number.fract() == 0.0 && (MIN as f64..=MAX as f64).contains(&number) => {
                Ok(Some(number as usize))
            }
            _ => Err(format!("is not a whole number from {MIN} to {MAX}")),
        }
    }

    /// Where 0 is in range it is meant, as in `max_stops`.
    fn is_placeholder(value: &Value) -> bool {
        if MIN == 0 { value == false } else { is_zero_or_false(value) }
    }
}

/// A ceiling or a floor, up to `MAX`. 0 is unset.
pub struct Bound<const MAX: u64>;

impl<const MAX: u64> Kind for Bound<MAX> {
    type Value = f64;

    fn schema() -> Value {
        json!({ "type": "number" })
    }

    fn read(value: &Value) -> Result<Option<f64>, String> {
        match scalar(value)?.parse::<f64>() {
            Ok(number) if (0.0..=MAX as f64).contains(&number) => Ok((number > 0.0).then_some(number)),
            _ => Err(format!("is not a number from 0 to {MAX}, in digits with a point for decimals")),
        }
    }
}

/// An amount in the call's currency. 0 is unset.
pub struct Price;

impl Kind for Price {
    type Value = Amount;

    fn schema() -> Value {
        json!({ "type": "number" })
    }

    fn read(value: &Value) -> Result<Option<Amount>, String> {
        let text = scalar(value)?;
        let (whole, decimals) = text.split_once('.').unwrap_or((&text, "0"));
        if value.is_string() && decimals.len() == 3 {
            return Err("could be thousands or decimals. Write it without a separator, such as 1200".into());
        }
        let in_thousands = whole.split([',', ' ']).skip(1).all(|group| group.len() == 3);
        let digits = if in_thousands { text.replace([',', ' '], "") } else { text };
        let amount = Bound::<100_000_000_000>::read(&digits.into());
        let fix = "is not an amount. Write digits only, such as 500, and name the currency in currency";
        Ok(amount.map_err(|_| fix)?.and_then(Amount::new))
    }
}

pub struct Flag;

impl Kind for Flag {
    type Value = bool;

    fn schema() -> Value {
        json!({ "type": "boolean" })
    }

    fn read(value: &Value) -> Result<Option<bool>, String> {
        Ok(Some(yes_or_no(&scalar(value)?).ok_or("is not true or false")?))
    }

    /// False is meant, as in `use_fallback`.
    fn is_placeholder(value: &Value) -> bool {
        value.as_f64() == Some(0.0)
    }
}

pub struct CurrencyCode;

impl Kind for CurrencyCode {
    type Value = Currency;

    fn schema() -> Value {
        Text::schema()
    }

    fn read(value: &Value) -> Result<Option<Currency>, String> {
        Ok(Some(Currency::parse(&scalar(value)?).ok_or("is not an ISO currency code, such as USD or EUR")?))
    }
}

/// A closed set of words.
pub trait Choice: Copy + 'static {
    const NAMES: &[(&str, Self)];
    /// Accepted, but not advertised.
    const ALIASES: &[(&str, Self)] = &[];
}

pub struct OneOf<C>(PhantomData<C>);

impl<C: Choice> Kind for OneOf<C> {
    type Value = C;

    fn schema() -> Value {
        json!({ "type": "string", "enum": C::NAMES.iter().map(|(name, _)| name).collect_vec() })
    }

    fn read(value: &Value) -> Result<Option<C>, String> {
        choose(value, C::NAMES.iter().copied(), C::ALIASES).map(Some)
    }
}

/// Matches without regard to case, spaces or punctuation.
pub fn choose<T: Copy>(
    value: &Value,
    names: impl Iterator<Item = (&'static str, T)> + Clone,
    aliases: &[(&'static str, T)],
) -> Result<T, String> {
    let sent = squashed(&scalar(value)?);
    let found = names.clone().chain(aliases.iter().copied()).find(|(name, _)| squashed(name) == sent);
    found.map(|(_, choice)| choice).ok_or_else(|| {
        let mut names = names.map(|(name, _)| name);
        match misspelling_of(&sent, names.clone()) {
            Some(meant) => format!("is not known. Did you mean {meant}? The choices are {}", names.join(", ")),
            None => format!("is not known. The choices are {}", names.join(", ")),
        }
    })
}

/// The one name that is a single slip of the keyboard from `sent`. Two slips would turn "min" into "max".
pub fn misspelling_of<'a>(sent: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let is_one_slip_away = |name: &&str| {
        let name = squashed(name);
        name.len().abs_diff(sent.len()) <= 1 && strsim::osa_distance(&name, sent) == 1
    };
    names.filter(is_one_slip_away).exactly_one().ok()
}
