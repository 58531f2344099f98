//! Indexes the names in the place tables, so that a lookup at run time builds nothing. `places/index.rs` reads it.

#[path = "src/places/key.rs"]
mod key;

use std::{env, error::Error, fs, path::Path};

/// A table's position here is its number in the index. With each is the column of its names.
const TABLES: [(&str, usize); 5] = [("airports", 1), ("cities", 1), ("towns", 0), ("areas", 1), ("regions", 1)];
/// Airports and cities are also found by each word of their names.
const TABLES_BY_WORD: u32 = 2;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/places/data");
    let mut records: Vec<(u32, u32)> = Vec::new();
    for (number, (table, column)) in (0..).zip(TABLES) {
        let text = fs::read_to_string(format!("src/places/data/{table}.tsv"))?;
        let mut offset = 0;
        for line in text.split_inclusive('\n') {
            let names = line.split('\t').nth(column).ok_or_else(|| format!("{table} has a short line: {line}"))?;
            let row = number << key::OFFSET_BITS | u32::try_from(offset)?;
            for name in names.split('|') {
                records.extend(key::spellings(name).iter().map(|key| (key::hash(key), row)));
                if number < TABLES_BY_WORD {
                    let words = key::words(name).into_iter().filter(|word| word.is_ascii());
                    records.extend(words.map(|word| (key::hash_of_word(&word), row)));
                }
            }
            offset += line.len();
        }
    }
    records.sort_unstable();
    records.dedup();
    let bytes = records.iter().flat_map(|(hash, row)| [hash.to_le_bytes(), row.to_le_bytes()]).flatten();
    fs::write(Path::new(&env::var("OUT_DIR")?).join("names.index"), bytes.collect::<Vec<u8>>())?;
    Ok(())
}
