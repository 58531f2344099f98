//! Monthly mean temperatures, of day and night together, for 270 cities.

use super::{Place, position::Position};
use itertools::Itertools;
use std::sync::LazyLock;

/// A city speaks for the airports within this distance.
const SAME_CLIMATE_KM: f64 = 100.0;
/// Within this distance it still tells a warm month from a cold one, but for mountains.
const LIKE_CLIMATE_KM: f64 = 600.0;

struct Station {
    position: Position,
    by_month: [f64; 12],
}

static STATIONS: LazyLock<Vec<Station>> =
    LazyLock::new(|| include_str!("data/climate.tsv").lines().filter_map(Station::parse).collect());

impl Station {
    fn parse(line: &'static str) -> Option<Self> {
        let mut columns = line.split('\t').skip(2);
        let position = Position { latitude: columns.next()?, longitude: columns.next()? };
        let by_month = columns.filter_map(|degrees| degrees.parse().ok()).collect_array()?;
        Some(Self { position, by_month })
    }
}

/// The nearest city's temperatures.
#[derive(Clone, Copy)]
pub struct Climate {
    by_month: [f64; 12],
    km: f64,
}

impl Climate {
    pub fn near(place: &Place) -> Option<Self> {
        let position = place.position()?;
        let climates = STATIONS.iter().map(|city| Self { by_month: city.by_month, km: city.position.km_to(position) });
        climates.min_by(|one, other| one.km.total_cmp(&other.km)).filter(|nearest| nearest.km <= LIKE_CLIMATE_KM)
    }

    /// False where the figures are only those of the nearest city that we know.
    pub fn is_its_own(self) -> bool {
        self.km <= SAME_CLIMATE_KM
    }

    /// In °C. January is 1.
    pub fn in_month(self, month: i8) -> f64 {
        self.by_month[(month as usize + 11) % 12]
    }
}
