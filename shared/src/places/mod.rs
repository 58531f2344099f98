//! Airports and cities.

mod code;

pub use code::Code;

/// What a caller named: one airport, or a city with several.
#[derive(Clone, Debug)]
pub struct Place {
    pub code: Code,
    /// `None` for a code that the table lacks.
    pub name: Option<String>,
    /// The busiest first.
    pub airports: Vec<Code>,
    /// Set for an airport that was added for being near an origin.
    pub distance_km: Option<u32>,
}

impl Place {
    pub fn is_city(&self) -> bool {
        self.airports.len() > 1
    }

    /// Text that [`resolve`] reads as this same place.
    pub fn argument(&self) -> String {
        self.code.to_string()
    }

    /// Whether a flight from or to `airport` answers a question about this place.
    pub fn is_served_by(&self, airport: Code) -> bool {
        self.airports.contains(&airport)
    }
}

/// The places in one text. The error says what is wrong and how to put it right.
pub fn resolve(text: &str) -> Result<Vec<Place>, String> {
    let words = text.split([',', ';', '|', '/', ' ']).filter(|word| !word.is_empty());
    let place = |code| Place { code, name: None, airports: vec![code], distance_km: None };
    words
        .map(|word| Code::parse(word).map(place).ok_or("is not a three-letter IATA code, such as JFK".into()))
        .collect()
}
