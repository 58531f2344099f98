//! The best tours so far, and which searches could give a better one. It is pure.

use super::{
    TourWishes,
    layout::Step,
    paths::{Paths, Stage},
    tickets::{self, Kind, Measure, Ticket},
};
use crate::{
    model::Money,
    schedule::Cell,
    search::flights::{Findings, Goal, Offer, Prospect, Question, Sort},
};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Sums of the same prices in another order can differ by this much.
const ROUNDING: f64 = 1e-6;
/// How many cells a wave searches for an unusual landing, and how many that nothing is known of.
const MOST_UNUSUAL: usize = 3;
const MOST_BLIND: usize = 8;

/// Live fares that connect, one for each leg.
#[derive(Clone)]
pub struct Tour<'a> {
    pub offers: Vec<Offer<'a>>,
    pub price: Money,
}

/// The best path through one ticket.
#[derive(Clone, Copy)]
struct Through {
    ticket: usize,
    total: f64,
    order: usize,
    stage: usize,
    hop: usize,
}

/// The paths through some of the tickets, in every order that could win.
struct Network {
    /// For each order and stage, which ticket each hop is.
    tickets: Vec<Vec<Vec<usize>>>,
    paths: Vec<Paths>,
    /// One for each ticket that is on any path, lowest first.
    through: Vec<Through>,
}

impl Network {
    /// It may lack paths that cost `bar` or more.
    fn new(wishes: &TourWishes, tickets: &[Ticket], bar: f64, is_usable: impl Fn(&Ticket) -> bool) -> Self {
        let usable = tickets.iter().positions(is_usable).into_group_map_by(|ticket| tickets[*ticket].cell.series.route);
        let mut network = Self { tickets: Vec::new(), paths: Vec::new(), through: Vec::new() };
        let mut best: Vec<Option<Through>> = vec![None; tickets.len()];
        for (order, steps) in orders_below(bar, wishes, tickets, &usable).enumerate() {
            let (mut stages, mut members) = (Vec::new(), Vec::new());
            for step in steps {
                let on_its_routes = step.routes.iter().filter_map(|route| usable.get(route)).flatten().copied();
                let own = on_its_routes.filter(|ticket| tickets[*ticket].suits(step)).collect_vec();
                let hops = own.iter().map(|ticket| tickets[*ticket].hop).collect();
                stages.push(Stage { hops, nights_before: step.nights_before.as_deref() });
                members.push(own);
            }
            let paths = Paths::new(&stages, &wishes.gaps);
            for (stage, own) in members.iter().enumerate() {
                for (hop, &ticket) in own.iter().enumerate() {
                    let Some(beside) = paths.cost_beside(stage, hop) else { continue };
                    let total = beside + tickets[ticket].hop.cost;
                    if best[ticket].is_none_or(|other| total < other.total) {
                        best[ticket] = Some(Through { ticket, total, order, stage, hop });
                    }
                }
            }
            network.tickets.push(members);
            network.paths.push(paths);
        }
        network.through =
            best.into_iter().flatten().sorted_by(|one, other| one.total.total_cmp(&other.total)).collect();
        network
    }

    fn lowest(&self) -> f64 {
        self.through.first().map_or(f64::INFINITY, |through| through.total)
    }

    fn below(&self, bar: f64) -> impl Iterator<Item = &Through> {
        self.through.iter().take_while(move |through| through.total < bar - ROUNDING)
    }

    /// Its tickets, in the order flown.
    fn path(&self, through: &Through) -> Vec<usize> {
        let hops = self.paths[through.order].through(through.stage, through.hop).unwrap_or_default();
        hops.into_iter().zip(&self.tickets[through.order]).map(|(hop, tickets)| tickets[hop]).collect()
    }
}

/// The orders whose legs, each at its route's lowest, cost less than `bar`. `usable` has the tickets of each route.
fn orders_below<'a>(
    bar: f64,
    wishes: &'a TourWishes,
    tickets: &[Ticket],
    usable: &HashMap<usize, Vec<usize>>,
) -> impl Iterator<Item = &'a Vec<Step>> {
    let mut lowest_on = HashMap::new();
    for (route, own) in usable {
        lowest_on.insert(*route, own.iter().map(|ticket| tickets[*ticket].hop.cost).fold(f64::INFINITY, f64::min));
    }
    let lowest_for = move |step: &Step| {
        step.routes.iter().filter_map(|route| lowest_on.get(route).copied()).fold(f64::INFINITY, f64::min)
    };
    wishes.orders.iter().filter(move |steps| steps.iter().map(&lowest_for).sum::<f64>() < bar)
}

/// The best tour through each live fare, best first. Those with other dates or places come before the rest.
pub(super) fn live_tours<'a>(
    question: &Question,
    wishes: &TourWishes,
    findings: &'a Findings,
    sort: Sort,
) -> Vec<Tour<'a>> {
    let tickets = tickets::live(question, findings, &Measure::new(question, sort));
    let network = Network::new(wishes, &tickets, f64::INFINITY, |_| true);
    let tour_on = |path: &Vec<usize>| tour_of(path.iter().map(|ticket| tickets[*ticket]));
    let mut paths = network.through.iter().map(|through| network.path(through)).unique().collect_vec();
    if question.limits.max_price.is_some() {
        paths.retain(|path| tour_on(path).is_some_and(|tour| question.limits.allow_price(tour.price.amount)));
    }
    let cells_of = |path: &Vec<usize>| path.iter().map(|ticket| tickets[*ticket].cell).collect_vec();
    let distinct = (0..paths.len()).unique_by(|rank| cells_of(&paths[*rank]));
    let chosen = distinct.chain(0..paths.len()).unique().take(wishes.rows).sorted();
    chosen.filter_map(|rank| tour_on(&paths[rank])).collect()
}

fn tour_of<'a>(tickets: impl Iterator<Item = Ticket<'a>>) -> Option<Tour<'a>> {
    let mut offers = Vec::new();
    for ticket in tickets {
        let Kind::Live(fare) = ticket.kind else { return None };
        offers.push(Offer { cell: ticket.cell, fare });
    }
    Some(Tour { price: Money::sum(offers.iter().map(|offer| offer.fare.price))?, offers })
}

/// Where the tour stands by one measure.
pub(super) struct Outlook<'a> {
    wishes: &'a TourWishes,
    measure: Measure,
    tickets: Vec<Ticket<'a>>,
    to_beat: f64,
    pub has_a_tour: bool,
    /// For each cell with an unseen fare: the least that the other legs add to it.
    beside: BTreeMap<Cell, f64>,
    /// The cells that some better tour could use.
    pub in_play: BTreeSet<Cell>,
}

/// Under `best` the cheapest tour is sought too, since every reply names it.
pub(super) fn outlooks<'a>(question: &Question, wishes: &'a TourWishes, findings: &'a Findings) -> Vec<Outlook<'a>> {
    let sorts: &[Sort] = if question.sort == Sort::Best { &[Sort::Price, Sort::Best] } else { &[question.sort] };
    sorts.iter().map(|sort| Outlook::new(question, wishes, findings, *sort)).collect()
}

impl<'a> Outlook<'a> {
    fn new(question: &Question, wishes: &'a TourWishes, findings: &'a Findings, sort: Sort) -> Self {
        let measure = Measure::new(question, sort);
        let mut tickets = tickets::live(question, findings, &measure);
        let lowest = Network::new(wishes, &tickets, f64::INFINITY, |_| true).lowest();
        let mut to_beat = lowest;
        if sort == Sort::Price {
            let earlier = wishes.price_to_beat.map(|price| price.figure());
            // A total may equal `max_price`.
            let ceiling = question.limits.max_price.map(|most| most.figure() + 2.0 * ROUNDING);
            to_beat = earlier.into_iter().chain(ceiling).fold(lowest, f64::min);
        }
        tickets.extend(tickets::unseen(question, findings, &measure));

        let (mut beside, mut in_play) = (BTreeMap::<Cell, f64>::new(), BTreeSet::new());
        for through in Network::new(wishes, &tickets, to_beat, |ticket| ticket.is_sought()).below(to_beat) {
            let ticket = tickets[through.ticket];
            in_play.insert(ticket.cell);
            if ticket.is_unseen() {
                beside.entry(ticket.cell).or_insert(through.total - ticket.hop.cost);
            }
        }
        Self { wishes, measure, tickets, to_beat, has_a_tour: lowest.is_finite(), beside, in_play }
    }

    /// Whether a better tour could exist, given the unseen fares that are not sought.
    pub fn could_gain_by_a_long_wait(&self) -> bool {
        Network::new(self.wishes, &self.tickets, self.to_beat, |_| true).below(self.to_beat).next().is_some()
    }

    /// The cells to search next, the most telling first. Up to `spare` are searched only in case estimates fail.
    pub fn cells_to_search(&self, is_held_back: impl Fn(Cell) -> bool, spare: usize, room: usize) -> Vec<Cell> {
        if self.beside.is_empty() {
            return Vec::new();
        }
        let is_in_reach = |ticket: &Ticket| match ticket.kind {
            Kind::Live(_) => true,
            Kind::Unseen(unseen) => ticket.is_sought() && unseen.is_open && !is_held_back(ticket.cell),
        };
        let any = Network::new(self.wishes, &self.tickets, self.to_beat, is_in_reach);
        let usual = Network::new(self.wishes, &self.tickets, self.to_beat, |ticket| {
            is_in_reach(ticket) && !ticket.lands_unusually()
        });

        // A cheaper tour that rests on an unusual landing falls with that one leg, so its others can wait.
        let cheaper = self.unseen_below(&any, usual.lowest().min(self.to_beat));
        let unusual =
            cheaper.filter(|ticket| ticket.lands_unusually()).map(|ticket| ticket.cell).unique().collect_vec();

        let mut cells = self.cells_hoped_for(&usual);
        // Of many cheaper tours one is likely to hold, and the searches of the hoped-for one would be wasted.
        if unusual.len() > MOST_UNUSUAL && unusual.len() + 2 * cells.len() < room {
            cells.clear();
        }
        cells.extend(unusual.into_iter().take(MOST_UNUSUAL + spare));

        let blind = self.unseen_below(&usual, self.to_beat).filter(|ticket| ticket.is_blind());
        cells.extend(blind.map(|ticket| ticket.cell).take(MOST_BLIND + spare));

        let promising = self.unseen_below(&usual, self.to_beat).map(|ticket| ticket.cell);
        let spares = promising.filter(|cell| !cells.contains(cell)).take(spare).collect_vec();
        cells.into_iter().chain(spares).unique().collect()
    }

    /// The unseen tickets on paths that cost less than `bar`, lowest path first.
    fn unseen_below(&self, network: &Network, bar: f64) -> impl Iterator<Item = &Ticket<'a>> {
        let tickets = network.below(bar).map(|through| &self.tickets[through.ticket]);
        tickets.filter(|ticket| ticket.is_unseen())
    }

    /// The unseen legs of the tour that wins if the estimates hold and its flights land as most do.
    fn cells_hoped_for(&self, usual: &Network) -> Vec<Cell> {
        let Some(lowest) = usual.below(self.to_beat).next() else { return Vec::new() };
        let tickets = usual.path(lowest).into_iter().map(|ticket| &self.tickets[ticket]);
        tickets.filter(|ticket| ticket.is_unseen()).map(|ticket| ticket.cell).collect()
    }
}

impl Goal for &[Outlook<'_>] {
    fn gains_from(&self, cell: Cell, prospect: Prospect) -> bool {
        self.iter().any(|outlook| {
            let total = |beside: &f64| beside + outlook.measure.of_prospect(cell, prospect);
            outlook.beside.get(&cell).is_some_and(|beside| total(beside) < outlook.to_beat - ROUNDING)
        })
    }
}
