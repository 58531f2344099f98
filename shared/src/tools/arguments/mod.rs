//! Each argument is declared once, with [`arguments!`]. Its parser and its schema both come from that declaration.

pub mod dates;
mod kinds;
mod lists;
mod reader;

pub use kinds::*;
pub use lists::{List, MOST_PLACES, Places};
pub use reader::{Given, Problem, Reader, read};

use serde_json::{Map, Value, json};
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

/// A group of arguments. A tool takes a tuple of groups.
pub trait Arguments: Sized {
    fn declare(schema: &mut Schema);

    /// `None` once a problem has been noted on the reader.
    fn read(reader: &mut Reader) -> Option<Self>;
}

#[derive(Default)]
pub struct Schema {
    properties: Map<String, Value>,
    required: Vec<&'static str>,
}

impl Schema {
    pub fn of<A: Arguments>() -> Value {
        let mut schema = Self::default();
        A::declare(&mut schema);
        json!({ "type": "object", "properties": schema.properties, "required": schema.required })
    }

    pub fn add<F: Field>(&mut self, name: &'static str, description: &str) {
        let mut property = F::Kind::schema();
        property["description"] = description.trim().into();
        self.properties.insert(name.into(), property);
        self.required.extend(F::REQUIRED.then_some(name));
    }
}

/// Declares a group. A field's doc comment is its description, and a field that no code reads is a compiler
/// warning, so no argument can be accepted and then ignored.
macro_rules! arguments {
    (struct $group:ident { $($(#[doc = $doc:literal])+ $name:ident: $kind:ty,)+ }) => {
        pub struct $group {
            $(pub $name: <$kind as $crate::tools::arguments::Field>::Held,)+
        }

        impl $crate::tools::arguments::Arguments for $group {
            fn declare(schema: &mut $crate::tools::arguments::Schema) {
                $(schema.add::<$kind>(stringify!($name), concat!($($doc),+));)+
            }

            fn read(reader: &mut $crate::tools::arguments::Reader) -> Option<Self> {
                $(let $name = reader.take::<$kind>(stringify!($name));)+
                Some(Self { $($name: $name?,)+ })
            }
        }
    };
}
pub(crate) use arguments;

impl<A: Arguments, B: Arguments> Arguments for (A, B) {
    fn declare(schema: &mut Schema) {
        A::declare(schema);
        B::declare(schema);
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        A::read(reader).zip(B::read(reader))
    }
}
