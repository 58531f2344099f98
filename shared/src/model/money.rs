//! Amounts of money. Two currencies are never added, and never compared.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use std::{cmp::Ordering, fmt};

/// An ISO 4217 code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, JsonSchema)]
#[schemars(with = "String")]
pub struct Currency(iso_currency::Currency);

impl Currency {
    /// XXX, for a price that is in some currency that we cannot name.
    pub const UNKNOWN: Self = Self(iso_currency::Currency::XXX);

    /// In any letter case.
    pub fn parse(code: &str) -> Option<Self> {
        let mut letters: [u8; 3] = code.as_bytes().try_into().ok()?;
        letters.make_ascii_uppercase();
        iso_currency::Currency::from_code(str::from_utf8(&letters).ok()?).map(Self)
    }

    pub fn code(self) -> &'static str {
        self.0.code()
    }

    /// Its smallest unit, in thousandths: 10 for a cent, and 1,000 for a yen.
    fn smallest_unit(self) -> u64 {
        match self.0.exponent() {
            Some(0) => 1000,
            Some(3..) => 1,
            _ => 10,
        }
    }
}

impl Default for Currency {
    fn default() -> Self {
        Self(iso_currency::Currency::USD)
    }
}

impl fmt::Display for Currency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

impl Serialize for Currency {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

/// A positive figure, in a currency that its context names.
// It is held in thousandths, so that ties are exact. It cannot be added: that takes a `Money`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, JsonSchema)]
#[schemars(with = "f64")]
pub struct Amount(u64);

impl Amount {
    /// Zero, negative and absurd figures are unknown prices, which must never rank as the cheapest.
    pub fn new(figure: f64) -> Option<Self> {
        if !(0.001..1e12).contains(&figure) {
            return None;
        }
        Some(Self((figure * 1000.0).round() as u64))
    }

    pub fn figure(self) -> f64 {
        self.0 as f64 / 1000.0
    }

    pub fn of(self, currency: Currency) -> Money {
        Money { amount: self, currency }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.figure().fmt(f)
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(1000) {
            serializer.serialize_u64(self.0 / 1000)
        } else {
            serializer.serialize_f64(self.figure())
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Money {
    pub amount: Amount,
    pub currency: Currency,
}

impl Money {
    /// `None` if the currencies differ.
    pub fn plus(self, other: Self) -> Option<Self> {
        if self.currency != other.currency {
            return None;
        }
        Some(Amount(self.amount.0.checked_add(other.amount.0)?).of(self.currency))
    }

    /// `None` if there are no parts, one is unknown, or the currencies differ.
    pub fn sum(mut parts: impl Iterator<Item = Option<Self>>) -> Option<Self> {
        let first = parts.next()??;
        parts.try_fold(first, |total, part| total.plus(part?))
    }

    pub fn times(self, count: usize) -> Self {
        Amount(self.amount.0.saturating_mul(count as u64)).of(self.currency)
    }

    /// One of `shares` equal parts, rounded to the currency's smallest unit.
    pub fn per(self, shares: usize) -> Self {
        let unit = self.currency.smallest_unit();
        let units = self.amount.0 as f64 / shares.max(1) as f64 / unit as f64;
        Amount(units.round() as u64 * unit).of(self.currency)
    }
}

/// There is no order across currencies, so `<`, `>` and `==` are then all false.
impl PartialOrd for Money {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if self.currency != other.currency {
            return None;
        }
        Some(self.amount.cmp(&other.amount))
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.amount, self.currency)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn money(figure: f64, code: &str) -> Money {
        Amount::new(figure).unwrap().of(Currency::parse(code).unwrap())
    }

    #[test]
    fn currencies_neither_add_nor_compare() {
        let (dollars, yen) = (money(900.0, "USD"), money(45_000.0, "JPY"));
        assert_eq!(dollars.plus(yen), None);
        assert_eq!(dollars.partial_cmp(&yen), None);
        assert_eq!(dollars.plus(money(0.1, "usd")), Some(money(900.1, "USD")));
    }

    #[test]
    fn shares_round_to_the_currencys_own_unit() {
        assert_eq!(money(1000.0, "JPY").per(3), money(333.0, "JPY"));
        assert_eq!(money(1000.0, "EUR").per(3), money(333.33, "EUR"));
        assert_eq!(money(1000.0, "KWD").per(3), money(333.333, "KWD"));
    }
}
