//! `results`, which every reply has.

use crate::{model::Source, upstream::original_row};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde_json::{Map, Value};
use std::borrow::Cow;

#[derive(Serialize, JsonSchema)]
pub struct Results<T> {
    /// Live prices only.
    pub results: Vec<T>,
    /// How many rows `results` has.
    result_count: usize,
    /// The same as `result_count`.
    results_returned: usize,
    /// How many rows were found, of which `results` shows some.
    results_total: usize,
}

impl<T> Results<T> {
    pub fn new(results: Vec<T>, found: usize) -> Self {
        Self { result_count: results.len(), results_returned: results.len(), results_total: found, results }
    }
}

/// Our row, or with `verbose` the upstream's own.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Row<T> {
    Ours(T),
    Original(Map<String, Value>),
}

impl<T> Row<T> {
    pub fn new(verbose: bool, source: &Source, ours: impl FnOnce() -> T) -> Self {
        if verbose && let Some(row) = original_row(source) {
            return Self::Original(row);
        }
        Self::Ours(ours())
    }
}

/// The upstream's rows are not ours to describe.
impl<T: JsonSchema> JsonSchema for Row<T> {
    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn schema_id() -> Cow<'static, str> {
        T::schema_id()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        T::json_schema(generator)
    }
}
