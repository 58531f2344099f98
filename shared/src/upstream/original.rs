//! A row exactly as the upstream sent it, for callers who ask for `verbose`.

use crate::model::Source;
use serde::Deserialize;
use serde_json::{Map, Value, value::RawValue};

#[derive(Deserialize)]
struct Page<'a> {
    #[serde(borrow)]
    properties: Vec<&'a RawValue>,
}

/// Fares come as a list, stays as a page, and a hotel by name as a row of its own.
pub fn original_row(source: &Source) -> Option<Map<String, Value>> {
    let Some(position) = source.position else {
        return serde_json::from_slice(&source.answer).ok();
    };
    let rows = match serde_json::from_slice::<Vec<&RawValue>>(&source.answer) {
        Ok(rows) => rows,
        Err(_) => serde_json::from_slice::<Page>(&source.answer).ok()?.properties,
    };
    serde_json::from_str(rows.get(position)?.get()).ok()
}
