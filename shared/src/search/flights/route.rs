//! An origin and a destination, and how their airports are shared out among requests.

use crate::{
    model::Fare,
    places::{self, Code, Place},
};
use itertools::Itertools;
use std::{cmp::Reverse, fmt};

/// The most codes that one request takes for its origin, or for its destination.
pub const MOST_A_SIDE: usize = 4;
pub(super) const MOST_PAIRS: usize = 8;

#[derive(Clone, Debug)]
pub struct Route {
    /// Indexes into the question's places.
    pub origin: usize,
    pub destination: usize,
    /// "TLV-ROM".
    pub name: String,
    /// Each pair of airports is in exactly one group. The group with the most direct flights is first.
    pub(super) groups: Vec<Group>,
    /// A calendar takes one code a side.
    pub(super) calendar_pairs: Vec<Pair>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pair {
    pub from: Code,
    pub to: Code,
}

/// The airports that one request asks for.
#[derive(Clone, Debug)]
pub(super) struct Group {
    /// As the upstream is sent them. A code may stand for a whole city.
    pub from: Vec<Code>,
    pub to: Vec<Code>,
    /// The pairs of airports that those codes take in.
    pub pairs: Vec<Pair>,
}

impl Route {
    pub fn new(origins: &[Place], origin: usize, destinations: &[Place], destination: usize, round_trip: bool) -> Self {
        let (from, to) = (&origins[origin], &destinations[destination]);
        Self {
            origin,
            destination,
            name: format!("{}-{}", from.code, to.code),
            groups: groups(from, to, round_trip),
            calendar_pairs: pairs(&from.fewest_codes(), &to.fewest_codes()),
        }
    }

    /// Every pair of different places, ordered so that each destination comes before any comes twice.
    pub fn all(origins: &[Place], destinations: &[Place], round_trip: bool) -> Vec<Self> {
        let mut routes = Vec::new();
        for (round, destination) in (0..origins.len()).cartesian_product(0..destinations.len()) {
            let origin = (round + destination) % origins.len();
            if !origins[origin].shares_city_with(&destinations[destination]) {
                routes.push(Self::new(origins, origin, destinations, destination, round_trip));
            }
        }
        routes
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = Pair> {
        self.groups.iter().flat_map(|group| group.pairs.iter().copied())
    }

    pub(super) fn is_one_pair(&self) -> bool {
        self.pairs().count() == 1
    }

    /// Between big cities, a calendar is the cheap way to tell that no other pair has a lower fare.
    pub(super) fn has_many_pairs(&self) -> bool {
        self.groups.len() > 1 || self.pairs().count() > MOST_PAIRS
    }

    pub(super) fn group_of(&self, pair: Pair) -> Option<usize> {
        self.groups.iter().position(|group| group.pairs.contains(&pair))
    }
}

impl Pair {
    /// `None` for a row that does not say.
    pub fn flown_by(fare: &Fare) -> Option<Self> {
        Some(Self { from: fare.outbound.from?, to: fare.outbound.to? })
    }

    /// How much the route table says is flown between the two. Zero where it knows no direct flight.
    pub fn weight(self) -> u32 {
        places::route_weight(self.from, self.to)
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

impl Group {
    fn weight(&self) -> u32 {
        self.pairs.iter().map(|pair| pair.weight()).sum()
    }
}

fn pairs(from: &[Code], to: &[Code]) -> Vec<Pair> {
    from.iter().cartesian_product(to).map(|(&from, &to)| Pair { from, to }).collect()
}

fn groups(from: &Place, to: &Place, round_trip: bool) -> Vec<Group> {
    let (from_codes, to_codes) = (codes_of(from, to, round_trip), codes_of(to, from, round_trip));
    let shape = Shape::for_fewest_groups(from_codes.len(), to_codes.len());
    let mut groups = Vec::new();
    for (some_from, some_to) in from_codes.chunks(shape.from).cartesian_product(to_codes.chunks(shape.to)) {
        let pairs = pairs(airports_in(some_from, from), airports_in(some_to, to));
        groups.push(Group { from: some_from.to_vec(), to: some_to.to_vec(), pairs });
    }
    if groups.len() > 1 {
        groups.sort_by_cached_key(|group| Reverse(group.weight()));
    }
    groups
}

/// The codes that ask for a place. Where they must be split, the best linked to `other` come first.
fn codes_of(place: &Place, other: &Place, round_trip: bool) -> Vec<Code> {
    // The round-trip endpoint refuses city codes.
    let mut codes = if round_trip { place.airports.clone() } else { place.fewest_codes() };
    if codes.len() > MOST_A_SIDE || codes.len() * other.airports.len() > MOST_PAIRS {
        let weight = |code: Code| pairs(&[code], &other.airports).into_iter().map(Pair::weight).sum::<u32>();
        codes.sort_by_cached_key(|code| Reverse(weight(*code)));
    }
    codes
}

fn airports_in<'a>(codes: &'a [Code], place: &'a Place) -> &'a [Code] {
    let is_city_code = !place.airports.contains(&codes[0]);
    if is_city_code { &place.airports } else { codes }
}

/// How many codes a request takes on each side.
struct Shape {
    from: usize,
    to: usize,
}

impl Shape {
    fn for_fewest_groups(from_codes: usize, to_codes: usize) -> Self {
        let shapes = (1..=MOST_A_SIDE).rev().map(|from| Self { from, to: (MOST_PAIRS / from).min(MOST_A_SIDE) });
        let fewest = shapes.min_by_key(|shape| from_codes.div_ceil(shape.from) * to_codes.div_ceil(shape.to));
        fewest.unwrap_or(Self { from: 1, to: 1 })
    }
}
