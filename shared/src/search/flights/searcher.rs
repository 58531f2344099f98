//! Carries out a plan, wave by wave.

use super::{
    Findings, Method, PaidCalendars, Plan, Question, State, TopRow,
    first_wave::{self, Wave},
    plan::{CalendarWindow, RecalledWindow},
    probe::{List, Probe},
    ranked,
    scout::Scout,
};
use crate::{
    fanout::{Job, Outcome, Patience, Purpose, Run},
    schedule::Cell,
};
use itertools::Itertools;
use std::collections::BTreeSet;

/// Later waves double, up to the last size.
const WAVES: [usize; 3] = [8, 16, 32];
/// The first answer tells how much the plan has left. Even the smallest default budget has room for fares after these.
const CALENDARS_BEFORE_QUOTA_IS_KNOWN: usize = 9;

/// On return `plan.method` is the method that the budget allowed.
pub async fn carry_out(question: &Question, plan: &mut Plan, paid: PaidCalendars<'_>, run: &mut Run<'_>) -> Findings {
    let mut searcher = Searcher { question, paid, run, findings: Findings::default(), asked_for_band: Vec::new() };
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

struct Searcher<'s, 'r> {
    question: &'s Question,
    paid: PaidCalendars<'s>,
    run: &'s mut Run<'r>,
    findings: Findings,
    asked_for_band: Vec<Probe>,
}

impl Searcher<'_, '_> {
    fn scout(&self) -> Scout<'_, TopRow> {
        Scout::new(self.question, &self.findings, TopRow::new(self.question, &self.findings))
    }

    /// False if there is none to reuse, and no room to buy one.
    async fn read_calendars(&mut self, plan: &mut Plan) -> bool {
        for RecalledWindow { window, calendars } in std::mem::take(&mut plan.recalled) {
            self.findings.reused_calendars.extend(calendars.iter().map(|recalled| recalled.age));
            let calendars = calendars.into_iter().map(|recalled| recalled.calendar).collect_vec();
            self.findings.add_estimates(self.question, window, &calendars);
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

    /// Returns how many requests they took.
    async fn buy_calendars(&mut self, windows: Vec<CalendarWindow>) -> usize {
        if windows.is_empty() || self.run.is_failing() {
            return 0;
        }
        let searches = windows.iter().flat_map(|window| window.searches(self.question));
        let jobs = searches.map(|search| Job { search, purpose: Purpose::Estimate }).collect_vec();
        let outcomes = self.run.send(&jobs, Patience::Preliminary).await;
        let mut answers = jobs.iter().zip(outcomes);
        for window in windows {
            let mut calendars = Vec::new();
            for (job, outcome) in answers.by_ref().take(window.requests) {
                match outcome {
                    Outcome::Answered(calendar) => {
                        self.paid.keep(&job.search, &calendar);
                        calendars.push(calendar);
                    }
                    Outcome::Failed(reason) => self.findings.calendar_failures.push(reason),
                    Outcome::NotSent(_) => {}
                }
            }
            if calendars.len() == window.requests {
                self.findings.add_estimates(self.question, window, &calendars);
            }
        }
        jobs.len()
    }

    async fn send_first_wave(&mut self, plan: &Plan) {
        let mut wave = first_wave::plan(self.question, &self.findings, plan.first_wave);
        wave.probes.extend(self.probes_of(self.findings.unpriced_checks(self.question)));
        // The dates of a failed calendar need not wait, but some room is kept for the cells that may yet win.
        if plan.calendars() == 0 && !wave.probes.is_empty() && !self.run.is_failing() {
            let kept_back = wave.probes.len() + (self.run.room() / 4).min(WAVES[0]);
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
            if !self.send(Wave { probes, for_band: None }).await {
                return;
            }
        }
    }

    async fn chase_contenders(&mut self) {
        for size in WAVES.into_iter().chain(std::iter::repeat(WAVES[2])) {
            let mut probes = self.scout().contenders().take(size).collect_vec();
            probes.extend(self.probes_of(self.findings.unpriced_checks(self.question)));
            if self.run.is_failing() || !self.send(Wave { probes, for_band: None }).await {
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
        let (cell, Some(scope)) = (winner.cell, self.findings.scope_of(winner)) else { return };
        let probe = Probe { cell, scope, list: List::FewestStops };
        let was_asked = self.asked_for_band.contains(&probe) || self.findings.was_answered(self.question, probe);
        let is_news = self.scout().goal.marks != self.question.earlier.marks;
        if self.findings.band(winner).is_none() && self.question.wants_band(cell) && !was_asked && is_news {
            self.send(Wave { probes: Vec::new(), for_band: Some(probe) }).await;
        }
    }

    /// Sends as much of the wave as there is room for. False if that was nothing.
    async fn send(&mut self, wave: Wave) -> bool {
        let (question, Wave { mut probes, for_band }) = (self.question, wave);
        let has_fares_to_find = !probes.is_empty();
        probes.truncate(self.run.room_for(probes.len()));
        let job = |probe: &Probe, purpose| Job { search: question.fare_search(*probe), purpose };
        let mut jobs = probes.iter().map(|probe| job(probe, Purpose::Live)).collect_vec();
        // A band is no use without its fare.
        let for_band = if has_fares_to_find && probes.is_empty() { None } else { for_band };
        jobs.extend(for_band.iter().map(|probe| job(probe, Purpose::Context)));
        self.asked_for_band.extend(for_band);
        if jobs.is_empty() {
            return false;
        }

        let is_slow = probes.iter().any(|probe| question.is_slow(probe.cell));
        let mut outcomes = self.run.send(&jobs, if is_slow { Patience::Wait } else { Patience::Hedge }).await;
        // A cell has not failed for want of its band.
        if let Some(probe) = for_band
            && let Some(Outcome::Answered(list)) = outcomes.pop()
        {
            self.findings.record(question, probe, Outcome::Answered(list));
        }
        let sent_any = outcomes.iter().any(|outcome| !matches!(outcome, Outcome::NotSent(_)));
        for (probe, outcome) in probes.into_iter().zip(outcomes) {
            self.findings.record(question, probe, outcome);
        }
        self.findings.review_unpriced(question);
        sent_any
    }
}
