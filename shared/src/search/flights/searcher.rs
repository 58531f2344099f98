//! Carries out a plan, wave by wave.

use super::{Findings, Method, Plan, Question, plan::first_wave_size, ranked};
use crate::{
    fanout::{Job, Outcome, Patience, Purpose, Run},
    schedule::{Cell, Length},
    upstream::flights::{CalendarSearch, Order},
};
use itertools::Itertools;

/// Later waves double, up to the last size.
const WAVES: [usize; 3] = [8, 16, 32];

/// On return `plan.method` is the method that the budget allowed.
pub async fn carry_out(question: &Question, plan: &mut Plan, run: &mut Run<'_>) -> Findings {
    plan.fit(run.room());
    let mut searcher = Searcher { question, run, findings: Findings::default() };
    match plan.method {
        Method::Scan => searcher.scan().await,
        Method::Scout => searcher.scout(plan).await,
    }
    searcher.fetch_winners_band().await;
    searcher.findings
}

struct Probe {
    cell: Cell,
    order: Order,
    purpose: Purpose,
}

struct Searcher<'s, 'r> {
    question: &'s Question,
    run: &'s mut Run<'r>,
    findings: Findings,
}

impl Searcher<'_, '_> {
    async fn scan(&mut self) {
        let grid = &self.question.grid;
        let cells = grid.sample(self.run.room_for(grid.size()), |_| true);
        let only_cell = cells.iter().copied().exactly_one().ok();
        self.search_with_band(cells, only_cell).await;
    }

    async fn scout(&mut self, plan: &Plan) {
        let question = self.question;
        self.fetch_calendars(plan).await;

        let mut cells = self.findings.first_wave(question, first_wave_size(question, plan.windows.len()));
        cells.extend(self.findings.blank_checks(question));
        cells.truncate(self.run.room_for(cells.len()));
        // Some room is kept back from a failed calendar's scan, for the cells that may yet prove cheapest.
        let kept_back = if cells.is_empty() { 0 } else { cells.len() + (self.run.room() / 4).min(WAVES[0]) };
        cells.extend(self.unestimated(kept_back));
        // With filters, the lowest estimate says little about which cell will win.
        let favourite = if question.terms.has_filters() { None } else { self.findings.clear_favourite() };
        self.search_with_band(cells, favourite).await;
        if question.terms.party.minors() > 0 {
            return self.findings.doubt_blank_routes(question);
        }

        // The default order may have cut off the fare that the lowest estimate promised.
        let lowest = self.findings.floors(question).contenders().first().copied();
        if let Some(cell) = lowest.filter(|cell| self.findings.was_searched(*cell)) {
            self.chase(vec![cell]).await;
        }
        for size in WAVES.into_iter().chain(std::iter::repeat(WAVES[2])) {
            let contenders = self.findings.floors(question).contenders();
            if self.run.is_failing() || !self.chase(contenders.into_iter().take(size).collect()).await {
                break;
            }
        }
        self.chase(self.findings.blank_checks(question)).await;
        self.findings.doubt_blank_routes(question);
        let rest = self.unestimated(0);
        self.search_with_band(rest, None).await;
    }

    async fn fetch_calendars(&mut self, plan: &Plan) {
        let question = self.question;
        let jobs = plan.windows.iter().flat_map(|window| {
            question.routes[window.series.route].calendar_pairs.iter().map(|&(from, to)| Job {
                purpose: Purpose::Estimate,
                search: CalendarSearch {
                    from,
                    to,
                    first: window.first,
                    last: window.last,
                    nights: if let Length::Nights(nights) = question.grid.length(window.series) {
                        Some(nights)
                    } else {
                        None
                    },
                    // The calendar knows no children. A seat costs about the same whoever sits in it.
                    adults: question.terms.party.seats(),
                    currency: question.terms.currency,
                },
            })
        });
        let mut outcomes = self.run.send(&jobs.collect_vec(), Patience::Preliminary).await.into_iter();
        for window in &plan.windows {
            let mut calendars = Vec::new();
            for outcome in outcomes.by_ref().take(window.requests) {
                if let Outcome::Failed(reason) = &outcome {
                    self.findings.calendar_failures.push(reason.clone());
                }
                calendars.push(if let Outcome::Answered(prices) = outcome { Some(prices) } else { None });
            }
            self.findings.add_estimates(question, *window, &calendars);
        }
    }

    /// An even sample of the unsearched cells that have no calendar, leaving `kept_back` requests unspent.
    fn unestimated(&mut self, kept_back: usize) -> Vec<Cell> {
        let open = |cell| self.findings.unestimated.contains(&cell) && !self.findings.was_searched(cell);
        let wanted = self.findings.unestimated.iter().filter(|cell| open(**cell)).count();
        if wanted == 0 {
            return Vec::new();
        }
        if self.run.is_failing() {
            // Calendars can be down while searches work. One search tells, and its answer ends the run of failures.
            return self.question.grid.sample(usize::from(self.findings.searched.is_empty()), open);
        }
        let room = if kept_back == 0 { self.run.room_for(wanted) } else { self.run.room().saturating_sub(kept_back) };
        self.question.grid.sample(room, open)
    }

    /// Searches cells for their cheapest fare. False if none of them could be sent.
    async fn chase(&mut self, mut cells: Vec<Cell>) -> bool {
        cells.truncate(self.run.room_for(cells.len()));
        let order =
            |cell| if self.findings.was_searched(cell) { Order::Price } else { self.question.order_for_price(cell) };
        let probes = cells.into_iter().map(|cell| Probe { cell, order: order(cell), purpose: Purpose::Live });
        self.send(probes.collect()).await
    }

    /// Where the winner is already known, its band is fetched alongside instead of a search later.
    async fn search_with_band(&mut self, cells: Vec<Cell>, winner: Option<Cell>) {
        let question = self.question;
        let needs_band = |cell: &Cell| {
            let sure_to_win = question.limits.max_price.is_none() && question.limits.only_limit_price();
            sure_to_win && cells.contains(cell) && question.order(*cell) == Order::Price && question.wants_band(*cell)
        };
        let band =
            winner.filter(needs_band).map(|cell| Probe { cell, order: Order::Default, purpose: Purpose::Context });
        let live = cells.iter().map(|&cell| Probe { cell, order: question.order(cell), purpose: Purpose::Live });
        self.send(live.chain(band).collect()).await;
    }

    async fn fetch_winners_band(&mut self) {
        let lacks_band = |offer| self.findings.band(offer).is_none() && self.question.wants_band(offer.cell);
        let unasked = self.findings.searched.values().any(|searched| !searched.orders_tried.contains(&Order::Default));
        let winner = unasked.then(|| ranked(self.findings.offers(), self.question.sort).next()).flatten();
        let Some(cell) = winner.filter(|offer| lacks_band(*offer)).map(|offer| offer.cell) else { return };
        if !self.findings.searched[&cell].orders_tried.contains(&Order::Default) {
            self.send(vec![Probe { cell, order: Order::Default, purpose: Purpose::Context }]).await;
        }
    }

    /// False if nothing was sent.
    async fn send(&mut self, probes: Vec<Probe>) -> bool {
        let question = self.question;
        let job = |probe: &Probe| Job { search: question.fare_search(probe.cell, probe.order), purpose: probe.purpose };
        let patience =
            if probes.iter().any(|probe| question.is_slow(probe.cell)) { Patience::Wait } else { Patience::Hedge };
        let outcomes = self.run.send(&probes.iter().map(job).collect_vec(), patience).await;
        let sent_any = outcomes.iter().any(|outcome| !matches!(outcome, Outcome::NotSent(_)));
        for (probe, outcome) in probes.iter().zip(outcomes) {
            self.findings.record(question, probe.cell, probe.order, outcome);
        }
        sent_any
    }
}
