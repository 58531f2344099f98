//! Finds the key in what somebody pasted, which is often a line of sample code.

use crate::upstream::ApiKey;

const HEADER: &str = "x-rapidapi-key";
const LONGEST: usize = 200;

/// `None` for what cannot be a key. A key is letters and digits only, which also rules out our own tokens.
pub fn key_in_paste(pasted: &str) -> Option<ApiKey> {
    let text = match pasted.to_ascii_lowercase().find(HEADER) {
        Some(start) => {
            let after_name = pasted.get(start + HEADER.len()..)?;
            after_name.split(is_wrapping).find(|word| !word.is_empty())?
        }
        None => pasted.trim_matches(is_wrapping),
    };
    let key = ApiKey::new(text);
    if key.looks_cut_short() || text.len() > LONGEST || !text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return None;
    }
    Some(key)
}

/// What shells and programming languages put around a header's value.
fn is_wrapping(c: char) -> bool {
    c.is_whitespace() || "\"'`‘’“”\\,;:=>(){}[]".contains(c)
}
