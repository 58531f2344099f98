//! The replies' schemas. They are generated from the structs ahead of time, so that a cold start does none of it.

use schemars::Schema;
use serde_json::{Value, value::RawValue};

/// The kinds of reply that a tool gives, beside a refusal.
#[derive(Clone, Copy)]
pub enum Shape {
    Flights,
    Destinations,
    Tours,
    Hotels,
    Homes,
    Comparison,
    Trips,
    Watches,
}

impl Shape {
    pub fn output_schema(self) -> Option<&'static RawValue> {
        let text = match self {
            Self::Flights => include_str!("../../schemas/flights.json"),
            Self::Destinations => include_str!("../../schemas/destinations.json"),
            Self::Tours => include_str!("../../schemas/tours.json"),
            Self::Hotels => include_str!("../../schemas/hotels.json"),
            Self::Homes => include_str!("../../schemas/homes.json"),
            Self::Comparison => include_str!("../../schemas/comparison.json"),
            Self::Trips => include_str!("../../schemas/trips.json"),
            Self::Watches => include_str!("../../schemas/watches.json"),
        };
        serde_json::from_str(text).ok()
    }
}

/// For a group of keys that is flattened into some replies only. Such keys can be absent, and also null.
pub(super) fn keys_may_be_null(group: &mut Schema) {
    if let Some(Value::Object(properties)) = group.get_mut("properties") {
        for property in properties.values_mut().filter_map(Value::as_object_mut) {
            property.insert("nullable".into(), true.into());
        }
    }
}

#[cfg(test)]
mod generated;
