//! The replies' schemas. They are generated from the structs ahead of time, so that a cold start does none of it.

use serde_json::value::RawValue;

/// The kinds of reply that a tool gives, beside a refusal.
#[derive(Clone, Copy)]
pub enum Shape {
    Flights,
    Hotels,
    Homes,
    Comparison,
    Trips,
}

pub type OutputSchema = Option<&'static RawValue>;

impl Shape {
    pub fn output_schema(self) -> OutputSchema {
        let text = match self {
            Self::Flights => include_str!("../../schemas/flights.json"),
            Self::Hotels => include_str!("../../schemas/hotels.json"),
            Self::Homes => include_str!("../../schemas/homes.json"),
            Self::Comparison => include_str!("../../schemas/comparison.json"),
            Self::Trips => include_str!("../../schemas/trips.json"),
        };
        serde_json::from_str(text).ok()
    }
}

#[cfg(test)]
mod generated;
