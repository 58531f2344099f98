use super::*;
use itertools::Itertools;

fn codes(text: &str) -> String {
    resolve(text)
        .unwrap_or_else(|complaint| panic!("{text} {complaint}"))
        .iter()
        .map(|place| place.airports.iter().join("+"))
        .join(" ")
}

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
        ("CDG, FRA", "CDG FRA"),
        ("St. Paul", "MSP"),
        ("Miami, FL", "MIA"),
        ("Hong Kong, China", "HKG"),
        ("Bombay", "BOM+NMI"),
        ("Rome, Athens, or Lisbon", "FCO+CIA ATH LIS"),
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
fn doubtful_names_are_refused_with_the_candidates() {
    let cases: [(&str, &[&str]); 11] = [
        ("Teterboro", &["EWR"]),
        ("Sydney, AUS", &["both its country and an airport"]),
        ("Washington State", &["not a known"]),
        ("any", &["not a place"]),
        ("San Jose", &["SJC", "SJO"]),
        ("Goa", &["GOI", "GOA"]),
        ("Birmingham", &["BHX", "BHM"]),
        ("Pretoria", &["no scheduled flights", "JNB"]),
        ("Sri Lanka", &["country", "CMB"]),
        ("Lisbom", &["LIS"]),
        ("Rome, Japan", &["no airport in Japan", "ROM"]),
    ];
    for (text, wanted) in cases {
        let complaint = resolve(text).expect_err(text);
        assert!(wanted.iter().all(|part| complaint.contains(part)), "{text} {complaint}");
    }
}

#[test]
fn every_line_is_found_by_its_code_and_every_place_reads_back() {
    for airport in table::airports() {
        assert_eq!(table::airport(airport.code).map(|found| found.code), Some(airport.code));
    }
    for city in table::cities().filter(|city| city.airports().len() > 1) {
        assert_eq!(codes(&Place::from(city).argument()), city.airports().iter().join("+"));
    }
}

#[test]
fn nearby_airports_are_the_busiest_in_range() {
    let found = nearby(&resolve("SFO").unwrap(), 60.0);
    assert_eq!(
        found.iter().map(|place| (place.code.as_str(), place.distance_km)).collect_vec(),
        [("OAK", Some(18)), ("SJC", Some(48))]
    );
}

#[test]
fn every_airline_is_found_by_its_code() {
    for line in include_str!("data/airlines.tsv").lines() {
        let (code, name) = line.split_once('\t').unwrap();
        assert_eq!(airline_name(code), Some(name));
    }
    assert_eq!(airline_name("U2"), Some("easyJet"));
    for unknown in ["", "A", "AAL", "X1", "é"] {
        assert_eq!(airline_name(unknown), None);
    }
}
