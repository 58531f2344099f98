//! Well-known cities, which take precedence over the tables so that a new table does not move pinned prices.

use super::airports::Code;
use std::collections::HashMap;
use std::sync::LazyLock;

static BY_CODE: LazyLock<HashMap<Code, KnownCity>> = LazyLock::new(index);

#[derive(Clone)]
pub(super) struct KnownCity {
    /// Its own, or else its first airport's.
    pub code: Code,
    pub airports: Vec<Code>,
    pub name: &'static str,
    pub latitude: f64,
    pub longitude: f64,
}

/// The city that this code is or is in.
pub(super) fn find(code: Code) -> Option<&'static KnownCity> {
    BY_CODE.get(&code)
}

fn index() -> HashMap<Code, KnownCity> {
    let mut by_code = HashMap::new();
    for &(code, airports, name, latitude, longitude) in CITIES {
        let airports: Vec<Code> = airports.iter().filter_map(|code| Code::parse(code)).collect();
        let code = Code::parse(code).unwrap_or(airports[0]);
        let city = KnownCity { code, airports, name, latitude, longitude };
        for &airport in &city.airports {
            by_code.insert(airport, city.clone());
        }
        by_code.insert(code, city);
    }
    by_code
}

/// Its code (if no airport has the same), airports, name, latitude and longitude.
type City = (&'static str, &'static [&'static str], &'static str, f64, f64);

const CITIES: &[City] = &[
    ("NYC", &["JFK", "EWR", "LGA"], "New York", 40.7, -74.0),
    ("LON", &["LHR", "LGW", "STN", "LTN", "LCY", "SEN"], "London", 51.5, -0.1),
    ("PAR", &["CDG", "ORY", "BVA"], "Paris", 48.9, 2.4),
    ("ROM", &["FCO", "CIA"], "Rome", 41.9, 12.5),
    ("MIL", &["MXP", "LIN", "BGY"], "Milan", 45.5, 9.2),
    ("TYO", &["HND", "NRT"], "Tokyo", 35.7, 139.7),
    ("WAS", &["IAD", "DCA", "BWI"], "Washington", 38.9, -77.0),
    ("CHI", &["ORD", "MDW"], "Chicago", 41.9, -87.6),
    ("STO", &["ARN", "BMA", "NYO"], "Stockholm", 59.3, 18.1),
    ("MOW", &["SVO", "VKO", "DME"], "Moscow", 55.8, 37.6),
    ("OSA", &["KIX", "ITM", "UKB"], "Osaka", 34.7, 135.5),
    ("SEL", &["ICN", "GMP"], "Seoul", 37.6, 127.0),
    ("BJS", &["PEK", "PKX"], "Beijing", 39.9, 116.4),
    ("JKT", &["CGK", "HLP"], "Jakarta", -6.2, 106.8),
    ("SAO", &["GRU", "CGH", "VCP"], "Sao Paulo", -23.6, -46.6),
    ("RIO", &["GIG", "SDU"], "Rio de Janeiro", -22.9, -43.2),
    ("BUE", &["EZE", "AEP"], "Buenos Aires", -34.6, -58.4),
    ("YTO", &["YYZ", "YTZ"], "Toronto", 43.7, -79.4),
    ("YMQ", &["YUL"], "Montreal", 45.5, -73.6),
    ("BUH", &["OTP"], "Bucharest", 44.4, 26.1),
    ("REK", &["KEF", "RKV"], "Reykjavik", 64.1, -21.9),
    ("", &["AMS"], "Amsterdam", 52.4, 4.9),
    ("", &["ATH"], "Athens", 38.0, 23.7),
    ("", &["BCN"], "Barcelona", 41.4, 2.2),
    ("", &["BER"], "Berlin", 52.5, 13.4),
    ("", &["BUD"], "Budapest", 47.5, 19.0),
    ("", &["CPH"], "Copenhagen", 55.7, 12.6),
    ("", &["DUB"], "Dublin", 53.3, -6.3),
    ("", &["FRA"], "Frankfurt", 50.1, 8.7),
    ("", &["IST", "SAW"], "Istanbul", 41.0, 29.0),
    ("", &["LCA"], "Larnaca", 34.9, 33.6),
    ("", &["LIS"], "Lisbon", 38.7, -9.1),
    ("", &["MAD"], "Madrid", 40.4, -3.7),
    ("", &["AGP"], "Malaga", 36.7, -4.4),
    ("", &["MAN"], "Manchester", 53.5, -2.2),
    ("", &["MUC"], "Munich", 48.1, 11.6),
    ("", &["OPO"], "Porto", 41.1, -8.6),
    ("", &["PRG"], "Prague", 50.1, 14.4),
    ("", &["VIE"], "Vienna", 48.2, 16.4),
    ("", &["WAW"], "Warsaw", 52.2, 21.0),
    ("", &["ZRH"], "Zurich", 47.4, 8.5),
    ("", &["TLV"], "Tel Aviv", 32.1, 34.8),
    ("", &["DXB", "DWC"], "Dubai", 25.2, 55.3),
    ("", &["RAK"], "Marrakesh", 31.6, -8.0),
    ("", &["JNB"], "Johannesburg", -26.2, 28.0),
    ("", &["BKK", "DMK"], "Bangkok", 13.8, 100.5),
    ("", &["HKG"], "Hong Kong", 22.3, 114.2),
    ("", &["PVG", "SHA"], "Shanghai", 31.2, 121.5),
    ("", &["SIN"], "Singapore", 1.3, 103.8),
    ("", &["SYD"], "Sydney", -33.9, 151.2),
    ("", &["ATL"], "Atlanta", 33.7, -84.4),
    ("", &["AUS"], "Austin", 30.3, -97.7),
    ("", &["BOS"], "Boston", 42.4, -71.1),
    ("", &["CUN"], "Cancun", 21.2, -86.8),
    ("", &["DEN"], "Denver", 39.7, -105.0),
    ("", &["LAX"], "Los Angeles", 34.1, -118.2),
    ("", &["MEX"], "Mexico City", 19.4, -99.1),
    ("", &["MIA"], "Miami", 25.8, -80.2),
    ("", &["SEA"], "Seattle", 47.6, -122.3),
    ("", &["SFO"], "San Francisco", 37.8, -122.4),
];
