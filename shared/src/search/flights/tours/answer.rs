//! Answers a question about a tour: a calendar for each leg, then live searches of the legs on paths that can win.

use super::{
    LegFindings, Tour, TourWishes,
    outlook::{Outlook, live_tours, outlooks},
    return_ticket,
    tickets::Clocks,
};
use crate::{
    schedule::Cell,
    search::{
        Answer, Coverage, Demand, LegState, Notice, Refusal, Wallet,
        flights::{
            CalendarMemory, Flights, Method, Offer, Question, Sort,
            loose_ends::LooseEnds,
            plan::{CalendarWindow, calendar_windows, requests_for, take_within},
            scout::Scout,
            searcher::{CALENDARS_BEFORE_QUOTA_IS_KNOWN, Searcher, wave_sizes},
        },
    },
    upstream::{
        Listing,
        flights::{LinkFilters, LinkedSearch},
    },
};
use itertools::Itertools;
use serde_json::{Map, Value, json};
use std::collections::{BTreeSet, VecDeque};

/// A route with no more dates than this is searched on them, which costs about what its calendar would.
const MOST_DATES_WITHOUT_A_CALENDAR: usize = 2;
/// Until this many waves have passed, the estimates are trusted.
const TRUSTING_WAVES: usize = 4;
/// How `progress` writes a start date that is settled.
pub const DONE_DATE_FORMAT: &str = "%y%m%d";

pub struct Tours {
    pub flights: Flights,
    pub wishes: TourWishes,
    /// For there and back: the search for an ordinary return.
    pub returns: Option<Flights>,
    /// Asks for the start dates that are not settled.
    pub continuation: Option<Map<String, Value>>,
}

struct Stock {
    coverage: Coverage,
    continuation: Option<Map<String, Value>>,
    could_gain_by_a_long_wait: bool,
}

pub async fn search(
    question: Question,
    wishes: TourWishes,
    wallet: &Wallet<'_>,
    memory: &CalendarMemory,
) -> Result<Answer<Tours>, Refusal> {
    let paid = memory.of(wallet.payer());
    let windows = windows_to_buy(&question, &wishes);
    let method = if windows.is_empty() { Method::Scan } else { Method::Scout };
    let legs = wishes.orders[0].len();
    // The least that gives one whole tour: a calendar and a search for each leg.
    let first_calendars = requests_for(windows.iter().take(legs));
    let demand = Demand {
        calendars: first_calendars + legs - 1,
        combinations: question.searches_to_scan(),
        is_scouted: true,
        ..Demand::default()
    };
    let mut run = wallet.open(Listing::Flights, demand).await?;
    let mut searcher = Searcher::new(&question, paid, &mut run);
    let unbought = buy_calendars(&mut searcher, windows, legs).await;
    search_paths(&mut searcher, &wishes, unbought).await;
    let findings = searcher.findings;

    let winner = || live_tours(&question, &wishes, &findings, question.sort).into_iter().next();
    let there_and_back = if wishes.is_there_and_back { winner() } else { None };
    let returns = match there_and_back.and_then(|tour| return_ticket::question_for(&tour, &question)) {
        Some(question) => Some(return_ticket::search(question, paid, &mut run).await),
        None => None,
    };
    let spent = wallet.close(run).await;

    let flights = Flights { question, method, findings, continuation: None };
    let mut tours = Tours { flights, wishes, returns, continuation: None };
    let Stock { coverage, continuation, could_gain_by_a_long_wait } = tours.take_stock();
    tours.continuation = continuation;
    let mut notices = tours.notices(&coverage);
    if could_gain_by_a_long_wait {
        notices.push(Notice::LongWaitsNotSought);
    }
    notices.extend(coverage.notices(&spent));
    Answer { found: tours, coverage, spend: wallet.spend(), notices }.unless_refused()
}

/// Order by order and early dates first, so that a budget which ends among them still leaves whole tours.
fn windows_to_buy(question: &Question, wishes: &TourWishes) -> Vec<CalendarWindow> {
    let first_order = |route: usize| wishes.orders.iter().position(|steps| steps.iter().any(|step| step.has(route)));
    let mut windows = calendar_windows(question);
    windows.retain(|window| window.cells(question).count() > MOST_DATES_WITHOUT_A_CALENDAR * window.requests);
    windows.sort_by_cached_key(|window| (first_order(window.series.route), window.first));
    windows
}

/// Returns the cells whose calendars there was no room for.
async fn buy_calendars(
    searcher: &mut Searcher<'_, '_>,
    mut windows: Vec<CalendarWindow>,
    legs: usize,
) -> BTreeSet<Cell> {
    searcher.recall(&mut windows);
    let mut windows = VecDeque::from(windows);
    let first_round = if searcher.run.knows_quota() { 0 } else { CALENDARS_BEFORE_QUOTA_IS_KNOWN };
    for most in [first_round, usize::MAX] {
        let room = searcher.run.room();
        let for_live = if requests_for(&windows) + legs <= room { legs } else { legs.max(room / 3) };
        let for_calendars = room.saturating_sub(for_live).min(most);
        searcher.buy_calendars(take_within(&mut windows, for_calendars, |window| window.requests)).await;
    }
    windows.into_iter().flat_map(|window| window.cells(searcher.question)).collect()
}

async fn search_paths(searcher: &mut Searcher<'_, '_>, wishes: &TourWishes, mut unbought: BTreeSet<Cell>) {
    let question = searcher.question;
    // Under filters the promised fares need not pass.
    let trusting_waves = if question.filters_more_than_price() { 1 } else { TRUSTING_WAVES };
    let mut spares = std::iter::repeat_n(0, trusting_waves).chain(wave_sizes().map(|size| size / 2));
    while !searcher.run.is_failing() {
        let outlooks = outlooks(question, wishes, &searcher.findings);
        let scout = Scout::new(question, &searcher.findings, &outlooks[..]);
        let unpriced: BTreeSet<Cell> = searcher.findings.awaiting_checks(question).into_iter().collect();
        let is_held_back = |cell| unbought.contains(&cell) || unpriced.contains(&cell);
        let (spare, room) = (spares.next().unwrap_or_default(), searcher.run.room());
        let cells = outlooks.iter().flat_map(|outlook| outlook.cells_to_search(is_held_back, spare, room)).unique();
        let mut probes = cells.flat_map(|cell| scout.probes(cell)).collect_vec();
        if probes.is_empty() {
            probes = scout.unpriced_checks();
        }
        let has_a_tour = outlooks.iter().any(|outlook| outlook.has_a_tour);
        if probes.is_empty() && !has_a_tour && !unbought.is_empty() {
            unbought.clear();
            continue;
        }
        if wishes.is_there_and_back && has_a_tour {
            probes.truncate(room.saturating_sub(1));
        }
        if !searcher.search(probes).await {
            return;
        }
    }
}

impl Tours {
    /// Best first. Under `best` the cheapest is among them.
    pub fn ranked(&self) -> Vec<Tour<'_>> {
        let Flights { question, findings, .. } = &self.flights;
        let mut tours = live_tours(question, &self.wishes, findings, question.sort);
        if question.sort == Sort::Best
            && self.wishes.rows > 1
            && let Some(cheapest) = live_tours(question, &self.wishes, findings, Sort::Price).into_iter().next()
            && tours.iter().all(|tour| cheapest.price < tour.price)
        {
            tours.truncate(self.wishes.rows - 1);
            tours.push(cheapest);
        }
        tours
    }

    /// In the order that was asked for.
    pub fn legs(&self) -> Vec<LegFindings<'_>> {
        let Flights { question, findings, .. } = &self.flights;
        self.wishes.orders[0].iter().map(|step| LegFindings::of(step, question, findings)).collect()
    }

    pub fn return_ticket(&self) -> Option<(&Flights, Offer<'_>)> {
        let returns = self.returns.as_ref()?;
        Some((returns, return_ticket::cheapest_that_fits(returns, &self.wishes)?))
    }

    /// Opens Google's search for the same legs on one ticket.
    pub fn through_fare_link(&self, tour: &Tour) -> String {
        let question = &self.flights.question;
        let legs = tour.offers.iter().map(|offer| question.linked_leg(offer.cell)).collect();
        LinkedSearch { legs, terms: &question.terms, filters: LinkFilters::default() }.link()
    }

    fn take_stock(&self) -> Stock {
        let Flights { question, findings, .. } = &self.flights;
        let outlooks = outlooks(question, &self.wishes, findings);
        let ends = LooseEnds::among(question.grid.cells(), &Scout::new(question, findings, &outlooks[..]));
        let tours = self.ranked();
        let mut coverage = Coverage { has_results: !tours.is_empty(), ..ends.coverage(question, findings) };
        let continuation = if coverage.open > 0 { self.query_for_the_rest(&outlooks, &tours) } else { None };
        coverage.can_continue = continuation.is_some();
        // A reply that is not settled says already that a better tour may exist.
        let could_gain_by_a_long_wait = coverage.is_settled() && outlooks[0].could_gain_by_a_long_wait();
        Stock { coverage, continuation, could_gain_by_a_long_wait }
    }

    /// Live fares are not kept, so another call gets further only if it has fewer start dates.
    fn query_for_the_rest(&self, outlooks: &[Outlook], tours: &[Tour]) -> Option<Map<String, Value>> {
        let is_first_leg = |cell: &&Cell| self.wishes.orders.iter().any(|steps| steps[0].has(cell.series.route));
        let first_legs = outlooks.iter().flat_map(|outlook| &outlook.in_play).filter(is_first_leg);
        let in_play: BTreeSet<_> = first_legs.map(|cell| cell.date).collect();
        let starts = &self.wishes.orders[0][0].dates;
        if in_play.is_empty() || in_play.len() >= starts.len() {
            return None;
        }
        let mut arguments = self.wishes.arguments.clone();
        let done = starts.iter().filter(|date| !in_play.contains(date)).chain(&self.wishes.done);
        let progress = done.map(|date| date.strftime(DONE_DATE_FORMAT)).join("-");
        arguments.insert("progress".into(), progress.into());

        let lowest = tours.iter().map(|tour| tour.price.amount).chain(self.wishes.price_to_beat).min();
        if self.flights.question.sort != Sort::Duration
            && let Some(price) = lowest
        {
            arguments.insert("price_to_beat".into(), json!(price));
        }
        Some(arguments)
    }

    fn notices(&self, coverage: &Coverage) -> Vec<Notice> {
        let Flights { question, findings, .. } = &self.flights;
        let tours = self.ranked();
        let mut notices = Vec::new();
        let price_to_beat = self.wishes.price_to_beat.map(|price| price.of(question.terms.currency));
        let unbeaten = price_to_beat.filter(|to_beat| tours.iter().all(|tour| tour.price >= *to_beat));
        if let Some(price_to_beat) = unbeaten {
            notices.push(Notice::NothingCheaper { price_to_beat });
        }
        match tours.first() {
            Some(tour) => {
                notices.push(Notice::SeparateTickets);
                notices.extend(gaps_in(tour, question));
                notices.extend(self.verdict_on_return(tour));
            }
            None if unbeaten.is_none() && coverage.known > 0 => notices.extend(self.why_no_tour()),
            None => {}
        }
        let mut clocks = Clocks::default();
        let rows = findings.offers().filter(|offer| clocks.moments_of(&offer.fare.outbound).is_none()).count();
        if rows > 0 {
            notices.push(Notice::FaresWithoutTimes { rows });
        }
        notices.extend(self.flights.upkeep_notices());
        notices
    }

    fn verdict_on_return(&self, tour: &Tour) -> Option<Notice> {
        self.returns.as_ref()?;
        let return_ticket = self.return_ticket().and_then(|(_, offer)| offer.fare.price);
        Some(Notice::ReturnTicket { one_ways: tour.price, return_ticket })
    }

    fn why_no_tour(&self) -> Vec<Notice> {
        let legs = self.legs();
        let mut notices = Vec::new();
        for (leg, found) in (1..).zip(&legs) {
            if matches!(found.state, LegState::Failed | LegState::NoFlights | LegState::FilteredOut) {
                let route = format!("{} to {}", found.from.iter().join("/"), found.to.iter().join("/"));
                notices.push(Notice::LegMissing { leg, route, state: found.state });
            }
        }
        let question = &self.flights.question;
        match question.limits.max_price {
            Some(most) => notices.push(Notice::NoTourWithin { max_price: most.of(question.terms.currency) }),
            None if legs.iter().all(|leg| leg.state == LegState::Ok) => notices.push(Notice::TicketsDoNotConnect),
            None => {}
        }
        notices
    }
}

fn gaps_in(tour: &Tour, question: &Question) -> Vec<Notice> {
    let mut gaps = Vec::new();
    for (one, next) in tour.offers.iter().map(|offer| question.route(offer.cell)).tuple_windows() {
        let (lands_at, leaves_from) = (&question.destinations[one.destination], &question.origins[next.origin]);
        if !lands_at.shares_city_with(leaves_from) {
            gaps.push(Notice::GapInTour { lands_at: lands_at.code, leaves_from: leaves_from.code });
        }
    }
    gaps
}
