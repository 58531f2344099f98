//! The form in which names are compared: without case, accents or punctuation, and each in its own script.
//! Transliterating would make 巴黎 (Paris) Bali. The build script shares this file.

use unicode_normalization::UnicodeNormalization;

/// An index record holds a table's number above this many bits of a line's offset.
pub const OFFSET_BITS: u32 = 28;

pub const AIRPORT_WORDS: [&str; 10] = [
    "airport",
    "international",
    "intl",
    "aeropuerto",
    "aeroporto",
    "aeroport",
    "flughafen",
    "internacional",
    "internazionale",
    "apt",
];
/// Like the words for an airport, they say nothing about which place is meant.
const FILLERS: [&str; 5] = ["airports", "all", "any", "the", "and"];

pub fn key(name: &str) -> String {
    words(name).concat()
}

/// A name's key, and another where German would write its umlauts out.
pub fn spellings(name: &str) -> Vec<String> {
    let mut keys = vec![key(name)];
    if name.contains(['ä', 'ö', 'ü']) {
        keys.push(key(&name.replace('ä', "ae").replace('ö', "oe").replace('ü', "ue")));
    }
    keys
}

/// The words that tell a place from others.
pub fn words(name: &str) -> Vec<String> {
    let mut words = all_words(name);
    words.retain(|word| !AIRPORT_WORDS.contains(&word.as_str()) && !FILLERS.contains(&word.as_str()));
    words
}

pub fn all_words(name: &str) -> Vec<String> {
    let plain = if name.is_ascii() { name.to_ascii_lowercase() } else { without_accents(name).to_lowercase() };
    let plain = plain.replace(['\'', '’', '`'], "");
    plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(shortened).collect()
}

fn shortened(word: &str) -> String {
    match word {
        "saint" => "st".into(),
        "fort" => "ft".into(),
        "mount" => "mt".into(),
        "sth" => "south".into(),
        "nth" => "north".into(),
        _ => word.into(),
    }
}

fn without_accents(name: &str) -> String {
    let mut plain = String::new();
    for letter in name.nfkd() {
        match letter {
            // Accents, and the vowel marks of Hebrew and Arabic. Other scripts' marks tell words apart.
            '\u{2b0}'..='\u{36f}' | '\u{591}'..='\u{5bd}' | '\u{5bf}'..='\u{5c7}' | '\u{64b}'..='\u{65f}' => {}
            // Latin letters that have no plainer part, such as ø and ß.
            '\u{c0}'..='\u{2af}' => plain.push_str(deunicode::deunicode_char(letter).unwrap_or_default()),
            _ => plain.push(letter),
        }
    }
    plain.nfc().collect()
}

pub fn hash(key: &str) -> u32 {
    crc32fast::hash(key.as_bytes())
}

/// No key has a space, so words and whole names can share one index.
pub fn hash_of_word(word: &str) -> u32 {
    hash(&format!(" {word}"))
}
