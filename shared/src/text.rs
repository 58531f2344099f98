//! Small helpers for reading and writing text.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use itertools::Itertools;

/// Other people's text on one line and of bounded length, fit to quote in a message.
pub fn excerpt(text: &str, most_chars: usize) -> String {
    let mut kept: String = text.chars().take(most_chars).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(most_chars).is_some() {
        kept.push('…');
    }
    kept
}

/// JavaScript modules become one by losing their import lines, so that building the server needs no bundler.
pub fn one_script(modules: &[&str]) -> String {
    modules.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import ")).join("\n")
}

/// "1 request", "2 requests".
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun.ends_with("ch")) {
        (1, _) => format!("1 {noun}"),
        (_, true) => format!("{count} {noun}es"),
        (_, false) => format!("{count} {noun}s"),
    }
}

/// Without the spaces and quotes that come along when a value is pasted.
pub fn unquoted(text: &str) -> &str {
    let text = text.trim();
    ['"', '\''].iter().find_map(|quote| text.strip_circumfix(*quote, *quote)).map_or(text, str::trim)
}

pub fn yes_or_no(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "1" | "on" | "true" | "yes" => Some(true),
        "0" | "off" | "false" | "no" => Some(false),
        _ => None,
    }
}

/// Lower-case letters and digits only, so that "Premium Economy" matches "premium_economy".
pub fn squashed(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Base64 in either alphabet, padded or not. In a query string, an unescaped "+" has become a space.
pub fn base64_loosely(text: &str) -> Option<Vec<u8>> {
    BASE64_URL_SAFE_NO_PAD.decode(text.trim_end_matches('=').replace(['+', ' '], "-").replace('/', "_")).ok()
}
