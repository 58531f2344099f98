//! The rules that find what a name could mean. They are tried in order, and none of them makes a loose match.

use super::{
    by_code::entry_with,
    code::Code,
    containment::{country, lies_in},
    description::airports_described,
    index::{self, Named},
    key,
    reading::Kind,
};

const RULES: [fn(&str) -> Vec<Named>; 9] = [
    by_name_or_code,
    without_kind_of_place,
    by_name_and_area,
    as_described_airport,
    by_area_and_name,
    before_brackets,
    as_part_of_a_small_area,
    before_terminal,
    before_dash,
];

/// No place has a longer name, and the rules take a time that grows with the square of the length.
const MOST_LETTERS: usize = 120;
/// Nobody speaks of the airport of a place with fewer people than this.
const TOWN_WITH_AN_AIRPORT: u64 = 30_000;
pub(super) const VILLAGE: u64 = 5_000;
/// The code of an airport with this many routes is better known than a town that is spelt alike.
pub(super) const BUSY_AIRPORT: u32 = 20;

/// These follow a name in Chinese, Japanese and Korean: "airport", "city", "province", "island".
const ASIAN_SUFFIXES: &str = "国际机场 國際機場 国際空港 국제공항 机场 機場 空港 공항 市 省 县 州 岛 시";
/// People add these to a name, before it or after it.
const KINDS_OF_PLACE: &str = "city town downtown metro greater area region state province prefecture county territory \
    island islands isle koh ko of republic national park conservation valley peninsula beach lake \
    mountains archipelago ruins bailiwick department special kingdom commonwealth";
/// A part of an island or a state is searched as the whole, and the reply says so.
const DIRECTIONS: &str = "north south east west northern southern eastern western central";

/// What the first rule that finds anything `wanted` has found.
pub(super) fn find(name: &str, wanted: impl Fn(&Named) -> bool) -> Vec<Named> {
    if name.chars().count() > MOST_LETTERS {
        return Vec::new();
    }
    for rule in RULES {
        let mut found = rule(name);
        found.retain(&wanted);
        if !found.is_empty() {
            return found;
        }
    }
    Vec::new()
}

/// "Rome", "Roma", "Crete", "巴黎", "Heathrow Airport". Three letters may also be a code: "fco".
fn by_name_or_code(name: &str) -> Vec<Named> {
    let mut found = by_name(name);
    let Some(entry) = Code::parse(name).and_then(entry_with) else { return found };
    // "Kos" and "Goa" are written as names, and "USA" is one.
    let outranks_the_code = |named: &Named| {
        let is_a_town = named.is_own_name && named.reading.fame() >= VILLAGE && entry.size() < BUSY_AIRPORT;
        named.reading.is_area() || named.reading.size() > entry.size() || is_a_town
    };
    if !(name.starts_with(char::is_uppercase) && found.iter().any(outranks_the_code)) {
        found.retain(|named| !named.reading.airports().contains(&entry.code));
        found.push(Named { reading: entry.into(), is_own_name: true });
    }
    found
}

fn by_name(name: &str) -> Vec<Named> {
    let mut found = index::named(name);
    // Spaces are ignored, but for a small town that is too loose: Northstar is not North Star.
    let words = key::words(name).len();
    found.retain(|named| {
        let is_small_town = named.reading.kind == Kind::Town && named.reading.fame() < TOWN_WITH_AN_AIRPORT;
        let is_spelt_so = || named.reading.names().any(|other| key::words(other).len() == words);
        !is_small_town || (!says_airport(name) && is_spelt_so())
    });
    found.retain(|named| named.reading.kind != Kind::Town || !says_airport(named.reading.name()));
    // "Congonhas" is an airport before it is the town of that name.
    if !found.is_empty() && found.iter().all(|named| named.reading.kind == Kind::Town) {
        found.extend(as_described_airport(name));
    }
    // 丽水 is the very name of Lishui, and only a way to write Yeosu.
    let is_city = |named: &Named| named.reading.kind == Kind::City;
    let is_in_china = |named: &Named| named.reading.country == "CN";
    if name.chars().all(is_chinese) && found.iter().any(|named| is_city(named) && is_in_china(named)) {
        found.retain(is_in_china);
    }
    // "Washington (all airports)" is the city.
    if key::all_words(name).iter().any(|word| word == "airports") && found.iter().any(is_city) {
        found.retain(is_city);
    }
    found
}

/// "Washington State", "Cebu City", "Island of Crete", "北京市".
fn without_kind_of_place(name: &str) -> Vec<Named> {
    if let Some(bare) = ASIAN_SUFFIXES.split(' ').find_map(|suffix| name.strip_suffix(suffix)) {
        return index::named(bare);
    }
    let (kinds, mut found) = named_without(name, KINDS_OF_PLACE);
    let says = |words: &[&str]| kinds.iter().any(|kind| words.contains(&kind.as_str()));
    if says(&["state", "province", "prefecture"]) && found.iter().any(|named| named.reading.kind == Kind::State) {
        found.retain(|named| named.reading.kind == Kind::State);
    } else if says(&["city", "town", "downtown"]) {
        found.retain(|named| !named.reading.is_area());
    } else if !says(&["greater", "area", "metro"]) {
        // A valley or an island may be far from every town of its name.
        found.retain(|named| named.reading.is_area());
    }
    found
}

/// "Memmingen (Munich West)", "Saint Martin (French part)". Only the famous place is safe without its brackets.
fn before_brackets(text: &str) -> Vec<Named> {
    let Some((name, remark)) = text.split_once(['(', '（']) else { return Vec::new() };
    // A place in brackets says where it is, and another rule has found that it is not there.
    let says_where = index::named(remark).iter().any(|named| named.reading.kind != Kind::Town);
    let mut found = if says_where { Vec::new() } else { index::named(name) };
    found.retain(|named| named.reading.kind != Kind::Town);
    found
}

/// "North Goa". "Northern Italy" is too wide for the whole to do.
fn as_part_of_a_small_area(text: &str) -> Vec<Named> {
    let (_directions, mut found) = named_without(text, DIRECTIONS);
    found.retain(|named| named.reading.is_area() && named.reading.airports().len() <= 2);
    found
}

/// Which of the `extras` the text has, and what its other words name. With none of them, nothing is found.
fn named_without(text: &str, extras: &str) -> (Vec<String>, Vec<Named>) {
    let (dropped, kept): (Vec<_>, Vec<_>) = key::words(text).into_iter().partition(|word| is_among(word, extras));
    let found = if dropped.is_empty() { Vec::new() } else { index::named(&kept.join(" ")) };
    (dropped, found)
}

/// "Rome Fiumicino - Terminal 2".
fn before_terminal(text: &str) -> Vec<Named> {
    let Some((name, number)) = text.split_once(" Terminal ") else { return Vec::new() };
    if number.chars().count() > 2 {
        return Vec::new();
    }
    find(name.trim_end_matches(is_between_words), |named| named.reading.entry.is_some())
}

/// "Ibiza Spain - Balearics".
fn before_dash(text: &str) -> Vec<Named> {
    let Some((name, area)) = text.split_once(" - ") else { return Vec::new() };
    find(name, |named| lies_in(&named.reading, area))
}

pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|other| other == word)
}

/// "Paris France" and "Portland Oregon" lack only their commas.
fn by_name_and_area(text: &str) -> Vec<Named> {
    halves(text).flat_map(|(name, area)| named_in(name, area)).collect()
}

/// "Crete Heraklion", "日本东京".
fn by_area_and_name(text: &str) -> Vec<Named> {
    halves(text).flat_map(|(area, name)| named_in(name, area)).collect()
}

fn as_described_airport(text: &str) -> Vec<Named> {
    let airports = airports_described(text, says_airport(text));
    airports.into_iter().map(|reading| Named { reading, is_own_name: true }).collect()
}

fn named_in(name: &str, area: &str) -> Vec<Named> {
    let mut found = index::named(name);
    let area = area.trim_matches(is_between_words);
    // A village's name is too weak a hint: "Hudson Valley" is not Hudson near Valley.
    let is_wide = index::named(area).iter().all(|named| named.reading.kind != Kind::Town) || country(area).is_some();
    found.retain(|named| {
        !key::key(area).is_empty() && lies_in(&named.reading, area) && (is_wide || is_in_region(named, area))
    });
    found
}

fn is_in_region(named: &Named, area: &str) -> bool {
    named.reading.kind != Kind::Town || named.reading.has_region(&key::key(area))
}

/// Each way to cut the text in two: between words, or between the letters of a script that has no spaces.
fn halves(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let cuts = text.char_indices().skip(1).filter(|(_, letter)| is_between_words(*letter) || *letter >= '\u{3040}');
    cuts.map(|(position, _)| text.split_at(position))
}

fn is_chinese(letter: char) -> bool {
    matches!(letter, '\u{4e00}'..='\u{9fff}')
}

fn is_between_words(letter: char) -> bool {
    matches!(letter, ' ' | '(' | ')' | '-' | '–' | '/')
}

pub(super) fn says_airport(text: &str) -> bool {
    key::all_words(text).iter().any(|word| key::AIRPORT_WORDS.contains(&word.as_str()))
}
