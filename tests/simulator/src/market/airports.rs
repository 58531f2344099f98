//! Well-known airports and city codes. Any other three letters are an airport at a made-up spot.

use crate::dice::Dice;

/// Three capital letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Code([u8; 3]);

impl Code {
    pub fn parse(text: &str) -> Option<Self> {
        let letters: [u8; 3] = text.as_bytes().try_into().ok()?;
        letters.iter().all(u8::is_ascii_alphabetic).then(|| Self(letters.map(|letter| letter.to_ascii_uppercase())))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("ASCII letters")
    }

    fn city(self) -> Option<&'static City> {
        let code = self.as_str();
        CITIES.iter().find(|(city, airports, ..)| *city == code || airports.contains(&code))
    }

    pub fn is_city(self) -> bool {
        self.airports() != [self]
    }

    /// Every airport of the city that this code is or is in.
    pub fn city_airports(self) -> Vec<Self> {
        match self.city() {
            Some((_, airports, ..)) => airports.iter().filter_map(|code| Self::parse(code)).collect(),
            None => vec![self],
        }
    }

    /// A city's airports, or the airport itself.
    pub fn airports(self) -> Vec<Self> {
        match self.city() {
            Some((city, airports, ..)) if *city == self.as_str() => {
                airports.iter().filter_map(|code| Self::parse(code)).collect()
            }
            _ => vec![self],
        }
    }
}

impl std::fmt::Display for Code {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.as_str())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Airport {
    pub code: Code,
    city: Option<&'static str>,
    latitude: f64,
    longitude: f64,
    /// Standard time all year.
    pub utc_offset_hours: i32,
}

impl Airport {
    pub fn of(code: Code) -> Self {
        if let Some(&(_, _, city, latitude, longitude, utc_offset_hours)) = code.city() {
            return Self { code, city: Some(city), latitude, longitude, utc_offset_hours };
        }
        let mut dice = Dice::new(0, code);
        let (latitude, longitude) = (dice.between(30.0, 58.0), dice.between(-10.0, 35.0));
        Self { code, city: None, latitude, longitude, utc_offset_hours: (longitude / 15.0).round() as i32 }
    }

    pub fn label(&self) -> String {
        match self.city {
            Some(city) => format!("{city} ({})", self.code),
            None => format!("{0} Town ({0})", self.code),
        }
    }

    pub fn shares_city_with(&self, other: &Self) -> bool {
        self.code == other.code || (self.city.is_some() && self.city == other.city)
    }

    pub fn km_to(&self, other: &Self) -> f64 {
        let (here, there) = (self.latitude.to_radians(), other.latitude.to_radians());
        let across = (self.longitude - other.longitude).to_radians();
        6371.0 * (here.sin() * there.sin() + here.cos() * there.cos() * across.cos()).clamp(-1.0, 1.0).acos()
    }
}

/// Its code (if no airport has the same), airports, name, latitude, longitude and offset from UTC.
type City = (&'static str, &'static [&'static str], &'static str, f64, f64, i32);

const CITIES: &[City] = &[
    ("NYC", &["JFK", "EWR", "LGA"], "New York", 40.7, -74.0, -5),
    ("LON", &["LHR", "LGW", "STN", "LTN", "LCY", "SEN"], "London", 51.5, -0.1, 0),
    ("PAR", &["CDG", "ORY", "BVA"], "Paris", 48.9, 2.4, 1),
    ("ROM", &["FCO", "CIA"], "Rome", 41.9, 12.5, 1),
    ("MIL", &["MXP", "LIN", "BGY"], "Milan", 45.5, 9.2, 1),
    ("TYO", &["HND", "NRT"], "Tokyo", 35.7, 139.7, 9),
    ("WAS", &["IAD", "DCA", "BWI"], "Washington", 38.9, -77.0, -5),
    ("CHI", &["ORD", "MDW"], "Chicago", 41.9, -87.6, -6),
    ("STO", &["ARN", "BMA", "NYO"], "Stockholm", 59.3, 18.1, 1),
    ("MOW", &["SVO", "VKO", "DME"], "Moscow", 55.8, 37.6, 3),
    ("OSA", &["KIX", "ITM", "UKB"], "Osaka", 34.7, 135.5, 9),
    ("SEL", &["ICN", "GMP"], "Seoul", 37.6, 127.0, 9),
    ("BJS", &["PEK", "PKX"], "Beijing", 39.9, 116.4, 8),
    ("JKT", &["CGK", "HLP"], "Jakarta", -6.2, 106.8, 7),
    ("SAO", &["GRU", "CGH", "VCP"], "Sao Paulo", -23.6, -46.6, -3),
    ("RIO", &["GIG", "SDU"], "Rio de Janeiro", -22.9, -43.2, -3),
    ("BUE", &["EZE", "AEP"], "Buenos Aires", -34.6, -58.4, -3),
    ("YTO", &["YYZ", "YTZ"], "Toronto", 43.7, -79.4, -5),
    ("YMQ", &["YUL"], "Montreal", 45.5, -73.6, -5),
    ("BUH", &["OTP"], "Bucharest", 44.4, 26.1, 2),
    ("REK", &["KEF", "RKV"], "Reykjavik", 64.1, -21.9, 0),
    ("", &["AMS"], "Amsterdam", 52.4, 4.9, 1),
    ("", &["ATH"], "Athens", 38.0, 23.7, 2),
    ("", &["BCN"], "Barcelona", 41.4, 2.2, 1),
    ("", &["BER"], "Berlin", 52.5, 13.4, 1),
    ("", &["BUD"], "Budapest", 47.5, 19.0, 1),
    ("", &["CPH"], "Copenhagen", 55.7, 12.6, 1),
    ("", &["DUB"], "Dublin", 53.3, -6.3, 0),
    ("", &["FRA"], "Frankfurt", 50.1, 8.7, 1),
    ("", &["IST", "SAW"], "Istanbul", 41.0, 29.0, 3),
    ("", &["LCA"], "Larnaca", 34.9, 33.6, 2),
    ("", &["LIS"], "Lisbon", 38.7, -9.1, 0),
    ("", &["MAD"], "Madrid", 40.4, -3.7, 1),
    ("", &["AGP"], "Malaga", 36.7, -4.4, 1),
    ("", &["MAN"], "Manchester", 53.5, -2.2, 0),
    ("", &["MUC"], "Munich", 48.1, 11.6, 1),
    ("", &["OPO"], "Porto", 41.1, -8.6, 0),
    ("", &["PRG"], "Prague", 50.1, 14.4, 1),
    ("", &["VIE"], "Vienna", 48.2, 16.4, 1),
    ("", &["WAW"], "Warsaw", 52.2, 21.0, 1),
    ("", &["ZRH"], "Zurich", 47.4, 8.5, 1),
    ("", &["TLV"], "Tel Aviv", 32.1, 34.8, 2),
    ("", &["DXB", "DWC"], "Dubai", 25.2, 55.3, 4),
    ("", &["RAK"], "Marrakesh", 31.6, -8.0, 1),
    ("", &["JNB"], "Johannesburg", -26.2, 28.0, 2),
    ("", &["BKK", "DMK"], "Bangkok", 13.8, 100.5, 7),
    ("", &["HKG"], "Hong Kong", 22.3, 114.2, 8),
    ("", &["PVG", "SHA"], "Shanghai", 31.2, 121.5, 8),
    ("", &["SIN"], "Singapore", 1.3, 103.8, 8),
    ("", &["SYD"], "Sydney", -33.9, 151.2, 10),
    ("", &["ATL"], "Atlanta", 33.7, -84.4, -5),
    ("", &["AUS"], "Austin", 30.3, -97.7, -6),
    ("", &["BOS"], "Boston", 42.4, -71.1, -5),
    ("", &["CUN"], "Cancun", 21.2, -86.8, -5),
    ("", &["DEN"], "Denver", 39.7, -105.0, -7),
    ("", &["LAX"], "Los Angeles", 34.1, -118.2, -8),
    ("", &["MEX"], "Mexico City", 19.4, -99.1, -6),
    ("", &["MIA"], "Miami", 25.8, -80.2, -5),
    ("", &["SEA"], "Seattle", 47.6, -122.3, -8),
    ("", &["SFO"], "San Francisco", 37.8, -122.4, -8),
];
