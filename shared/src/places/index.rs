//! Finds rows by name. The build script makes the index, and only the pages that a lookup touches are ever loaded.

use super::{
    key::{self, OFFSET_BITS},
    reading::Reading,
    table::{self, Entry},
};

static TOWNS: &str = include_str!("data/towns.tsv");
static AREAS: &str = include_str!("data/areas.tsv");
static REGIONS: &str = include_str!("data/regions.tsv");
/// Records of eight bytes, in order: the hash of a name or a word, then its row.
static INDEX: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/names.index"));

/// A reading of a name.
#[derive(Clone, Copy, Debug)]
pub(super) struct Named {
    pub reading: Reading,
    /// False where the name is one of its alternatives.
    pub is_own_name: bool,
}

/// Everything that has exactly this name.
pub(super) fn named(text: &str) -> Vec<Named> {
    let wanted = key::key(text);
    if wanted.is_empty() {
        return Vec::new();
    }
    let mut found = Vec::new();
    for reading in rows_with(key::hash(&wanted)) {
        // Another name may have the same hash.
        if let Some(position) = reading.names().position(|name| key::spellings(name).contains(&wanted)) {
            found.push(Named { reading, is_own_name: position == 0 });
        }
    }
    found
}

/// The airports and cities that may have this word in a name.
pub(super) fn with_word(word: &str) -> impl Iterator<Item = Entry> {
    rows_with(key::hash_of_word(word)).filter_map(|reading| reading.entry)
}

pub(super) fn areas() -> impl Iterator<Item = Reading> {
    AREAS.lines().chain(REGIONS.lines()).filter_map(Reading::of_area)
}

#[cfg(test)]
pub(super) fn towns() -> impl Iterator<Item = Reading> {
    TOWNS.lines().filter_map(Reading::of_town)
}

fn rows_with(hash: u32) -> impl Iterator<Item = Reading> {
    let (numbers, _) = INDEX.as_chunks::<4>();
    let (records, _) = numbers.as_chunks::<2>();
    let start = records.partition_point(|[other, _]| u32::from_le_bytes(*other) < hash);
    let matching = records[start..].iter().take_while(move |[other, _]| u32::from_le_bytes(*other) == hash);
    matching.filter_map(|[_, row]| reading_at(u32::from_le_bytes(*row)))
}

/// The tables are numbered as in the build script.
fn reading_at(row: u32) -> Option<Reading> {
    let offset = (row % (1 << OFFSET_BITS)) as usize;
    let line_in = |table: &'static str| table.get(offset..)?.lines().next();
    match row >> OFFSET_BITS {
        0 => Entry::parse(line_in(table::AIRPORTS)?).map(Reading::from),
        1 => Entry::parse(line_in(table::CITIES)?).map(Reading::from),
        2 => Reading::of_town(line_in(TOWNS)?),
        3 => Reading::of_area(line_in(AREAS)?),
        _ => Reading::of_area(line_in(REGIONS)?),
    }
}
