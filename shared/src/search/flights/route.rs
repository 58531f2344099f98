//! An origin and a destination, and the codes that the upstream is sent for them.

use crate::places::{Code, Place};
use itertools::Itertools;

const MOST_A_SIDE: usize = 4;
const MOST_PAIRS: usize = 8;

#[derive(Clone, Debug)]
pub struct Route {
    /// Indexes into the question's places.
    pub origin: usize,
    pub destination: usize,
    /// "TLV-ROM".
    pub name: String,
    pub(super) from: Vec<Code>,
    pub(super) to: Vec<Code>,
    pub(super) multi_airport: bool,
    /// A calendar takes one code a side.
    pub(super) calendar_pairs: Vec<(Code, Code)>,
    /// A city's airports that did not fit one request.
    pub left_out: Vec<Code>,
}

impl Route {
    /// Every pair of different places, ordered so that each destination comes before any comes twice.
    pub fn all(origins: &[Place], destinations: &[Place], round_trip: bool) -> Vec<Self> {
        let pairs = (0..origins.len()).cartesian_product(0..destinations.len());
        pairs
            .map(|(round, destination)| ((round + destination) % origins.len(), destination))
            .filter(|&(from, to)| !origins[from].shares_city_with(&destinations[to]))
            .map(|(from, to)| Self::new((from, &origins[from]), (to, &destinations[to]), round_trip))
            .collect()
    }

    fn new((origin, from): (usize, &Place), (destination, to): (usize, &Place), round_trip: bool) -> Self {
        // The round-trip endpoint refuses city codes.
        let live = |place: &Place| if round_trip { place.airports.clone() } else { place.fewest_codes() };
        let (mut from_codes, mut to_codes, mut left_out) = (live(from), live(to), Vec::new());
        while from_codes.len().max(to_codes.len()) > MOST_A_SIDE || from_codes.len() * to_codes.len() > MOST_PAIRS {
            left_out.extend(if from_codes.len() > to_codes.len() { from_codes.pop() } else { to_codes.pop() });
        }
        Self {
            origin,
            destination,
            name: format!("{}-{}", from.code, to.code),
            from: from_codes,
            to: to_codes,
            multi_airport: from.is_city() || to.is_city(),
            calendar_pairs: from.fewest_codes().into_iter().cartesian_product(to.fewest_codes()).collect(),
            left_out,
        }
    }
}
