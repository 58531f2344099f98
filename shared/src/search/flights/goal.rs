//! What a scout is looking for. It searches for as long as a fare that it has not seen could serve the goal.

use super::{
    Findings, Marks, Offer, Prospect, Question, Sort,
    ranking::{score, score_of},
};
use crate::schedule::Cell;

/// Under `best`, a floor must beat the top score by this factor. A floor assumes a nonstop at the lowest price of the
/// day, which seldom exists, so chasing every small gain would double the cost.
const MARGIN: f64 = 1.25;

/// A goal sees the cell, so it can be a sum: a leg gains if it would lower the total with the other legs' floors.
pub trait Goal {
    /// Whether such a fare in this cell would improve on the answer so far.
    fn gains_from(&self, cell: Cell, prospect: Prospect) -> bool;
}

/// For asking what could exist, whatever it is worth.
pub(super) struct AnyFare;

impl Goal for AnyFare {
    fn gains_from(&self, _: Cell, _: Prospect) -> bool {
        true
    }
}

/// The goal of one question: the top row under its sort. Under `best` it is the cheapest fare too, which every reply
/// names.
pub struct TopRow {
    sort: Sort,
    pub(super) marks: Marks,
    /// For each route, the least time that a fare is taken to need.
    quickest: Vec<u32>,
}

impl TopRow {
    pub fn new(question: &Question, findings: &Findings) -> Self {
        let mut marks = question.earlier.marks;
        for Offer { fare, .. } in findings.offers() {
            if question.sort != Sort::Duration {
                marks.price = marks.price.into_iter().chain(fare.amount()).min();
            }
            match question.sort {
                Sort::Best => marks.score = marks.score.into_iter().chain(score(fare)).min_by(f64::total_cmp),
                Sort::Duration => marks.seconds = marks.seconds.into_iter().chain(fare.seconds).min(),
                Sort::Price => {}
            }
        }
        let quickest = if question.sort == Sort::Best { quickest_by_route(question, findings) } else { Vec::new() };
        Self { sort: question.sort, marks, quickest }
    }

    fn is_cheaper(&self, prospect: Prospect) -> bool {
        self.marks.price.is_none_or(|price| prospect.price < price.figure())
    }

    fn scores_far_better(&self, cell: Cell, prospect: Prospect) -> bool {
        let hoped_for = score_with_margin(prospect, self.quickest[cell.series.route]);
        self.marks.score.is_none_or(|score| hoped_for < score)
    }
}

impl Goal for TopRow {
    fn gains_from(&self, cell: Cell, prospect: Prospect) -> bool {
        match self.sort {
            Sort::Price => self.is_cheaper(prospect),
            Sort::Best => self.is_cheaper(prospect) || self.scores_far_better(cell, prospect),
            Sort::Duration => self.marks.seconds.is_none_or(|seconds| prospect.seconds < seconds),
        }
    }
}

/// For each route, about the least time that its legs take together. Zero for an airport that the table lacks.
pub(super) fn nonstop_seconds_by_route(question: &Question) -> Vec<u32> {
    let legs = question.terms.legs().count() as f64;
    let seconds = |route| question.nonstop_hours(route).map_or(0, |hours| (hours * legs * 3600.0) as u32);
    question.routes.iter().map(seconds).collect()
}

/// The score that the top row must be above for such a fare to be worth a search. No fare is taken to need less time
/// than `quickest`.
pub(super) fn score_with_margin(prospect: Prospect, quickest: u32) -> f64 {
    score_of(prospect.price, prospect.seconds.max(quickest), prospect.stops) * MARGIN
}

/// The lists so far may have had only slow fares, so the distance counts as well as what was seen.
fn quickest_by_route(question: &Question, findings: &Findings) -> Vec<u32> {
    let mut quickest = nonstop_seconds_by_route(question);
    for offer in findings.offers() {
        if let Some(seconds) = offer.fare.seconds {
            let least = &mut quickest[offer.cell.series.route];
            *least = seconds.min(*least);
        }
    }
    quickest
}
