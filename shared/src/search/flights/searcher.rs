//! Sends a question's calendars and searches, and records what comes back. What to send is for its callers to say.

use super::{
    Findings, PaidCalendars, Question,
    first_wave::Wave,
    plan::{CalendarWindow, RecalledWindow, take_recalled},
    probe::Probe,
};
use crate::fanout::{Job, Outcome, Patience, Purpose, Run};
use itertools::Itertools;

pub(super) const FIRST_LATER_WAVE: usize = 8;
pub(super) const LARGEST_WAVE: usize = 32;
/// The first answer tells how much the plan has left. Even the smallest default budget has room for fares after these.
pub(super) const CALENDARS_BEFORE_QUOTA_IS_KNOWN: usize = 9;

/// The waves after the first double, up to the largest.
pub(super) fn wave_sizes() -> impl Iterator<Item = usize> {
    std::iter::successors(Some(FIRST_LATER_WAVE), |size| Some(LARGEST_WAVE.min(2 * size)))
}

pub(super) struct Searcher<'s, 'r> {
    pub question: &'s Question,
    paid: PaidCalendars<'s>,
    pub run: &'s mut Run<'r>,
    pub findings: Findings,
    pub asked_for_band: Vec<Probe>,
}

impl<'s, 'r> Searcher<'s, 'r> {
    pub fn new(question: &'s Question, paid: PaidCalendars<'s>, run: &'s mut Run<'r>) -> Self {
        Self { question, paid, run, findings: Findings::default(), asked_for_band: Vec::new() }
    }

    /// Takes the windows that an earlier call paid for out of these, and uses them.
    pub fn recall(&mut self, windows: &mut Vec<CalendarWindow>) {
        for recalled in take_recalled(windows, self.question, self.paid) {
            self.reuse(recalled);
        }
    }

    pub fn reuse(&mut self, RecalledWindow { window, calendars }: RecalledWindow) {
        self.findings.reused_calendars.extend(calendars.iter().map(|recalled| recalled.age));
        let calendars = calendars.into_iter().map(|recalled| recalled.calendar).collect_vec();
        self.findings.add_estimates(self.question, window, &calendars);
    }

    /// Returns how many requests they called for, sent or not.
    pub async fn buy_calendars(&mut self, windows: Vec<CalendarWindow>) -> usize {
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

    /// Sends as many as there is room for. False if that was none.
    pub async fn search(&mut self, probes: Vec<Probe>) -> bool {
        self.send(Wave { probes, for_band: None }).await
    }

    /// Sends as much of the wave as there is room for. False if that was nothing.
    pub async fn send(&mut self, wave: Wave) -> bool {
        let question = self.question;
        let Wave { mut probes, for_band } = wave;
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

        let mut outcomes = self.run.send(&jobs, question.patience_for(probes.iter().map(|probe| probe.cell))).await;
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
