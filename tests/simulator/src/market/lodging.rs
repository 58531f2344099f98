//! Made-up hotels and homes. Prices are in US dollars.

use super::{days_after, season};
use crate::dice::{Dice, date_parts};
use jiff::civil::{Date, Weekday};
use std::collections::HashSet;

const FIRST_NAMES: [&str; 10] = [
    "Example",
    "Placeholder",
    "Mock",
    "Imaginary",
    "Pretend",
    "Sample",
    "Fictional",
    "Make-Believe",
    "Invented",
    "Dummy",
];
const HOTEL_KINDS: [&str; 12] =
    ["Hotel", "Inn", "Suites", "Palace", "Lodge", "House", "Residence", "Plaza", "Court", "Gardens", "Rooms", "Tower"];
const HOME_KINDS: [&str; 6] = ["Loft", "Studio", "Flat", "Cottage", "Attic", "Terrace"];

/// A place's name as it is compared: lower case, up to the first comma.
fn plain(place: &str) -> String {
    place.split(',').next().unwrap_or_default().trim().to_lowercase()
}

/// Places that a test has singled out, on one check-in date or on all.
#[derive(Default)]
pub(crate) struct Marked(HashSet<(String, Option<Date>)>);

impl Marked {
    pub fn add(&mut self, place: &str, checkin: Option<Date>) {
        self.0.insert((plain(place), checkin));
    }

    pub fn has(&self, place: &str, checkin: Date) -> bool {
        [None, Some(checkin)].into_iter().any(|day| self.0.contains(&(plain(place), day)))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Stay {
    pub checkin: Date,
    pub nights: u16,
    pub adults: u32,
    pub children: u32,
}

pub(crate) struct Property {
    pub id: u64,
    pub name: String,
    /// 0 to 1. Dearer places tend to be better.
    pub quality: f64,
    pub latitude: f64,
    pub longitude: f64,
    /// For the whole stay and party.
    pub dollars: f64,
}

impl Property {
    /// The same throws for this property and `subject`, whatever the dates.
    pub fn dice(&self, subject: &str) -> Dice {
        Dice::new(self.id, subject)
    }
}

pub(crate) struct Lodging {
    seed: u64,
    pub sold_out: Marked,
    pub unpriced: Marked,
    pub unlisted: Marked,
    pub shifted_share: f64,
}

impl Lodging {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            sold_out: Marked::default(),
            unpriced: Marked::default(),
            unlisted: Marked::default(),
            shifted_share: 0.0,
        }
    }

    pub fn lowest(&self, destination: &str, checkin: Date, nights: u16, adults: u8) -> Option<f64> {
        let hotels = self.hotels(destination, Stay { checkin, nights, adults: adults.into(), children: 0 });
        let lowest = hotels.iter().map(|hotel| hotel.dollars).reduce(f64::min);
        lowest.filter(|_| !self.unpriced.has(destination, checkin))
    }

    /// Most popular first. The cheapest is never on the first page.
    pub fn hotels(&self, destination: &str, stay: Stay) -> Vec<Property> {
        let mut hotels = self.properties(destination, &HOTEL_KINDS, stay);
        let lowest = hotels.iter().map(|hotel| hotel.dollars).fold(f64::INFINITY, f64::min);
        hotels.sort_by_key(|hotel| hotel.dollars < lowest * 1.3);
        hotels
    }

    pub fn homes(&self, destination: &str, stay: Stay) -> Vec<Property> {
        self.properties(destination, &HOME_KINDS, stay)
    }

    pub fn hotel_named(&self, name: &str, stay: Stay) -> Property {
        let mut dice = Dice::new(self.seed, ("hotel", plain(name)));
        self.area(name, stay).property(name.trim().to_owned(), &mut dice)
    }

    /// How many rows a search's page has, from `fewest` to ten more.
    pub fn page_size(&self, destination: &str, checkin: Date, fewest: u32) -> usize {
        Dice::new(self.seed, ("page", plain(destination), date_parts(checkin))).whole(fewest, fewest + 10) as usize
    }

    fn properties(&self, destination: &str, kinds: &[&str], stay: Stay) -> Vec<Property> {
        if self.sold_out.has(destination, stay.checkin) {
            return Vec::new();
        }
        let area = self.area(destination, stay);
        let mut dice = Dice::new(self.seed, (kinds, plain(destination)));
        let name = |index: usize| {
            let (first, round) = (index % FIRST_NAMES.len(), index / FIRST_NAMES.len());
            format!("{} {}", FIRST_NAMES[first], kinds[(first + round) % kinds.len()])
        };
        (0..FIRST_NAMES.len() * kinds.len()).map(|index| area.property(name(index), &mut dice)).collect()
    }

    fn area(&self, place: &str, stay: Stay) -> Area {
        let place = plain(place);
        let demand = |night: u16| {
            let date = days_after(stay.checkin, night);
            let weekend = if matches!(date.weekday(), Weekday::Friday | Weekday::Saturday) { 1.2 } else { 1.0 };
            season(date) * weekend * Dice::new(self.seed, ("night", &place, date_parts(date))).between(0.88, 1.15)
        };
        let party = 0.6 + 0.2 * f64::from(stay.adults) + 0.1 * f64::from(stay.children);
        let mut dice = Dice::new(self.seed, ("area", &place));
        Area {
            checkin: stay.checkin,
            usual_dollars: dice.between(90.0, 170.0) * party * (0..stay.nights).map(demand).sum::<f64>(),
            latitude: dice.between(35.0, 55.0),
            longitude: dice.between(-9.0, 25.0),
        }
    }
}

/// One destination during one stay.
struct Area {
    checkin: Date,
    usual_dollars: f64,
    latitude: f64,
    longitude: f64,
}

impl Area {
    fn property(&self, name: String, dice: &mut Dice) -> Property {
        let (id, class) = (dice.bits() >> 4, dice.unit());
        let offer = Dice::new(id, date_parts(self.checkin)).between(0.92, 1.08);
        Property {
            id,
            name,
            quality: 0.5 * class + 0.5 * dice.unit(),
            latitude: self.latitude + dice.between(-0.03, 0.03),
            longitude: self.longitude + dice.between(-0.03, 0.03),
            dollars: (self.usual_dollars * (0.35 + 0.6 * class + 1.6 * class.powi(3)) * offer).round(),
        }
    }
}
