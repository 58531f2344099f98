//! A scout's first live searches. They confirm the lowest estimate, and give the reply its choices.

use super::{
    Findings, Question, Sort,
    probe::{List, Probe, Scope},
};
use crate::{
    model::Amount,
    schedule::{Cell, days_between},
};
use itertools::Itertools;
use jiff::civil::Date;
use std::cmp::Reverse;

/// A party with children may have time for one wave only, so it is a wide one.
const SLOW_WAVE: usize = 8;

#[derive(Default)]
pub(super) struct Wave {
    pub probes: Vec<Probe>,
    /// Sent for its band alone, alongside the search that is expected to win.
    pub for_band: Option<Probe>,
}

/// How many live searches a reply needs, with calendars for this many windows.
pub(super) fn size(question: &Question, windows: usize) -> usize {
    if question.terms.party.minors() > 0 {
        return SLOW_WAVE;
    }
    match (question.shortlist, question.sort) {
        (Some(shortlist), _) => shortlist,
        (None, Sort::Price) => 3,
        // With one calendar there is only a date to choose.
        (None, _) if windows == 1 => 4,
        (None, _) => 5,
    }
}

pub(super) fn plan(question: &Question, findings: &Findings, size: usize) -> Wave {
    let cells = varied_lowest(question, findings, size);
    let usual = |cell| {
        let scope = Scope::Group(0);
        Probe { cell, scope, list: question.lists_for(cell, scope)[0] }
    };
    let mut wave = Wave { probes: cells.into_iter().map(usual).collect(), for_band: None };
    // With filters, the lowest estimate says little about which cell will win.
    if question.filters_more_than_price() {
        return wave;
    }
    let Some((favourite, others)) = wave.probes.split_first_mut() else { return wave };
    // The favourite's list will have the cheapest fare. So any other that may come top can take the order with the
    // band and the nonstops, and no second round is needed.
    for probe in others.iter_mut().filter(|probe| !question.is_slow(probe.cell)) {
        let ties = findings.estimates[&probe.cell] == findings.estimates[&favourite.cell];
        if question.sort == Sort::Best || ties {
            probe.list = List::FewestStops;
        }
    }
    wave.for_band = band_beside(question, *favourite);
    // Under `best`, this counts as one of the wave's searches.
    if wave.for_band.is_some() && question.sort == Sort::Best && wave.probes.len() == size {
        wave.probes.pop();
    }
    wave
}

/// The search that has the band for a winner from this one, if this one will not have it.
pub(super) fn band_beside(question: &Question, probe: Probe) -> Option<Probe> {
    if probe.list == List::FewestStops || !question.wants_band(probe.cell) {
        return None;
    }
    Some(Probe { list: List::FewestStops, ..probe })
}

/// Each destination's lowest estimate, then the next lowest.
fn varied_lowest(question: &Question, findings: &Findings, size: usize) -> Vec<Cell> {
    let mut pool = findings.estimates.iter().map(|(cell, price)| (*cell, *price)).collect_vec();
    let mut chosen: Vec<Cell> = Vec::new();
    while chosen.len() < size {
        let next = pool.iter().position_min_by_key(|(cell, price)| Priority::of(*cell, *price, &chosen, question));
        let Some(next) = next else { break };
        let (cell, _) = pool.swap_remove(next);
        chosen.push(cell);
    }
    chosen
}

/// The lowest is chosen next. The fields are compared in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    repeats_destination: usize,
    repeats_length: usize,
    price: Amount,
    /// Real fares tie for days on end. Among ties, another length or a distant date is more of a choice.
    same_series: usize,
    days_from_chosen: Reverse<Option<i64>>,
    date: Date,
    cell: Cell,
}

impl Priority {
    fn of(cell: Cell, price: Amount, chosen: &[Cell], question: &Question) -> Self {
        let destination = |cell: Cell| question.route(cell).destination;
        let same_destination = chosen.iter().filter(|other| destination(**other) == destination(cell)).count();
        let same_series = chosen.iter().filter(|other| other.series == cell.series).count();
        let days_from_chosen = chosen.iter().map(|other| days_between(other.date, cell.date).abs()).min();
        // A shortlist is shared out evenly, since the flight is only a part of what it will be ranked by.
        let is_shortlist = question.shortlist.is_some();
        Self {
            repeats_destination: if is_shortlist { same_destination } else { same_destination.min(1) },
            repeats_length: if is_shortlist { same_series } else { 0 },
            price,
            same_series,
            days_from_chosen: Reverse(days_from_chosen),
            date: cell.date,
            cell,
        }
    }
}
