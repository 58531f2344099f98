//! Answers a question about destinations: it prices the candidates, then confirms the cheapest of them live.

use super::{DestinationWishes, Destinations, USUAL_BUDGET, calendars, shared_lists, totals::Totals};
use crate::{
    model::Amount,
    schedule::Cell,
    search::{
        Answer, Demand, Refusal, Wallet,
        flights::{
            CalendarMemory, Flights, Method, Question,
            plan::{CalendarWindow, calendar_windows},
            probe::Probe,
            scout::Scout,
            searcher::{LARGEST_WAVE, Searcher, wave_sizes},
        },
    },
    upstream::Listing,
};
use std::collections::BTreeMap;

/// For estimates that turn out stale, and for a city's other airports.
const SPARE_SEARCHES: usize = 2;
/// Up to this many dates and lengths, shared lists price more destinations for a request than calendars do.
const MOST_CELLS_FOR_SHARED_LISTS: usize = 2;
/// From a city with more airports, few destinations fit in one request.
const MOST_ORIGINS_FOR_SHARED_LISTS: usize = 2;

pub async fn search(
    question: Question,
    wishes: DestinationWishes,
    wallet: &Wallet<'_>,
    memory: &CalendarMemory,
) -> Result<Answer<Destinations>, Refusal> {
    let windows = if suits_shared_lists(&question) { Vec::new() } else { calendar_windows(&question) };
    let method = if windows.is_empty() { Method::Scan } else { Method::Scout };
    let demand = Demand {
        calendars: calendars::least_to_buy(&question, &windows),
        combinations: USUAL_BUDGET,
        is_scouted: true,
        at_most: Some(USUAL_BUDGET),
        ..Demand::default()
    };
    let mut run = wallet.open(Listing::Flights, demand).await?;
    let mut searcher = Searcher::new(&question, memory.of(wallet.payer()), &mut run);
    let floors = price_candidates(&mut searcher, &wishes, windows).await;
    confirm_the_cheapest(&mut searcher, &wishes).await;
    let findings = searcher.findings;
    let spent = wallet.close(run).await;

    let flights = Flights { question, method, findings, continuation: None };
    let (found, coverage, mut notices) = Destinations::new(flights, wishes, &floors);
    notices.extend(coverage.notices(&spent));
    Answer { found, coverage, spend: wallet.spend(), notices }.unless_refused()
}

fn suits_shared_lists(question: &Question) -> bool {
    let origins: usize = question.origins.iter().map(|place| place.airports.len()).sum();
    question.grid.size() <= MOST_CELLS_FOR_SHARED_LISTS * question.routes.len()
        && origins <= MOST_ORIGINS_FOR_SHARED_LISTS
        && !question.grid.cells().any(|cell| question.is_slow(cell))
}

/// Uses these calendars, or shared lists if they price nothing. Returns the floors that shared lists leave.
async fn price_candidates(
    searcher: &mut Searcher<'_, '_>,
    wishes: &DestinationWishes,
    mut windows: Vec<CalendarWindow>,
) -> BTreeMap<Cell, Amount> {
    if !windows.is_empty() {
        searcher.recall(&mut windows);
        let rows = wishes.rows.min(searcher.question.destinations.len());
        let for_live = |room: usize| (rows * wishes.travellers + SPARE_SEARCHES).min(room.div_ceil(2));
        calendars::buy(searcher, wishes, windows, for_live).await;
    }
    // Calendars may be down, or the budget too small for one, while searches work.
    if searcher.findings.estimates.is_empty() && searcher.findings.unpriced.is_empty() {
        let kept_back = SPARE_SEARCHES.min(searcher.run.room() / 10);
        return shared_lists::buy(searcher, wishes, kept_back).await;
    }
    BTreeMap::new()
}

async fn confirm_the_cheapest(searcher: &mut Searcher<'_, '_>, wishes: &DestinationWishes) {
    let question = searcher.question;
    for (wave, size) in [usize::MAX].into_iter().chain(wave_sizes()).enumerate() {
        let totals = Totals::new(question, wishes, &searcher.findings);
        let mut contenders = totals.contenders(&searcher.findings);
        // If the estimates hold, each row's lowest date is all that needs a search.
        if wave == 0 {
            contenders.retain(|contender| contender.turn == 0);
            contenders.truncate(wishes.rows);
        }
        let wanted = contenders.iter().map(|contender| contender.probes.len()).sum::<usize>().min(size);
        let room = searcher.run.room_for(wanted);
        let mut probes = Vec::new();
        for contender in contenders {
            // A total needs every traveller's fare, so half of a contender would be thrown away.
            let is_first_and_large = probes.is_empty() && contender.probes.len() <= searcher.run.room();
            if probes.len() + contender.probes.len() > room && !is_first_and_large {
                break;
            }
            probes.extend(contender.probes);
        }
        if probes.is_empty() {
            probes = probes_of_null_dates(&Scout::new(question, &searcher.findings, &totals));
        }
        if searcher.run.is_failing() || !searcher.search(probes).await {
            break;
        }
    }
    searcher.run.note_why_short_of(question.grid.size() - searcher.findings.known_cells().count());
}

/// First the checks, and then the null dates of the routes where a check has found a fare.
fn probes_of_null_dates(scout: &Scout<&Totals>) -> Vec<Probe> {
    let checks = scout.unpriced_checks();
    if !checks.is_empty() {
        return checks;
    }
    scout.findings.unpriced.iter().flat_map(|cell| scout.probes(*cell)).take(LARGEST_WAVE).collect()
}
