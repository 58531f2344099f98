//! Round, fixed exchange rates.

use super::airports::Code;

/// Code, sign, and units to the US dollar. Any other code is at par.
const RATES: [(&str, &str, f64); 10] = [
    ("USD", "$", 1.0),
    ("EUR", "€", 0.9),
    ("GBP", "£", 0.8),
    ("ILS", "₪", 3.5),
    ("JPY", "¥", 150.0),
    ("CNY", "CN¥", 7.0),
    ("INR", "₹", 85.0),
    ("CAD", "CA$", 1.4),
    ("AUD", "A$", 1.5),
    ("CHF", "CHF ", 0.85),
];

pub(crate) struct Currency {
    /// In the letter case of the request, which booking links echo.
    pub as_sent: String,
    pub code: String,
    pub sign: String,
    rate: f64,
}

impl Currency {
    pub fn parse(text: &str) -> Option<Self> {
        let code = Code::parse(text)?.to_string();
        let known = RATES.iter().find(|(known, ..)| *known == code);
        let (sign, rate) = known.map_or_else(|| (format!("{code} "), 1.0), |&(_, sign, rate)| (sign.to_owned(), rate));
        Some(Self { as_sent: text.to_owned(), code, sign, rate })
    }

    /// In whole units, as the upstream gives prices.
    pub fn convert(&self, dollars: f64) -> u64 {
        (dollars * self.rate).round() as u64
    }
}
