//! Types of argument, and whether a field of one may be left out.

use serde_json::Value;
use std::marker::PhantomData;

/// A type of argument.
pub trait Kind {
    type Value;

    /// Flat, with one `type`: some clients refuse unions, references and numeric formats.
    fn schema() -> Value;

    /// `Ok(None)` is unset. The error follows the quoted value in a sentence, and gives the fix.
    fn read(value: &Value) -> Result<Option<Self::Value>, String>;
}

/// A kind as a struct's field: optional, unless it is [`Required`].
pub trait Field {
    type Kind: Kind;
    type Held;
    const REQUIRED: bool;

    fn hold(value: Option<<Self::Kind as Kind>::Value>) -> Option<Self::Held>;
}

pub struct Required<K>(PhantomData<K>);

impl<K: Kind> Field for K {
    type Kind = K;
    type Held = Option<K::Value>;
    const REQUIRED: bool = false;

    fn hold(value: Option<K::Value>) -> Option<Self::Held> {
        Some(value)
    }
}

impl<K: Kind> Field for Required<K> {
    type Kind = K;
    type Held = K::Value;
    const REQUIRED: bool = true;

    fn hold(value: Option<K::Value>) -> Option<K::Value> {
        value
    }
}
