//! Repairs the upstream's airline text.
//!
//! Google shows the sellers of a leg, then their codeshare partners, then who operates it. The upstream runs these
//! together, and puts a bar wherever a capital follows a small letter. So "El Al | Delta" is a seller and a partner,
//! as is "KLMAir France", while "Jet | Blue" is one name.

use crate::{model::Flight, places};
use itertools::Itertools;

/// The distinct airlines that sell one leg, in flight order. `flights` is empty when the link cannot be read.
///
/// Airline codes are reused, so the upstream's wording wins over our table's.
pub fn airline_names(text: &str, flights: &[Flight]) -> Vec<String> {
    let carriers: Vec<&str> = flights.iter().map(|flight| flight.number.carrier()).collect();
    let mut sellers = sellers_in(text, &carriers);
    let has_names = sellers.iter().any(|seller| !is_code(seller));
    if has_names {
        sort_by_flight(&mut sellers, &carriers);
    } else if !carriers.is_empty() {
        sellers = carriers.iter().map(ToString::to_string).collect();
    }
    sellers.into_iter().map(spelled_out).unique().collect()
}

/// The names or codes that come before the partners and the operators.
fn sellers_in(text: &str, carriers: &[&str]) -> Vec<String> {
    let without_operators = text.split("Operated by").next().unwrap_or_default();
    let mut sellers = Vec::new();
    for entry in without_operators.split(',') {
        let seller = first_name_in(entry, carriers);
        if !seller.name.is_empty() {
            sellers.push(seller.name);
        }
        if seller.partners_follow {
            break;
        }
    }
    sellers
}

struct Seller {
    name: String,
    partners_follow: bool,
}

/// The name at the start of an entry such as "Jet | Blue | Qatar Airways".
fn first_name_in(entry: &str, carriers: &[&str]) -> Seller {
    let mut pieces = entry.split('|').map(str::trim);
    let mut name = pieces.next().unwrap_or_default().to_string();
    if let Some(length) = length_before_partner(&name, carriers) {
        name.truncate(length);
        return Seller { name, partners_follow: true };
    }
    for piece in pieces {
        let joined = format!("{name}{piece}");
        let bar_is_inside_name = name.ends_with(char::is_lowercase) && is_known(&joined);
        if !bar_is_inside_name {
            return Seller { name, partners_follow: true };
        }
        name = joined;
    }
    Seller { name, partners_follow: false }
}

/// No bar follows a name in capitals, so a partner's name is stuck to it. For "KLMAir France" this gives 3.
fn length_before_partner(text: &str, carriers: &[&str]) -> Option<usize> {
    const SHORTEST_NAME: usize = 3;
    let capitals = text.bytes().take_while(u8::is_ascii_uppercase).count();
    if capitals < SHORTEST_NAME || is_known(text) {
        return None;
    }
    // Only the carrier's own name can tell where to cut "KLMSAS".
    for name in carriers.iter().copied().filter_map(places::airline_name) {
        let first_word = name.split(' ').next().unwrap_or_default();
        let length = first_word.len();
        if (SHORTEST_NAME..capitals).contains(&length) && text[..length].eq_ignore_ascii_case(first_word) {
            return Some(length);
        }
    }
    let last_capital_starts_word = text[capitals..].starts_with(char::is_lowercase);
    if last_capital_starts_word && capitals > SHORTEST_NAME { Some(capitals - 1) } else { None }
}

/// Keeps the upstream's order unless every seller can be matched with a flight.
fn sort_by_flight(sellers: &mut [String], carriers: &[&str]) {
    let first_flight = |seller: &String| carriers.iter().position(|carrier| is_name_of(carrier, seller));
    if sellers.iter().all(|seller| first_flight(seller).is_some()) {
        sellers.sort_by_key(first_flight);
    }
}

fn is_name_of(carrier: &str, text: &str) -> bool {
    places::airline_name(carrier).is_some_and(|name| begins_with(name, text))
}

/// Whether some airline's name begins with this text, as "JetBlue Airways" does with "JetBlue".
fn is_known(text: &str) -> bool {
    places::all_airline_names().any(|name| begins_with(name, text))
}

/// Ignores case, accents and spaces, in which the upstream and the table differ: "airBaltic" and "Air Baltic".
fn begins_with(name: &str, start: &str) -> bool {
    let mut name_letters = plain_letters(name);
    plain_letters(start).all(|letter| name_letters.next() == Some(letter))
}

fn plain_letters(text: &str) -> impl Iterator<Item = u8> {
    let ascii = text.chars().filter_map(deunicode::deunicode_char).flat_map(str::bytes);
    ascii.filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
}

fn is_code(text: &str) -> bool {
    text.len() == 2 && text.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
}

/// A code becomes the table's name. A name, or a code that the table lacks, stays as it is.
fn spelled_out(seller: String) -> String {
    match places::airline_name(&seller) {
        Some(name) => name.to_string(),
        None => seller,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{model::FlightNumber, places::Code};

    fn names(text: &str, carriers: &str) -> Vec<String> {
        let flight = |carrier| Flight {
            from: Code::parse("TLV").unwrap(),
            to: Code::parse("JFK").unwrap(),
            date: jiff::civil::date(2027, 3, 5),
            number: FlightNumber::parse(carrier, "1").unwrap(),
        };
        let flights: Vec<Flight> = carriers.split_whitespace().map(flight).collect();
        airline_names(text, &flights)
    }

    #[test]
    fn text_is_repaired_with_or_without_flights() {
        let cases: &[(&str, &str, &[&str])] = &[
            ("Jet | Blue", "B6", &["JetBlue"]),
            ("easy | Jet", "U2", &["easyJet"]),
            ("air | Baltic", "BT", &["airBaltic"]),
            ("West | Jet, Jet | Blue | Delta, KLM", "WS B6", &["WestJet", "JetBlue"]),
            ("KLMAir France", "KL KL KL", &["KLM"]),
            ("ANAUnited, Air Canada", "NH", &["ANA"]),
            ("TUIfly", "X3", &["TUIfly"]),
            ("SKY express", "GQ", &["SKY express"]),
            ("LOTOperated by Hello Jets, Electra Airways", "LO", &["LOT"]),
            ("Delta | Operated by Sky | West", "DL", &["Delta"]),
            ("Delta | Air France", "DL", &["Delta"]),
            ("El Al | Delta", "LY", &["El Al"]),
            ("TAROM, Condor", "RO RO DE", &["TAROM", "Condor"]),
            ("United, Lufthansa, United", "UA LH UA", &["United", "Lufthansa"]),
            ("British Airways, Aer Lingus | American", "BA EI", &["British Airways", "Aer Lingus"]),
            ("Aer Lingus | American, Iberia", "EI", &["Aer Lingus"]),
            ("AA", "AA", &["American Airlines"]),
            ("IB | AA", "IB", &["Iberia Airlines"]),
            ("Example Air", "X1", &["Example Air"]),
            ("Mock Jet", "X3", &["Mock Jet"]),
            ("X1", "X1", &["X1"]),
            (" | , ", "", &[]),
        ];
        for (text, carriers, expected) in cases {
            assert_eq!(names(text, carriers), *expected, "{text}");
            assert_eq!(names(text, ""), *expected, "{text}, with no flights");
        }
    }

    #[test]
    fn flights_settle_what_the_text_cannot() {
        assert_eq!(names("KLMSAS", "KL"), ["KLM"]);
        assert_eq!(names("Condor, TAROM", "RO DE"), ["TAROM", "Condor"]);
        assert_eq!(names("AA", "AA BA"), ["American Airlines", "British Airways"]);
        assert_eq!(names("", "KL KL"), ["KLM"]);
    }
}
