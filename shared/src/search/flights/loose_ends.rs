//! What a call leaves undone, and the query that would go on with it.

use super::{
    Earlier, Findings, FlightQuery, Question, State, TopRow,
    earlier::Asked,
    scout::{Scout, Standing},
    silent_pairs,
};
use crate::{schedule::Cell, search::FailedSearch};
use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct LooseEnds {
    /// Cells that could hold a better fare, and have a search left to try.
    pub open: usize,
    /// Cells that could hold a better fare beyond the end of every list.
    pub unsettled: usize,
    pub failures: Vec<FailedSearch>,
    pub continuation: Option<FlightQuery>,
}

impl LooseEnds {
    /// The continuation also takes in the cells that the caller wants `again`, for its own reasons.
    pub fn of(question: &Question, findings: &Findings, again: &BTreeSet<Cell>) -> Self {
        let scout = Scout::new(question, findings, TopRow::new(question, findings));
        let mut ends = Self { open: question.grid.size(), ..Self::default() };
        let mut finished = Vec::new();
        let mut begun = BTreeSet::new();
        for cell in findings.tracked_cells(question) {
            let standings = scout.loose_ends(cell);
            ends.count(question, findings, cell, &standings);
            if again.contains(&cell) {
                continue;
            }
            if !standings.iter().any(can_go_on) {
                finished.push(cell);
            } else if findings.was_searched(cell) {
                begun.insert(cell);
            }
        }
        // Asking again what has just failed throughout would never end.
        let has_got_nowhere = !ends.failures.is_empty() && !findings.searched.values().any(|cell| cell.is_answered());
        if has_got_nowhere {
            return ends;
        }

        let is_unfinished = |cell: &Cell| !again.contains(cell) && finished.binary_search(cell).is_err();
        begun.extend(question.earlier.begun().filter(is_unfinished));
        let mut earlier = progress_on(&begun, question, findings, &scout);
        // A shortlist is ranked by more than its fares, so a dearer one may yet win.
        if question.shortlist.is_none() {
            earlier.marks = scout.goal.marks;
        }
        ends.continuation = question.query_without(&finished, &earlier);
        ends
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

fn progress_on(cells: &BTreeSet<Cell>, question: &Question, findings: &Findings, scout: &Scout<TopRow>) -> Earlier {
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
