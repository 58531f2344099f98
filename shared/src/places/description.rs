//! Airports as timetables and airlines describe them: "Heathrow", "Milan Bergamo", "New York JFK".

use super::{
    code::Code,
    containment::lies_in,
    index, key,
    reading::{Kind, Reading},
    table::{self, Entry},
};
use itertools::Itertools;
use std::collections::BTreeSet;

/// Airlines lend a city's name to airports this far from it.
const BORROWED_NAME_KM: f64 = 160.0;
/// An airport also goes by the name of a town this near.
const NEIGHBOUR_KM: f64 = 45.0;
/// A word that this many rows have, such as "san", is no way to find one.
const MOST_ROWS_FOR_A_WORD: usize = 40;
/// So many words of one airport's names are no coincidence.
const WORDS_OF_A_NAME: usize = 3;
/// Texts add and drop these freely.
const LOOSE_WORDS: [&str; 12] =
    ["de", "di", "du", "da", "do", "del", "of", "regional", "municipal", "field", "national", "metropolitan"];

/// The airports that account for every word of the text. A part of a name is enough only if the text says that it is
/// an airport's, or is long, and no other airport has those words.
pub(super) fn airports_described(text: &str, says_airport: bool) -> Vec<Reading> {
    let words = firm_words(text);
    let (mut named, mut hinted) = (Vec::new(), Vec::new());
    for entry in airports_with_any(&words) {
        let (vocabulary, airport) = (Vocabulary::of(entry), Reading::from(entry));
        let (own, other): (Vec<&str>, Vec<&str>) =
            words.iter().map(String::as_str).partition(|word| vocabulary.has(word));
        let other = other.join(" ");
        // Stray words match some airstrip's name too easily.
        if airport.size() == 0 && !says_airport {
            continue;
        }
        if !vocabulary.is_named_by(&own) {
            if other.is_empty() && (says_airport || own.len() >= WORDS_OF_A_NAME) {
                hinted.push(airport);
            }
        } else if other.is_empty() || lies_in(&airport, &other) || borrows_name(&airport, &other) {
            named.push((own.len(), airport));
        }
    }
    if named.is_empty() && hinted.len() == 1 {
        return hinted;
    }
    // In "Milan Bergamo" each word could be the borrowed one. The airport with both in its name is meant.
    named.into_iter().max_set_by_key(|(words, _)| *words).into_iter().map(|(_, airport)| airport).collect()
}

/// The airports that have every word of the text somewhere in their names. They are only ever suggested.
pub(super) fn airports_like(text: &str) -> Vec<Reading> {
    let words = firm_words(text);
    let has_all = |airport: &Entry| {
        let vocabulary = Vocabulary::of(*airport);
        words.iter().all(|word| vocabulary.has(word))
    };
    airports_with_any(&words).into_iter().filter(has_all).map(Reading::from).collect()
}

fn firm_words(text: &str) -> Vec<String> {
    let mut words = key::words(text);
    // Initials, as in "John F. Kennedy", come and go.
    words.retain(|word| word.chars().count() > 1 && !LOOSE_WORDS.contains(&word.as_str()));
    words
}

fn airports_with_any(words: &[String]) -> Vec<Entry> {
    let mut codes = BTreeSet::new();
    for word in words {
        let rows = index::with_word(word).take(MOST_ROWS_FOR_A_WORD + 1).collect_vec();
        if rows.len() <= MOST_ROWS_FOR_A_WORD {
            codes.extend(rows.iter().flat_map(Entry::airports));
        }
        codes.extend(Code::parse(word));
    }
    codes.into_iter().filter_map(table::airport).collect()
}

/// Whether the text names a larger city or a town nearby, as "Paris" does for Beauvais.
fn borrows_name(airport: &Reading, text: &str) -> bool {
    index::named(text).iter().any(|named| {
        let lender = named.reading;
        let reach = match lender.kind {
            Kind::City if lender.size() >= airport.size() => BORROWED_NAME_KM,
            Kind::Town => NEIGHBOUR_KM,
            _ => return false,
        };
        lender.km_to(airport).is_some_and(|km| km <= reach)
    })
}

/// The words of an airport's names and of its city's, name by name.
struct Vocabulary {
    code: String,
    names: Vec<Vec<String>>,
    city_names: Vec<Vec<String>>,
}

impl Vocabulary {
    fn of(airport: Entry) -> Self {
        let words_of = |entry: Entry| Reading::from(entry).names().map(firm_words).collect_vec();
        Self {
            code: airport.code.as_str().to_ascii_lowercase(),
            names: words_of(airport),
            city_names: airport.city().map(words_of).unwrap_or_default(),
        }
    }

    fn has(&self, word: &str) -> bool {
        self.code == word || self.names.iter().chain(&self.city_names).flatten().any(|other| other == word)
    }

    /// Whether the words have its city's name, or all that one of its own names adds to that.
    fn is_named_by(&self, words: &[&str]) -> bool {
        let is_given = |word: &String| words.contains(&word.as_str());
        let is_citys = |word: &String| self.city_names.iter().flatten().any(|other| other == word);
        let has_city = self.city_names.iter().any(|name| !name.is_empty() && name.iter().all(is_given));
        let has_own_part = self.names.iter().any(|name| {
            let mut own_part = name.iter().filter(|word| !is_citys(word)).peekable();
            own_part.peek().is_some() && own_part.all(is_given)
        });
        has_city || has_own_part
    }
}
