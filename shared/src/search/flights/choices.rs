//! Chooses the rows of a wide question: a few that differ in a way that matters, instead of near copies of the top.

use super::{Offer, Question, Sort, cheapest, fastest};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// Other dates, and then runners-up, fill the list up to this.
const USUAL_ROWS: usize = 6;
/// Many places may have this many. The others are in `by_destination` and `by_origin`.
const MOST_ROWS: usize = 10;

/// What makes a row worth showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    /// The best balance of price, time and stops.
    Best,
    Cheapest,
    CheapestNonstop,
    Fastest,
    /// The top row, by `sort_by`, to its destination.
    Destination,
    /// The top row from its origin.
    Origin,
    /// The top row of its dates.
    OtherDates,
    /// The next by `sort_by`, where too few rows differ in those ways.
    RunnerUp,
}

pub struct Choice<'a> {
    pub offer: Offer<'a>,
    /// Empty in a plain list of the top rows.
    pub why: Vec<Why>,
}

/// `ranked` has every offer in the question's order, which the choices keep.
pub fn choose<'a>(question: &Question, ranked: &[Offer<'a>]) -> Vec<Choice<'a>> {
    if question.rows.limit.is_some() || question.rows.verbose || question.grid.size() == 1 {
        let top = ranked.iter().take(question.rows.most());
        return top.map(|offer| Choice { offer: *offer, why: Vec::new() }).collect();
    }
    let mut chosen = Chosen { ranked, by_rank: BTreeMap::new() };
    if question.sort == Sort::Best {
        chosen.add(ranked.first().copied(), Why::Best);
    }
    let all = || ranked.iter().copied();
    chosen.add(cheapest(all()), Why::Cheapest);
    chosen.add(cheapest(all().filter(|offer| offer.fare.stops == Some(0))), Why::CheapestNonstop);
    chosen.add(fastest(all()), Why::Fastest);
    if question.destinations.len() > 1 {
        chosen.add_top_of_each(|offer| question.route(offer.cell).destination, Why::Destination);
    }
    if question.origins.len() > 1 {
        chosen.add_top_of_each(|offer| question.route(offer.cell).origin, Why::Origin);
    }
    chosen.fill(|offer| (offer.cell.date, offer.cell.series.length), Why::OtherDates);
    chosen.fill(|offer| offer.fare.id, Why::RunnerUp);
    chosen.by_rank.into_iter().map(|(rank, why)| Choice { offer: ranked[rank], why }).collect()
}

struct Chosen<'r, 'a> {
    ranked: &'r [Offer<'a>],
    by_rank: BTreeMap<usize, Vec<Why>>,
}

impl Chosen<'_, '_> {
    fn add(&mut self, offer: Option<Offer>, why: Why) {
        let Some(offer) = offer else { return };
        if let Some(rank) = self.ranked.iter().position(|other| other.fare.id == offer.fare.id) {
            self.add_rank(rank, why);
        }
    }

    fn add_rank(&mut self, rank: usize, why: Why) {
        if self.by_rank.len() < MOST_ROWS || self.by_rank.contains_key(&rank) {
            self.by_rank.entry(rank).or_default().push(why);
        }
    }

    fn add_top_of_each(&mut self, place_of: impl Fn(&Offer) -> usize, why: Why) {
        let mut seen = BTreeSet::new();
        for (rank, offer) in self.ranked.iter().enumerate() {
            if seen.insert(place_of(offer)) {
                self.add_rank(rank, why);
            }
        }
    }

    /// Adds the top rows whose `trait_of` no chosen row has, while there are few.
    fn fill<Trait: Ord>(&mut self, trait_of: impl Fn(&Offer) -> Trait, why: Why) {
        let mut shown: BTreeSet<_> = self.by_rank.keys().map(|rank| trait_of(&self.ranked[*rank])).collect();
        for (rank, offer) in self.ranked.iter().enumerate() {
            if self.by_rank.len() >= USUAL_ROWS {
                return;
            }
            if shown.insert(trait_of(offer)) {
                self.add_rank(rank, why);
            }
        }
    }
}
