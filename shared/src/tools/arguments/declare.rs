//! Declares groups of arguments, and reads a call's arguments into them.

use super::{Field, Kind, Problem, Reader};
use crate::search::Refusal;
use serde_json::{Map, Value, json};

/// A group of arguments.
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

    /// The tool still accepts the arguments that are left out. They are not worth a model's reading there.
    pub fn without<A: Arguments>(unlisted: &[&str]) -> Value {
        let mut schema = Self::of::<A>();
        if let Some(properties) = schema["properties"].as_object_mut() {
            properties.retain(|name, _| !unlisted.contains(&name.as_str()));
        }
        schema
    }

    pub fn add<F: Field>(&mut self, name: &'static str, description: &str) {
        if !F::LISTED {
            return;
        }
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

/// Declares a group that is made of other groups.
macro_rules! groups {
    (struct $whole:ident { $($name:ident: $group:ty,)+ }) => {
        pub struct $whole {
            $(pub $name: $group,)+
        }

        impl $crate::tools::arguments::Arguments for $whole {
            fn declare(schema: &mut $crate::tools::arguments::Schema) {
                $(<$group as $crate::tools::arguments::Arguments>::declare(schema);)+
            }

            fn read(reader: &mut $crate::tools::arguments::Reader) -> Option<Self> {
                $(let $name = <$group as $crate::tools::arguments::Arguments>::read(reader);)+
                Some(Self { $($name: $name?,)+ })
            }
        }
    };
}
pub(crate) use groups;

/// The one pass that reads a call's arguments, before anything is spent. It reports every problem at once.
pub fn read<A: Arguments>(arguments: &Value) -> Result<A, Refusal> {
    // Some clients send the whole object as JSON in a string.
    let in_text = arguments.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    let mut reader = Reader::new(in_text.as_ref().unwrap_or(arguments))?;
    let read = A::read(&mut reader);
    let problems = reader.finish();
    match read {
        Some(read) if problems.is_empty() => Ok(read),
        _ => Err(Problem::refusal(problems)),
    }
}
