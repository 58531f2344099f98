//! What a call leaves undone, and the query that would go on with it.

use super::{
    Earlier, Findings, FlightQuery, Goal, Question, State, TopRow,
    earlier::Asked,
    scout::{Scout, Standing},
    silent_pairs,
};
use crate::{
    schedule::Cell,
    search::{Coverage, FailedSearch},
};
use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct LooseEnds {
    /// Cells that could hold a better fare, and have a search left to try.
    open: usize,
    /// Cells that could hold a better fare beyond the end of every list.
    unsettled: usize,
    failures: Vec<FailedSearch>,
    /// Cells with which another call could get no further, in the order given.
    pub finished: Vec<Cell>,
}

impl LooseEnds {
    /// Any other cell of the question counts as open.
    pub fn among<G: Goal>(cells: impl Iterator<Item = Cell>, scout: &Scout<G>) -> Self {
        let mut ends = Self { open: scout.question.grid.size(), ..Self::default() };
        for cell in cells {
            let standings = scout.loose_ends(cell);
            ends.count(scout.question, scout.findings, cell, &standings);
            if !standings.iter().any(can_go_on) {
                ends.finished.push(cell);
            }
        }
        ends
    }

    /// Any fare counts as a result. `can_continue` is left for the caller to set.
    pub fn coverage(self, question: &Question, findings: &Findings) -> Coverage {
        Coverage {
            requested: question.grid.size(),
            searched: findings.searched_cells().count(),
            known: findings.informed_cells().count(),
            has_results: findings.offers().next().is_some(),
            failures: self.failures,
            lost: findings.lost(),
            open: self.open,
            unsettled: self.unsettled,
            can_continue: false,
        }
    }

    /// It also takes in the cells that the caller wants `again`, for its own reasons.
    pub fn continuation(&self, scout: &Scout<TopRow>, again: &BTreeSet<Cell>) -> Option<FlightQuery> {
        let (question, findings) = (scout.question, scout.findings);
        // Asking again what has just failed throughout would never end.
        let has_got_nowhere = !self.failures.is_empty() && !findings.searched.values().any(|cell| cell.is_answered());
        if has_got_nowhere {
            return None;
        }
        let finished: Vec<Cell> = self.finished.iter().copied().filter(|cell| !again.contains(cell)).collect();
        let is_unfinished = |cell: &Cell| !again.contains(cell) && finished.binary_search(cell).is_err();
        let begun = findings.searched_cells().chain(question.earlier.begun()).filter(is_unfinished).collect();
        let mut earlier = progress_on(&begun, scout);
        // A shortlist is ranked by more than its fares, so a dearer one may yet win.
        if question.shortlist.is_none() {
            earlier.marks = scout.goal.marks;
        }
        question.query_without(&finished, &earlier)
    }

    /// `open` starts at every cell, and each known one that is not open comes off it.
    fn count(&mut self, question: &Question, findings: &Findings, cell: Cell, standings: &[Standing]) {
        if !standings.iter().any(|standing| matches!(standing, Standing::Open(_))) {
            self.open -= 1;
            self.unsettled += usize::from(standings.iter().any(|standing| matches!(standing, Standing::Unsettled)));
        }
        // A failure that another answer has made up for is of no account.
        let matters = findings.state(cell) == State::Failed
            || standings.iter().any(|standing| matches!(standing, Standing::Failed(_)));
        if matters && let Some(failure) = findings.failure(cell) {
            self.failures.push(FailedSearch { name: question.grid.label(cell), failure: failure.clone() });
        }
    }
}

/// Whether another call could get further.
fn can_go_on(standing: &Standing) -> bool {
    match standing {
        Standing::Open(_) => true,
        Standing::Failed(failure) => !failure.is_lasting(),
        Standing::Settled | Standing::Unsettled => false,
    }
}

fn progress_on(cells: &BTreeSet<Cell>, scout: &Scout<TopRow>) -> Earlier {
    let (question, findings) = (scout.question, scout.findings);
    let withheld = &findings.withheld | &question.earlier.withheld;
    let cleared = &silent_pairs::cleared_pairs(question, findings) - &withheld;
    let mut earlier = Earlier { withheld, cleared, ..Earlier::default() };
    for &cell in cells {
        let to_settle = scout.scopes(cell);
        let asked_now = findings.searched.get(&cell).into_iter().flat_map(|searched| searched.scopes.keys());
        for &scope in to_settle.iter().chain(asked_now) {
            let mut asked: Asked = question.earlier.asked(cell, scope).cloned().unwrap_or_default();
            asked.answered.extend(findings.lists(cell, scope).into_iter().flat_map(|lists| &lists.answered));
            asked.is_finished = !to_settle.contains(&scope) || !can_go_on(&scout.standing(cell, scope));
            asked.unseen_from = findings.unseen(question, cell, scope).least_price(question.most_stops());
            if asked.is_finished || !asked.answered.is_empty() {
                earlier.scopes.insert((cell, scope), asked);
            }
        }
    }
    earlier
}
