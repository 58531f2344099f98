//! Types of argument, and whether a field of one may be left out.

use super::values::is_zero_or_false;
use serde_json::Value;
use std::marker::PhantomData;

/// A type of argument.
pub trait Kind {
    type Value;

    /// Flat, with one `type`: some clients refuse unions, references and numeric formats.
    fn schema() -> Value;

    /// `Ok(None)` is unset. The error follows the quoted value in a sentence, and gives the fix.
    fn read(value: &Value) -> Result<Option<Self::Value>, String>;

    /// Strict clients fill every argument that the model left out, with 0 or false. Such a value is unset, but for
    /// the few kinds to which it means something.
    fn is_placeholder(value: &Value) -> bool {
        is_zero_or_false(value)
    }
}

/// A kind as a struct's field: optional, unless it is [`Required`].
pub trait Field {
    type Kind: Kind;
    type Held;
    const REQUIRED: bool;
    const LISTED: bool = true;

    fn hold(value: Option<<Self::Kind as Kind>::Value>) -> Option<Self::Held>;
}

pub struct Required<K>(PhantomData<K>);

/// Accepted, but not worth a model's reading in `tools/list`.
pub struct Unlisted<K>(PhantomData<K>);

impl<K: Kind> Field for Unlisted<K> {
    type Kind = K;
    type Held = Option<K::Value>;
    const REQUIRED: bool = false;
    const LISTED: bool = false;

    fn hold(value: Option<K::Value>) -> Option<Self::Held> {
        Some(value)
    }
}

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
