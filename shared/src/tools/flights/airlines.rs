//! Lists of airlines, by code or by name.

use crate::{
    places,
    text::squashed,
    tools::arguments::{Kind, List, Text, blame, items, scalar, split_at_words},
};
use itertools::Itertools;
use serde_json::Value;

const MOST_AIRLINES: usize = 50;
const ALLIANCES: [&str; 3] = ["staralliance", "oneworld", "skyteam"];

/// IATA codes. A name stands for all of its brand's.
pub struct Airlines;

impl Kind for Airlines {
    type Value = Vec<String>;

    fn schema() -> Value {
        List::<Text, MOST_AIRLINES>::schema()
    }

    fn read(value: &Value) -> Result<Option<Vec<String>>, String> {
        let mut codes = Vec::new();
        for item in items(value) {
            for piece in pieces_of(&item) {
                let found = scalar(&piece).and_then(|text| codes_of(&text));
                codes.extend(found.map_err(|complaint| blame(value, (piece, complaint)))?);
                if codes.len() > MOST_AIRLINES {
                    return Err(format!("has more than {MOST_AIRLINES} airline codes"));
                }
            }
        }
        Ok(if codes.is_empty() { None } else { Some(codes) })
    }
}

fn pieces_of(item: &Value) -> Vec<Value> {
    let Some(text) = item.as_str() else { return vec![item.clone()] };
    text.split([',', ';', '|', '/', '&', '+', '\n']).flat_map(split_at_words).map(Value::from).collect()
}

/// From one name, or from codes with spaces between.
fn codes_of(text: &str) -> Result<Vec<String>, String> {
    if is_code(text) {
        return Ok(vec![text.to_uppercase()]);
    }
    // Names come first, since "El Al" is also two well-formed codes.
    if let Some(codes) = places::airline_codes(text) {
        return Ok(codes.into_iter().map(String::from).collect());
    }
    let words = text.split(' ').collect_vec();
    let hides_a_name = words.windows(2).any(|pair| squashed(&pair.concat()) == "elal");
    if words.iter().all(|word| is_code(word)) && !hides_a_name {
        return Ok(words.iter().map(|word| word.to_uppercase()).collect());
    }

    if ALLIANCES.contains(&squashed(text).as_str()) {
        return Err("is an alliance, and only airlines can be searched. List its airlines".into());
    }
    let fix = "Give each airline's full name or two-character IATA code, with commas between";
    match places::airlines_like(text).join(" or ").as_str() {
        "" => Err(format!("is not an airline that we know. {fix}")),
        alike => Err(format!("is not the full name of an airline that we know. Did you mean {alike}? {fix}")),
    }
}

fn is_code(word: &str) -> bool {
    word.len() == 2 && word.bytes().all(|c| c.is_ascii_alphanumeric())
}
