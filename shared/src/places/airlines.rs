//! Finds an airline's IATA codes by its name.

use super::table;
use crate::text::squashed;
use deunicode::deunicode;
use itertools::Itertools;
use std::sync::LazyLock;

/// Brands that fly under several codes, and everyday names that the table lacks. The list is model-labelled.
const BRANDS: &[(&str, &str)] = &[
    ("Air Arabia", "G9 3L 3O E5"),
    ("Air Canada", "AC RV"),
    ("Air France-KLM", "AF KL"),
    ("Air Malta|KM Malta", "KM"),
    ("AirAsia", "AK D7 FD XJ QZ Z2 KT"),
    ("ANA", "NH"),
    ("Arkia", "IZ"),
    ("Azul", "AD"),
    ("Batik Air", "ID OD"),
    ("Belavia", "B2"),
    ("Biman", "BG"),
    ("Binter", "NT"),
    ("Cathay", "CX"),
    ("Cebu Pacific", "5J DG"),
    ("Corendon", "XC CD XR"),
    ("easyJet", "U2 EC DS"),
    ("El Al", "LY"),
    ("FlyOne", "5F 3F OE"),
    ("FlySafair", "FA"),
    ("Garuda", "GA"),
    ("Gol", "G3"),
    ("HiSky", "H4 H7"),
    ("HK Express", "UO"),
    ("JAL", "JL"),
    ("Jet2", "LS"),
    ("JetSMART", "JA JZ WJ"),
    ("Jetstar", "JQ GK 3K"),
    ("KLM Royal Dutch", "KL"),
    ("LATAM", "LA JJ LP 4C XL PZ LU"),
    ("Lion Air", "JT SL"),
    ("LOT", "LO"),
    ("MEA", "ME"),
    ("Norse|Norse Atlantic", "N0 Z0"),
    ("Norwegian", "DY D8"),
    ("Nouvelair", "BJ"),
    ("PIA", "PK"),
    ("Rex", "ZL"),
    ("Ryanair|Ryan Air", "FR RK"),
    ("Saudi Arabian Airlines", "SV"),
    ("Scandinavian Airlines", "SK"),
    ("Sky Airline", "H2 H8"),
    ("Smartwings", "QS 3Z 6D 7O"),
    ("Swiss International Air Lines|Swissair", "LX"),
    ("TAP|TAP Air Portugal", "TP"),
    ("Thai Airways", "TG"),
    ("Transavia", "HV TO"),
    ("TUI|TUI fly", "BY X3 OR TB 6B"),
    ("VietJet", "VJ VZ"),
    ("Viva", "VB"),
    ("Volaris", "Y4 Q6 N3"),
    ("Wizz Air|Wizzair", "W6 W4 W9"),
    ("ZIPAIR", "ZG"),
];

/// People leave these off the end of a name, or swap one for another.
const ENDINGS: [&str; 5] = ["air", "airline", "airlines", "airways", "lines"];
/// Without their endings, these names could be many airlines'.
const VAGUE: [&str; 16] = [
    "blue", "central", "china", "domestic", "eastern", "first", "go", "jet", "one", "pal", "red", "royal", "sky",
    "southern", "star", "west",
];
const LAST_LATIN_LETTER: char = '\u{24f}';
const MOST_SUGGESTIONS: usize = 4;

struct Airline {
    name: &'static str,
    /// With spaces between.
    codes: &'static str,
    /// The name's letters and digits.
    key: String,
    /// The same without its endings.
    short_key: String,
}

static OUR_BRANDS: LazyLock<Vec<Airline>> = LazyLock::new(|| {
    BRANDS.iter().flat_map(|(names, codes)| names.split('|').map(|name| Airline::new(name, codes))).collect()
});

static IN_TABLE: LazyLock<Vec<Airline>> =
    LazyLock::new(|| table::airlines().map(|(code, name)| Airline::new(name, code)).collect());

impl Airline {
    fn new(name: &'static str, codes: &'static str) -> Self {
        Self { name, codes, key: key(name), short_key: short_key(name) }
    }

    fn codes(&self) -> Vec<&'static str> {
        self.codes.split(' ').collect()
    }
}

/// Every code of the airline or brand with this name. `None` unless the name is certainly one airline's.
pub fn airline_codes(name: &str) -> Option<Vec<&'static str>> {
    // A transliteration could spell another airline's name by chance.
    if name.chars().any(|c| c.is_alphabetic() && c > LAST_LATIN_LETTER) {
        return None;
    }
    let (key, short_key) = (key(name), short_key(name));
    let is_vague = VAGUE.contains(&short_key.as_str());

    if let Some(brand) = OUR_BRANDS.iter().find(|brand| brand.key == key || (brand.short_key == short_key && !is_vague))
    {
        return Some(brand.codes());
    }
    let same_name = IN_TABLE.iter().filter(|airline| airline.key == key).map(|airline| airline.codes).collect_vec();
    if !same_name.is_empty() {
        return Some(same_name);
    }
    let same_but_for_ending = IN_TABLE.iter().filter(|airline| airline.short_key == short_key).collect_vec();
    match same_but_for_ending.first() {
        Some(_) if !is_vague && same_but_for_ending.iter().map(|airline| &airline.key).all_equal() => {
            Some(same_but_for_ending.iter().map(|airline| airline.codes).collect())
        }
        _ => None,
    }
}

/// Airlines whose names start with this one or are a slip of the keyboard away, as in "Virgin Atlantic (VS)".
pub fn airlines_like(name: &str) -> Vec<String> {
    let wanted = short_key(name);
    if wanted.len() < 4 {
        return Vec::new();
    }
    let most_slips = if wanted.len() < 8 { 1 } else { 2 };
    let is_like = |airline: &&Airline| {
        airline.key.starts_with(&wanted) || strsim::osa_distance(&airline.short_key, &wanted) <= most_slips
    };
    let alike = OUR_BRANDS.iter().chain(IN_TABLE.iter()).filter(is_like).unique_by(|airline| &airline.key);
    alike.take(MOST_SUGGESTIONS).map(|airline| format!("{} ({})", airline.name, airline.codes().join(", "))).collect()
}

fn key(name: &str) -> String {
    squashed(&deunicode(name))
}

fn short_key(name: &str) -> String {
    let mut words = name.split_whitespace().map(key).collect_vec();
    while words.len() > 1 && words.last().is_some_and(|word| ENDINGS.contains(&word.as_str())) {
        words.pop();
    }
    words.concat()
}
