//! Reads the upstream's JSON in one pass, and forgives it: a value of the wrong type is unknown, not an error.

use crate::model::{Amount, Text};
use bytes::Bytes;
use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
};
use std::{borrow::Cow, fmt, marker::PhantomData};

/// Any JSON value. An object is read as an `Object`, and a list as a list of such values.
#[derive(Default)]
pub(super) enum Loose<'a, Object = IgnoredAny> {
    #[default]
    Unknown,
    Flag(bool),
    Number(f64),
    Text(Cow<'a, str>),
    List(Vec<Self>),
    Object(Object),
}

/// Far more items than any search asks for. Tiny ones take many times their size once parsed.
const MOST_ITEMS: usize = 500;

impl<'a, Object> Loose<'a, Object> {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    /// Text that outlives the parse. It points into `answer` where it can, which saves a copy.
    pub fn kept_from(&self, answer: &Bytes) -> Option<Text> {
        match self {
            Self::Text(text) if text.is_empty() => None,
            Self::Text(Cow::Borrowed(text)) => Text::try_from(answer.slice_ref(text.as_bytes())).ok(),
            Self::Text(Cow::Owned(text)) => Some(Text::from(text.as_str())),
            _ => None,
        }
    }

    /// Not negative. It may have come as text.
    pub fn number(&self) -> Option<f64> {
        let number = match self {
            Self::Number(number) => *number,
            Self::Text(text) => text.parse().ok()?,
            _ => return None,
        };
        (number.is_finite() && number >= 0.0).then_some(number)
    }

    pub fn count(&self) -> Option<u32> {
        self.number().map(|number| number as u32)
    }

    pub fn amount(&self) -> Option<Amount> {
        Amount::new(self.number()?)
    }

    pub fn flag(&self) -> Option<bool> {
        match self {
            Self::Flag(flag) => Some(*flag),
            _ => None,
        }
    }

    pub fn list(&self) -> Option<&[Self]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn object(&self) -> Option<&Object> {
        match self {
            Self::Object(object) => Some(object),
            _ => None,
        }
    }
}

impl<'de: 'a, 'a, Object: Deserialize<'de>> Deserialize<'de> for Loose<'a, Object> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue { depth: 0, read: PhantomData })
    }
}

struct AnyValue<'a, Object> {
    /// How many lists it lies in.
    depth: usize,
    read: PhantomData<Loose<'a, Object>>,
}

impl<'de: 'a, 'a, Object: Deserialize<'de>> serde::de::DeserializeSeed<'de> for AnyValue<'a, Object> {
    type Value = Loose<'a, Object>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de: 'a, 'a, Object: Deserialize<'de>> Visitor<'de> for AnyValue<'a, Object> {
    type Value = Loose<'a, Object>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Loose::Unknown)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Self::Value, E> {
        Ok(Loose::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(Loose::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok(Loose::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
        Ok(Loose::Number(number))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Self::Value, E> {
        Ok(Loose::Text(Cow::Borrowed(text)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Loose::Text(Cow::Owned(text.to_owned())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        // The upstream has no lists of lists, and they would multiply the bound on items.
        while self.depth == 0 && items.len() < MOST_ITEMS {
            match list.next_element_seed(AnyValue { depth: 1, read: PhantomData })? {
                Some(item) => items.push(item),
                None => return Ok(Loose::List(items)),
            }
        }
        if list.next_element::<IgnoredAny>()?.is_some() {
            while list.next_element::<IgnoredAny>()?.is_some() {}
            // It stands for what was left unread, so that the list is known to be incomplete.
            items.push(Loose::Unknown);
        }
        Ok(Loose::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Self::Value, A::Error> {
        Object::deserialize(MapAccessDeserializer::new(object)).map(Loose::Object)
    }
}
