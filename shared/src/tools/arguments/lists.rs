//! Lists, which arrive as arrays, as JSON inside a string, or joined by punctuation.

use super::{
    Kind, Text, scalar_within,
    values::{is_unset, quote},
};
use crate::places::{self, Place};
use itertools::Itertools;
use serde_json::{Value, json};
use std::marker::PhantomData;

/// Tried in turn on text that is not one value. Dates and some names hold the later ones.
const SEPARATORS: [&[char]; 3] = [&[',', ';', '|', '\n'], &['/'], &[' ']];
pub const MOST_PLACES: usize = 30;
/// One string may hold all of a side's places.
const LONGEST_PLACE_LIST: usize = 1000;

pub struct List<K, const MAX: usize>(PhantomData<K>);

impl<K: Kind, const MAX: usize> Kind for List<K, MAX> {
    type Value = Vec<K::Value>;

    fn schema() -> Value {
        json!({ "type": "array", "items": K::schema() })
    }

    fn read(value: &Value) -> Result<Option<Self::Value>, String> {
        let mut values = Vec::new();
        for item in items(value) {
            values.extend(read_joined::<K>(&item, &SEPARATORS).map_err(|fault| blame(value, fault))?);
            if values.len() > MAX {
                return Err(format!("has more than {MAX} items"));
            }
        }
        Ok(Some(values).filter(|values| !values.is_empty()))
    }
}

pub fn items(value: &Value) -> Vec<Value> {
    let items = match value {
        Value::Array(items) => items.clone(),
        Value::String(text) if text.trim().starts_with('[') => serde_json::from_str(text).unwrap_or_else(|_| {
            // A Python list, as in ['JFK', 'LHR'].
            vec![text.replace(['[', ']', '\'', '"'], "").into()]
        }),
        other => vec![other.clone()],
    };
    items.into_iter().filter(|item| !is_unset(item)).collect()
}

/// The error has the piece at fault, cut no finer than the first separators that the text holds.
pub(super) fn read_joined<K: Kind>(item: &Value, separators: &[&[char]]) -> Result<Vec<K::Value>, (Value, String)> {
    let whole = match K::read(item) {
        Ok(value) => return Ok(value.into_iter().collect()),
        Err(complaint) => (item.clone(), complaint),
    };
    let Some(text) = item.as_str().map(str::trim) else { return Err(whole) };
    let Some(level) = separators.iter().position(|marks| text.contains(*marks)) else { return Err(whole) };
    let (marks, finer) = (separators[level], &separators[level + 1..]);
    let mut values = Vec::new();
    for piece in text.split(marks) {
        let piece = Value::from(piece.trim());
        if is_unset(&piece) || piece == "or" || piece == "and" {
            continue;
        }
        match read_joined::<K>(&piece, finer) {
            Ok(read) => values.extend(read),
            Err(in_piece) if marks == SEPARATORS[0] => return Err(in_piece),
            // A slash or a space may belong to the value, so all of it is at fault.
            Err(_) => return Err(whole),
        }
    }
    Ok(values)
}

/// The parts of a list that "or" and "and" join.
pub fn split_at_words(text: &str) -> Vec<String> {
    let words = text.split_whitespace().collect_vec();
    let mut pieces = Vec::new();
    let mut start = 0;
    for (at, word) in words.iter().enumerate() {
        let is_joining_word = word.eq_ignore_ascii_case("or") || word.eq_ignore_ascii_case("and");
        // OR is also an airline's code, which it must be when it has nothing to join.
        let is_code = *word == "OR" && (at == 0 || at + 1 == words.len());
        if is_joining_word && !is_code && words.len() > 1 {
            pieces.push(words[start..at].join(" "));
            start = at + 1;
        }
    }
    pieces.push(words[start..].join(" "));
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

pub fn blame(list: &Value, (item, complaint): (Value, String)) -> String {
    if item == *list { complaint } else { format!("has {}, which {complaint}", quote(&item)) }
}

/// The places in one item of `list`.
pub fn places_in(list: &Value, item: Value) -> Result<Vec<Place>, String> {
    let resolved = scalar_within(&item, LONGEST_PLACE_LIST).and_then(|text| places::resolve(&text));
    resolved.map_err(|complaint| blame(list, (item, complaint)))
}

/// Airports and cities, by code or by name. "Paris, France" is one place, so the table does the splitting.
pub struct Places;

impl Kind for Places {
    type Value = Vec<Place>;

    fn schema() -> Value {
        Text::schema()
    }

    fn read(value: &Value) -> Result<Option<Vec<Place>>, String> {
        let mut found: Vec<Place> = Vec::new();
        for item in items(value) {
            for place in places_in(value, item)? {
                // A city and the airport that shares its code are one entry in the reply: the city.
                match found.iter_mut().find(|other| other.code == place.code) {
                    Some(other) if place.where_to_sleep() != other.where_to_sleep() => {
                        other.shared_with = place.where_to_sleep();
                    }
                    Some(other) if place.is_city() => *other = place,
                    Some(_) => {}
                    None => found.push(place),
                }
            }
            if found.len() > MOST_PLACES {
                return Err(format!("has more than {MOST_PLACES} places"));
            }
        }
        Ok(Some(found).filter(|found| !found.is_empty()))
    }
}
