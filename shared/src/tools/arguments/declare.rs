//! Declares groups of arguments, and reads a call's arguments into them.

use super::{Field, Kind, Problem, Reader, reader::is_meant};
use crate::{search::Refusal, text::squashed};
use serde_json::{Map, Value, json};
use std::borrow::Cow;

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
        Self::keeping::<A>(|_| true)
    }

    /// The tool still accepts the arguments that are left out. They are not worth a model's reading there.
    pub fn without<A: Arguments>(unlisted: &[&str]) -> Value {
        Self::keeping::<A>(|name| !unlisted.contains(&name))
    }

    /// Likewise, for a tool that lists few of its arguments.
    pub fn only<A: Arguments>(listed: &[&str]) -> Value {
        Self::keeping::<A>(|name| listed.contains(&name))
    }

    fn keeping<A: Arguments>(is_listed: impl Fn(&str) -> bool) -> Value {
        let mut schema = Self::default();
        A::declare(&mut schema);
        schema.properties.retain(|name, _| is_listed(name));
        json!({ "type": "object", "properties": schema.properties, "required": schema.required })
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
    ($(#[derive($derived:ident)])? struct $group:ident { $($(#[doc = $doc:literal])+ $name:ident: $kind:ty,)+ }) => {
        $(#[derive($derived)])?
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
    read_or_problems(arguments).map_err(Problem::refusal)
}

/// Reads an object that is itself an argument. The error is its first problem.
pub fn read_within<A: Arguments>(object: &Value) -> Result<A, Problem> {
    let unread = || Problem::new("arguments", "cannot be read");
    read_or_problems(object).map_err(|problems| problems.into_iter().next().unwrap_or_else(unread))
}

fn read_or_problems<A: Arguments>(arguments: &Value) -> Result<A, Vec<Problem>> {
    let arguments = unwrapped(arguments);
    let mut reader = Reader::new(&arguments).map_err(|problem| vec![problem])?;
    let read = A::read(&mut reader);
    let problems = reader.finish();
    match read {
        Some(read) if problems.is_empty() => Ok(read),
        _ => Err(problems),
    }
}

/// Some clients send the whole object as JSON in a string.
fn unwrapped(arguments: &Value) -> Cow<'_, Value> {
    let in_text = arguments.as_str().and_then(|text| serde_json::from_str(text).ok());
    in_text.map_or(Cow::Borrowed(arguments), Cow::Owned)
}

/// The call's arguments as a continuation repeats them: without the unset ones, and those that it sets itself.
pub fn to_repeat(arguments: &Value) -> Map<String, Value> {
    let mut fields = unwrapped(arguments).as_object().cloned().unwrap_or_default();
    fields
        .retain(|name, value| is_meant(name, value) && !["progress", "pricetobeat"].contains(&squashed(name).as_str()));
    fields
}
