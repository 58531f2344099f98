//! What to say of an argument that a tool does not have.

use super::{
    misspelling_of, scalar,
    synonyms::is_name_for,
    values::{is_zero_or_false, quote},
};
use serde_json::Value;

/// Names that we know and cannot take.
struct Advice {
    names: &'static [&'static str],
    /// It is true on the tools that have this argument.
    on_tools_with: &'static str,
    /// Follows the quoted value in a sentence.
    words: &'static str,
}

/// The first that fits is given.
const ADVICE: &[Advice] = &[
    Advice {
        names: &["rooms"],
        on_tools_with: "min_bedrooms",
        words: "cannot be searched: a price is for one home. For a home with several bedrooms, give min_bedrooms",
    },
    Advice {
        names: &["rooms"],
        on_tools_with: "providers",
        words: "cannot be compared: Airbnb prices whole homes. Call search_hotels for several rooms",
    },
    Advice {
        names: &["arrival_date"],
        on_tools_with: "arrive_by",
        words: "cannot be searched. arrive_by sets the latest landing",
    },
    Advice {
        names: &["nights", "stay", "stay_nights"],
        on_tools_with: "nights_before",
        words: "could be the stay before this leg or after it. Give nights_before, on the leg that follows the stay",
    },
    Advice {
        names: &["return_date_from", "return_date_to", "return_dates"],
        on_tools_with: "return_date",
        words: "cannot be searched. Give one return_date, or trip lengths in nights, such as \"5-7\"",
    },
    Advice {
        names: &["stops"],
        on_tools_with: "max_stops",
        words: "means different things in different tools. Give max_stops, where 0 is nonstop",
    },
    Advice {
        names: &["max_duration", "max_flight_duration"],
        on_tools_with: "max_duration_hours",
        words: "has no unit. Give max_duration_hours",
    },
    Advice {
        names: &["max_price", "price_max", "budget"],
        on_tools_with: "budget_per_night",
        words: "could be for a night or for the stay. Give budget_per_night",
    },
    Advice {
        names: &["max_price", "min_price", "budget"],
        on_tools_with: "price_max",
        words: "could be for a night or for the stay. Give price_min or price_max, which are nightly rates",
    },
];

/// `sent` is the name in lower case and without punctuation. `None` if the value asks for what the tool does anyway.
pub fn complaint_about(sent: &str, value: &Value, declared: &[&'static str]) -> Option<String> {
    let is_one_of = |names: &[&str]| names.iter().any(|name| is_name_for(name, sent));
    let given = quote(value);
    if is_one_of(&["rooms"]) && scalar(value).is_ok_and(|count| count.parse() == Ok(1.0)) {
        return None;
    }

    let is_one_way = declared.contains(&"departure_date") && !declared.contains(&"return_date");
    let is_one_way = is_one_way && !declared.contains(&"nights_before");
    if is_one_way
        && (sent.starts_with("return") || is_one_of(&["return_date", "nights", "max_return_stops", "back_by"]))
    {
        if is_zero_or_false(value) {
            return None;
        }
        return Some(format!("{given} is for a return, and this tool is one-way. Call search_roundtrip_flights"));
    }

    if let Some(advice) =
        ADVICE.iter().find(|advice| declared.contains(&advice.on_tools_with) && is_one_of(advice.names))
    {
        // "stops: 0" asks for something, unlike "rooms: 0".
        if is_zero_or_false(value) && sent != "stops" {
            return None;
        }
        return Some(format!("{given} {}", advice.words));
    }

    let fix = match misspelling_of(sent, declared.iter().copied()) {
        Some(meant) => format!("Did you mean {meant}? If not, remove it"),
        None => "Remove it".into(),
    };
    Some(format!("this tool has no such argument (given {given}). {fix}"))
}
