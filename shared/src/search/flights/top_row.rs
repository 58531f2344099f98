//! Carries out the plan for a flight question's top row, wave by wave.

use super::{
    Findings, Method, PaidCalendars, Plan, Question, State, TopRow,
    first_wave::{self, Wave},
    probe::{List, Probe, Scope},
    ranked,
    route::Pair,
    scout::Scout,
    searcher::{CALENDARS_BEFORE_QUOTA_IS_KNOWN, FIRST_LATER_WAVE, Searcher, wave_sizes},
};
use crate::{fanout::Run, schedule::Cell};
use itertools::Itertools;
use std::collections::BTreeSet;

/// On return `plan.method` is the method that the budget allowed.
pub async fn carry_out(question: &Question, plan: &mut Plan, paid: PaidCalendars<'_>, run: &mut Run<'_>) -> Findings {
    let mut searcher = Searcher::new(question, paid, run);
    if plan.method == Method::Scout && !searcher.read_calendars(plan).await {
        plan.method = Method::Scan;
    }
    if plan.method == Method::Scout {
        searcher.scout_with(plan).await;
    } else {
        // Only the cells that an earlier call began.
        searcher.chase_contenders().await;
    }
    // A scan knows nothing of its cells, so this is the whole of it.
    while searcher.search_unknown_cells().await {
        searcher.chase_contenders().await;
    }
    searcher.fetch_winners_band().await;
    searcher.findings
}

impl Searcher<'_, '_> {
    fn scout(&self) -> Scout<'_, TopRow> {
        Scout::of_top_row(self.question, &self.findings)
    }

    /// False if there is none to reuse, and no room to buy one.
    async fn read_calendars(&mut self, plan: &mut Plan) -> bool {
        for recalled in std::mem::take(&mut plan.recalled) {
            self.reuse(recalled);
        }
        let mut share = plan.share_for_calendars(self.run.room());
        let mut bought = 0;
        if !self.run.knows_quota() {
            let room = self.run.room();
            bought = self.buy_calendars(plan.take(share.min(CALENDARS_BEFORE_QUOTA_IS_KNOWN))).await;
            let has_less_room = self.run.room() + bought < room;
            share = if has_less_room { plan.share_for_calendars(self.run.room()) } else { share - bought };
        }
        bought += self.buy_calendars(plan.take(share)).await;
        bought > 0 || !self.findings.reused_calendars.is_empty()
    }

    async fn scout_with(&mut self, plan: &mut Plan) {
        // An earlier call has given the choices already.
        if !self.question.earlier.is_continued() {
            self.send_first_wave(plan).await;
            self.settle_lowest_estimate().await;
        }
        self.chase_contenders().await;
        // What is left of the budget does most as calendars.
        let share = plan.share_for_calendars(self.run.room());
        if self.buy_calendars(plan.take(share)).await > 0 {
            self.chase_contenders().await;
        }
    }

    async fn send_first_wave(&mut self, plan: &Plan) {
        let mut wave = first_wave::plan(self.question, &self.findings, plan.first_wave);
        wave.probes.extend(self.probes_of(self.findings.unpriced_checks(self.question)));
        // The dates of a failed calendar need not wait, but some room is kept for the cells that may yet win.
        if plan.calendars() == 0 && !wave.probes.is_empty() && !self.run.is_failing() {
            let kept_back = wave.probes.len() + (self.run.room() / 4).min(FIRST_LATER_WAVE);
            let room = self.run.room().saturating_sub(kept_back);
            wave.probes.extend(self.probes_of(self.unknown_cells(room)).into_iter().take(room));
        }
        self.send(wave).await;
    }

    /// The fare that the lowest estimate promised may be in another list. Finding it closes every other cell.
    async fn settle_lowest_estimate(&mut self) {
        let Some(lowest) = self.scout().contenders().next().map(|probe| probe.cell) else { return };
        if !self.findings.was_searched(lowest) || !self.findings.estimates.contains_key(&lowest) {
            return;
        }
        // Under filters the promised fare need not pass, so other cells are as likely to win.
        if self.question.filters_more_than_price() {
            return;
        }
        loop {
            let probes = self.scout().probes(lowest);
            if !self.search(probes).await {
                return;
            }
        }
    }

    async fn chase_contenders(&mut self) {
        for size in wave_sizes() {
            let mut probes = self.scout().contenders().take(size).collect_vec();
            probes.extend(self.probes_of(self.findings.unpriced_checks(self.question)));
            if self.run.is_failing() || !self.search(probes).await {
                return;
            }
        }
    }

    /// Searches an even sample of the cells with neither a fare nor an estimate. False if none was searched.
    async fn search_unknown_cells(&mut self) -> bool {
        let mut wanted = self.question.grid.size() - self.findings.tracked_cells(self.question).count();
        if self.run.is_failing() {
            // Calendars can be down while searches work. One search tells, and its answer ends the run of failures.
            wanted = wanted.min(usize::from(self.findings.searched.is_empty()));
        }
        let room = self.run.room_for(wanted);
        let probes = self.probes_of(self.unknown_cells(room));
        let question = self.question;
        let is_sure_to_win =
            question.grid.size() == 1 && question.limits.is_empty() && !question.earlier.is_continued();
        let for_band = match probes[..] {
            [only] if is_sure_to_win => first_wave::band_beside(question, only),
            _ => None,
        };
        self.send(Wave { probes, for_band }).await
    }

    fn unknown_cells(&self, count: usize) -> Vec<Cell> {
        if count == 0 || self.findings.tracked_cells(self.question).count() == self.question.grid.size() {
            return Vec::new();
        }
        let mut in_hand: BTreeSet<Cell> = self.question.earlier.begun().collect();
        in_hand.extend(self.findings.awaiting_checks(self.question));
        let is_unknown = |cell| self.findings.state(cell) == State::NotSearched && !in_hand.contains(&cell);
        self.question.grid.sample(count, is_unknown)
    }

    fn probes_of(&self, cells: Vec<Cell>) -> Vec<Probe> {
        if cells.is_empty() {
            return Vec::new();
        }
        let scout = self.scout();
        cells.into_iter().flat_map(|cell| scout.probes(cell)).collect()
    }

    async fn fetch_winners_band(&mut self) {
        let Some(winner) = ranked(self.findings.offers(), self.question.sort).next() else { return };
        let Some(mut scope) = self.findings.scope_of(winner) else { return };
        let cell = winner.cell;
        // In a list for several pairs, another pair's nonstops can crowd out every row with the winner's band.
        if let Some(pair) = Pair::flown_by(winner.fare)
            && self.question.is_multi_airport(cell, scope)
        {
            scope = Scope::Pair(pair);
        }
        let probe = Probe { cell, scope, list: List::FewestStops };
        let was_asked = self.asked_for_band.contains(&probe) || self.findings.was_answered(self.question, probe);
        let is_news = self.scout().goal.marks != self.question.earlier.marks;
        if self.findings.band(winner).is_none() && self.question.wants_band(cell) && !was_asked && is_news {
            self.send(Wave { probes: Vec::new(), for_band: Some(probe) }).await;
        }
    }
}
