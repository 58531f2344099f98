//! What each destination costs all of the travellers together, and which searches could change that. It is pure.

use super::DestinationWishes;
use crate::{
    model::{Amount, Money},
    schedule::{Cell, Series},
    search::flights::{Findings, Goal, Offer, Prospect, Question, State, cheapest, probe::Probe, scout::Scout},
};
use itertools::Itertools;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;

/// No wave has room for more of one destination's dates.
const MOST_TURNS: usize = 8;

/// Everyone flies to one destination on the same dates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub destination: usize,
    pub date: Date,
    pub length: usize,
}

/// One traveller's part of a slot.
struct Share<'a> {
    traveller: usize,
    cells: Vec<Cell>,
    cheapest: Option<Offer<'a>>,
    /// The least that it could cost. It is infinite where nothing flies.
    least: f64,
    /// Its lowest fare or estimate.
    expected: Option<Price>,
}

#[derive(Clone, Copy)]
struct Price {
    amount: Amount,
    kind: PriceKind,
}

impl Price {
    fn of(state: State) -> Option<Self> {
        let kind = match state {
            State::Live(_) => PriceKind::Live,
            State::Estimated(_) => PriceKind::Estimate,
            State::FilteredOut(_) => PriceKind::FilteredOut,
            _ => return None,
        };
        Some(Self { amount: state.price()?, kind })
    }

    /// A fare that a filter removed comes after any other, however low.
    fn rank(self) -> (bool, Amount) {
        (self.kind == PriceKind::FilteredOut, self.amount)
    }
}

/// A sum is of the last kind that any of its parts is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PriceKind {
    /// A live fare.
    Live,
    /// From a calendar, which knows no filters.
    Estimate,
    /// A live fare that did not pass the filters.
    FilteredOut,
    /// It had no row in a list that ended at this price.
    AtLeast,
}

/// A destination's lowest price.
#[derive(Clone, Copy)]
pub struct Expected {
    pub price: Money,
    pub kind: PriceKind,
    pub slot: Slot,
}

/// A destination's lowest live total.
pub struct Total<'a> {
    pub destination: usize,
    pub price: Money,
    /// One for each traveller who has to fly.
    pub offers: Vec<Offer<'a>>,
}

pub(super) struct Totals<'a> {
    question: &'a Question,
    wishes: &'a DestinationWishes,
    slots: BTreeMap<Slot, Vec<Share<'a>>>,
    /// Lowest first. Some may be over `max_price`.
    pub live: Vec<Total<'a>>,
    /// For each destination, what a total must be under to change the rows.
    to_beat: Vec<f64>,
    /// The same, for a destination that has no live total yet.
    pub bar_for_a_new_row: f64,
}

impl<'a> Totals<'a> {
    pub fn new(question: &'a Question, wishes: &'a DestinationWishes, findings: &'a Findings) -> Self {
        let slots = shares_by_slot(question, wishes, findings);
        let live = lowest_live_totals(&slots);
        // A total may equal `max_price`.
        let ceiling = question.limits.max_price.map_or(f64::INFINITY, |most| most.figure().next_up());
        let bar_for_a_new_row =
            live.get(wishes.rows - 1).map_or(ceiling, |last| last.price.amount.figure().min(ceiling));
        let mut to_beat = vec![bar_for_a_new_row; question.destinations.len()];
        for total in &live {
            to_beat[total.destination] = total.price.amount.figure().min(bar_for_a_new_row);
        }
        Self { question, wishes, slots, live, to_beat, bar_for_a_new_row }
    }

    pub fn within_max_price(&self) -> impl Iterator<Item = &Total<'a>> {
        self.live.iter().filter(|total| self.question.limits.allow_price(total.price.amount))
    }

    /// For each destination, the slot whose fares and estimates add up to the least.
    pub fn lowest_expected(&self) -> BTreeMap<usize, Expected> {
        let rank = |expected: &Expected| Price { amount: expected.price.amount, kind: expected.kind }.rank();
        let mut lowest = BTreeMap::<usize, Expected>::new();
        for (&slot, shares) in &self.slots {
            let parts = shares.iter().map(|share| Some(share.expected?.amount.of(self.question.terms.currency)));
            let kind = shares.iter().filter_map(|share| Some(share.expected?.kind)).max();
            let Some((price, kind)) = Money::sum(parts).zip(kind) else { continue };
            let expected = Expected { price, kind, slot };
            if lowest.get(&slot.destination).is_none_or(|other| rank(&expected) < rank(other)) {
                lowest.insert(slot.destination, expected);
            }
        }
        lowest
    }

    /// The searches of each slot that could change the rows, lowest first. The destinations take turns.
    pub fn contenders(&self, findings: &'a Findings) -> Vec<Contender> {
        let scout = Scout::new(self.question, findings, self);
        let is_begun = |share: &Share| share.cells.iter().any(|cell| findings.state(*cell) != State::NotSearched);
        let mut promising = Vec::new();
        for (slot, shares) in &self.slots {
            let least: f64 = shares.iter().map(|share| share.least).sum();
            if least < self.to_beat[slot.destination] && shares.iter().all(is_begun) {
                promising.push((least, slot, shares));
            }
        }
        promising.sort_by(|(one, ..), (other, ..)| one.total_cmp(other));

        let mut turns = vec![0; self.question.destinations.len()];
        let mut contenders = Vec::new();
        for (_, slot, shares) in promising {
            if turns[slot.destination] == MOST_TURNS {
                continue;
            }
            let cells = shares.iter().flat_map(|share| share.lowest_cell(findings, &scout));
            // A second round for a city's other airports would hold up every row.
            let is_one_traveller = self.wishes.travellers == 1;
            let probes_of = |cell| if is_one_traveller { scout.every_probe(cell) } else { scout.probes(cell) };
            let probes = cells.flat_map(probes_of).collect_vec();
            if !probes.is_empty() {
                contenders.push(Contender { turn: turns[slot.destination], probes });
                turns[slot.destination] += 1;
            }
        }
        contenders.sort_by_key(|contender| contender.turn);
        contenders
    }
}

pub(super) struct Contender {
    /// 0 for a destination's lowest slot.
    pub turn: usize,
    pub probes: Vec<Probe>,
}

impl Share<'_> {
    /// Of a traveller's airports, the one to search next.
    fn lowest_cell(&self, findings: &Findings, scout: &Scout<&Totals>) -> Option<Cell> {
        let open = self.cells.iter().copied().filter(|cell| self.cells.len() == 1 || !scout.probes(*cell).is_empty());
        open.min_by_key(|cell| findings.state(*cell).price())
    }
}

impl Goal for &Totals<'_> {
    fn gains_from(&self, cell: Cell, prospect: Prospect) -> bool {
        let slot = Slot::of(self.question, cell);
        let traveller = self.wishes.traveller_on(self.question.route(cell));
        let others = self.slots.get(&slot).into_iter().flatten().filter(|share| share.traveller != traveller);
        let own = self.slots.get(&slot).into_iter().flatten().find(|share| share.traveller == traveller);
        let own_so_far = own.and_then(|share| share.cheapest?.fare.amount());
        let total = prospect.price + others.map(|share| share.least).sum::<f64>();
        total < self.to_beat[slot.destination] && own_so_far.is_none_or(|amount| prospect.price < amount.figure())
    }
}

impl Slot {
    pub(super) fn of(question: &Question, cell: Cell) -> Self {
        Self { destination: question.route(cell).destination, date: cell.date, length: cell.series.length }
    }

    fn cell_on(self, route: usize) -> Cell {
        Cell { series: Series { route, length: self.length }, date: self.date }
    }
}

/// For each slot that anything is known of, the shares of those who have to fly there.
fn shares_by_slot<'a>(
    question: &Question,
    wishes: &DestinationWishes,
    findings: &'a Findings,
) -> BTreeMap<Slot, Vec<Share<'a>>> {
    let scout = Scout::of_any_fare(question, findings);
    let routes = wishes.routes_by_destination(question);
    let offers = findings.offers().into_group_map_by(|offer| offer.cell);
    let mut slots = BTreeMap::new();
    for slot in findings.known_cells().map(|cell| Slot::of(question, cell)).sorted().dedup() {
        let mut shares = Vec::new();
        for (traveller, own_routes) in routes[slot.destination].iter().enumerate() {
            if own_routes.is_empty() {
                continue;
            }
            let mut cells = own_routes.iter().map(|route| slot.cell_on(*route)).collect_vec();
            cells.retain(|cell| question.grid.contains(*cell));
            let cheapest = cheapest(cells.iter().filter_map(|cell| offers.get(cell)).flatten().copied());

            let seen = cheapest.and_then(|offer| offer.fare.amount()).map(Amount::figure);
            let unseen = cells.iter().flat_map(|cell| scout.prospects(*cell)).map(|prospect| prospect.price);
            let least = unseen.chain(seen).fold(f64::INFINITY, f64::min);

            let prices = cells.iter().filter_map(|cell| Price::of(findings.state(*cell)));
            let expected = prices.min_by_key(|price| price.rank());
            shares.push(Share { traveller, cells, cheapest, least, expected });
        }
        slots.insert(slot, shares);
    }
    slots
}

fn lowest_live_totals<'a>(slots: &BTreeMap<Slot, Vec<Share<'a>>>) -> Vec<Total<'a>> {
    let mut totals = Vec::new();
    for (slot, shares) in slots {
        if let Some(price) = Money::sum(shares.iter().map(|share| share.cheapest?.fare.price)) {
            let offers = shares.iter().filter_map(|share| share.cheapest).collect();
            totals.push(Total { destination: slot.destination, price, offers });
        }
    }
    totals.sort_by_key(|total| total.price.amount);
    totals.into_iter().unique_by(|total| total.destination).collect()
}
