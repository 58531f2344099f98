use super::codes;
use crate::places::{nearby, resolve};
use itertools::Itertools;

#[test]
fn places_are_read_as_people_write_them() {
    let cases = [
        ("JFK", "JFK"),
        ("fco", "FCO"),
        ("NYC", "JFK+EWR+LGA"),
        ("all New York airports", "JFK+EWR+LGA"),
        ("New York JFK", "JFK"),
        ("New York, NY", "JFK+EWR+LGA"),
        ("Rome (FCO)", "FCO"),
        ("Roma", "FCO+CIA"),
        ("Paris", "CDG+ORY+BVA"),
        ("Paris, France", "CDG+ORY+BVA"),
        ("paris france", "CDG+ORY+BVA"),
        ("Paris, France, Rome, Italy", "CDG+ORY+BVA FCO+CIA"),
        ("Rome or Athens", "FCO+CIA ATH"),
        ("Rome, Athens", "FCO+CIA ATH"),
        ("Lisbon, Porto", "LIS OPO"),
        ("London, New York", "LHR+LGW+STN+LTN+LCY+SEN JFK+EWR+LGA"),
        ("Bangkok, Singapore", "BKK+DMK SIN"),
        ("BKK", "BKK"),
        ("ist", "IST"),
        ("Istanbul", "IST+SAW"),
        ("JFK LHR", "JFK LHR"),
        ("tlv ath", "TLV ATH"),
        ("TLV;LCA|ATH/FCO", "TLV LCA ATH FCO"),
        ("ZÜRICH", "ZRH"),
        ("sao paulo", "GRU+CGH+VCP"),
        ("München", "MUC"),
        ("Tel-Aviv", "TLV"),
        ("Heathrow", "LHR"),
        ("London Gatwick Airport", "LGW"),
        ("Tan Son Nhat", "SGN"),
        ("Sanya Phoenix", "SYX"),
        ("San Jose, Costa Rica", "SJO"),
        ("Portland, OR", "PDX"),
        ("Portland, Maine, USA", "PWM"),
        ("Washington, DC", "IAD+DCA+BWI"),
        ("Geneva", "GVA"),
        ("Berlin", "BER"),
        ("Bali", "DPS"),
        ("Siem Reap", "SAI"),
        ("Phnom Penh", "KTI"),
        ("Johannesburg", "JNB+HLA"),
        ("GOA", "GOA"),
        ("Goa, India", "GOI+GOX"),
        ("QQZ", "QQZ"),
        ("Gatwick, London", "LGW"),
        ("Orly, Paris", "ORY"),
        ("Minneapolis/St. Paul", "MSP"),
        ("Leeds/Bradford", "LBA"),
        ("Tampa/St. Petersburg", "TPA"),
        ("Seattle/Tacoma", "SEA"),
        ("Rome/Athens", "FCO+CIA ATH"),
        ("JFK/LGA", "JFK LGA"),
        ("Rome, ITA", "FCO+CIA"),
        ("Sydney, AUS", "SYD"),
        ("Rome, Malta", "FCO+CIA MLA"),
        ("Crete, Malta", "HER CHQ MLA"),
        ("Barcelona - Terminal 2", "BCN"),
        ("Poland, Krakow", "KRK"),
        ("Malta, Rome", "MLA FCO+CIA"),
        ("Ibiza Spain - Balearics", "IBZ"),
        ("Boston, PHL", "BOS PHL"),
        ("Bali, Singapore", "DPS SIN"),
        ("Shenzhen, Hong Kong", "SZX HKG"),
        ("Georgia, USA", "ATL SAV"),
        ("丽水", "LIJ"),
        ("Republic of China", "TPE+TSA KHH"),
        ("CDG, FRA", "CDG FRA"),
        ("St. Paul", "MSP"),
        ("Miami, FL", "MIA"),
        ("Hong Kong, China", "HKG"),
        ("Bombay", "BOM+NMI"),
        ("Rome, Athens, or Lisbon", "FCO+CIA ATH LIS"),
        ("Goa", "GOI+GOX"),
        ("Ontario, California", "ONT"),
        ("Ontario, CA", "ONT"),
        ("Vancouver, Washington", "PDX"),
        ("Madrid, New York", "MAD JFK+EWR+LGA"),
        ("Long Island, NY", "ISP JFK+EWR+LGA"),
        ("Macau (SAR)", "MFM"),
        ("Granada", "GRX"),
        ("Eindhoven / Maastricht", "EIN MST"),
        ("Hamburg-Lubeck", "LBC"),
        ("Charleston", "CHS"),
        ("Charleston, SC", "CHS"),
        ("Santiago, Spain", "SCQ"),
        ("Dallas Fort Worth", "DFW"),
        ("巴黎", "CDG+ORY+BVA"),
        ("東京", "HND+NRT"),
        ("パリ", "CDG+ORY+BVA"),
        ("Muenchen", "MUC"),
        ("London (Any)", "LHR+LGW+STN+LTN+LCY+SEN"),
        ("El Dorado International", "BOG"),
        ("Milan Bergamo", "BGY"),
        ("Paris Beauvais", "BVA"),
        ("Istanbul Airport", "IST"),
        ("RMO", "RMO"),
        ("KIV", "RMO"),
        ("NLU", "NLU"),
        ("Chisinau", "RMO"),
        ("Bishkek", "BSZ"),
        ("West Palm Beach", "PBI"),
        ("DJT", "PBI"),
        ("Trinidad and Tobago", "POS TAB"),
        ("Malta, Cyprus", "MLA LCA PFO"),
        ("Rhodes, Kos, Corfu", "RHO KGS CFU"),
        ("Crete", "HER CHQ"),
        ("Cannes", "NCE"),
        ("Nice or Cannes", "NCE NCE"),
        ("Paris, Texas", "DFW"),
    ];
    assert_eq!(
        cases
            .map(|(text, _)| (text, codes(text)))
            .into_iter()
            .filter(|(text, got)| !cases.contains(&(text, got)))
            .collect_vec(),
        []
    );
}

#[test]
fn the_famous_reading_wins() {
    let cases = [
        ("Peru", "LIM"),
        ("Lebanon", "BEY"),
        ("Armenia", "EVN"),
        ("Holland", "AMS"),
        ("Wales", "CWL"),
        ("USA", "ATL"),
        ("Texas", "DFW"),
        ("Colorado", "DEN"),
        ("Maine", "PWM"),
        ("Washington State", "SEA"),
        ("Москва", "SVO"),
        ("Lech", "ZRH"),
        ("Costa Dorada", "REU"),
        ("Sicily", "CTA"),
        ("Hawaii", "HNL"),
        ("Tuscany", "PSA"),
        ("Jerusalem", "TLV"),
        ("Amalfi", "NAP"),
        ("Oxford", "LHR"),
        ("Bruges", "BRU"),
        ("Teterboro", "EWR"),
        ("Pretoria", "JNB"),
        ("Greek islands", "HER"),
    ];
    let missed = cases.iter().filter(|(text, code)| resolve(text).is_err() || !codes(text).contains(code));
    assert_eq!(missed.map(|(text, _)| (*text, codes(text))).collect_vec(), []);
    assert_eq!(resolve("Europe").unwrap().len(), 8);
}

#[test]
fn doubtful_names_are_refused_with_the_candidates() {
    let cases: [(&str, &[&str]); 16] = [
        ("Bus Terminal", &["not a place that we know"]),
        ("Perth Scone Airport", &["not a place that we know"]),
        ("Playa Blanca, Panama", &["Playa Blanca"]),
        ("Red Sea, ISR", &["not known to us in ISR"]),
        ("Paris, FRA", &["both its country or state and an airport"]),
        ("CDG, Japan", &["not known to us in Japan"]),
        ("none", &["not a place"]),
        ("Kennedy Airport", &["JFK"]),
        ("City Airport", &["not a place that we know"]),
        ("any", &["not a place"]),
        ("San Jose", &["SJC", "SJO"]),
        ("Georgia", &["the country", "United States"]),
        ("Lisbom", &["LIS"]),
        ("Gaulle", &["close to", "CDG"]),
        ("Rome, Japan", &["not known to us in Japan", "ROM"]),
        ("Amsterdam, New York", &["Amsterdam, NY", "two places"]),
    ];
    for (text, wanted) in cases {
        let complaint = resolve(text).expect_err(text);
        assert!(wanted.iter().all(|part| complaint.contains(part)), "{text} {complaint}");
    }
}

#[test]
fn nearby_airports_come_with_their_distances() {
    let found = nearby(&resolve("SFO").unwrap(), 60.0);
    assert_eq!(
        found.iter().map(|place| (place.code.as_str(), place.distance_km)).collect_vec(),
        [("OAK", Some(18)), ("SJC", Some(48))]
    );
}

#[test]
fn nearby_airports_are_the_nearest_and_not_the_largest() {
    let found = nearby(&resolve("Bristol").unwrap(), 200.0).iter().map(|place| place.code).join(" ");
    assert!(["CWL", "EXT"].iter().all(|code| found.contains(code)) && !found.contains("LHR"), "{found}");
}

#[test]
fn any_text_gives_places_or_a_complaint() {
    let pieces =
        ["Rome", "FCO", "(", ")", ",", " ", "/", " or ", "東京", "市", "é", "ß", "North", "island", "-", ";", "NY"];
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..300 {
        let text: String = (0..random.usize(..9)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        match resolve(&text) {
            Ok(places) => {
                assert!(!places.is_empty() && places.iter().all(|place| !place.airports.is_empty()), "{text}")
            }
            Err(complaint) => assert!(!complaint.is_empty(), "{text}"),
        }
    }
}
