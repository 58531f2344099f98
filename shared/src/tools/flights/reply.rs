//! Writes a flight search's reply.

use super::{calendar::price_calendar, question::Asked, rows::Rows, summaries};
use crate::{
    fanout::Report,
    flights::{Findings, Method, Question, Sort, State, cheapest, fastest, ranked},
    places::Place,
    schedule::Cell,
    text::counted,
    tools::{
        arguments::{Given, dates},
        context::Context,
        coverage::Coverage,
        refusals,
        reply::{Found, MOST_BYTES, Reply},
        usage,
    },
};
use itertools::Itertools;
use serde_json::{Map, Value, json};
use std::collections::BTreeSet;

const MOST_CELLS_TO_SCAN: usize = 30;
const MOST_CALENDAR_BYTES: usize = 16_000;
/// A reply stays under 20 KB if this many rows let it. The margin is for what `Reply::size` leaves out.
const LEAN_BYTES: usize = 19_920;
const FEWEST_LEAN_ROWS: usize = 5;

pub(super) fn write(
    context: &Context,
    asked: &Asked,
    method: Method,
    findings: &Findings,
    report: &Report,
) -> Result<Reply, Reply> {
    let question = &asked.question;
    let (mut reply, coverage) = begin(context, asked, method, findings, report, &|_| false)?;
    let rows = Rows { question, findings, verbose: asked.verbose };
    let offers = ranked(findings.offers(), question.sort).collect_vec();
    let results = offers.iter().take(asked.limit).map(|offer| rows.full(*offer)).collect_vec();
    reply.set_results(&results, offers.len());
    let nonstops = findings.offers().filter(|offer| offer.fare.stops == Some(0));
    let highlights = [
        ("cheapest", cheapest(findings.offers())),
        ("fastest", fastest(findings.offers())),
        ("cheapest_nonstop", cheapest(nonstops)),
    ];
    let highlights =
        highlights.into_iter().map(|(key, offer)| (key.into(), json!(offer.map(|offer| rows.brief(offer)))));
    reply.set("highlights", highlights.collect::<Map<_, _>>());
    reply.set("by_destination", summaries::by_destination(&rows));
    for (key, summary) in
        [("by_origin", summaries::by_origin(question, findings)), ("by_month", summaries::by_month(question, findings))]
    {
        if let Some(summary) = summary {
            reply.set(key, summary);
        }
    }
    reply.set("search_coverage", coverage);
    usage::report(&mut reply, context, &[report]);
    if let Some(calendar) =
        price_calendar(question, findings, MOST_BYTES.saturating_sub(reply.size()).min(MOST_CALENDAR_BYTES))
    {
        reply.set("price_calendar", calendar);
    }
    if asked.limit_is_default && !asked.verbose {
        keep_lean(&mut reply, &results, offers.len());
    }
    reply.conclude(found(question, findings));
    Ok(reply)
}

/// Gives up the last few rows where that is enough to make the reply lean.
fn keep_lean(reply: &mut Reply, rows: &[Map<String, Value>], total: usize) {
    let note = "Fewer rows than usual are shown, to keep the reply short; limit gives more.";
    let excess = reply.size().saturating_sub(LEAN_BYTES);
    let saves_enough = |kept: &usize| json!(rows[*kept..]).to_string().len() > excess + note.len();
    if excess > 0
        && let Some(kept) = (FEWEST_LEAN_ROWS..rows.len()).rev().find(saves_enough)
    {
        reply.set_results(&rows[..kept], total);
        reply.say(note);
    }
}

/// The warnings, `query` and `fetched_at`, and the value for `search_coverage`.
/// `continue_with` also takes in the cells that are `unfinished` for the caller's own reasons.
pub fn begin(
    context: &Context,
    asked: &Asked,
    method: Method,
    findings: &Findings,
    report: &Report,
    unfinished: &dyn Fn(Cell) -> bool,
) -> Result<(Reply, Value), Reply> {
    let question = &asked.question;
    if findings.known().all(|(_, state)| state == State::Failed)
        && let Some(refusal) = refusals::before_any_answer(context, report)
    {
        return Err(refusal);
    }
    let mut reply = Reply::with_notes(asked.notes.clone());
    describe_findings(&mut reply, question, method, findings);
    let coverage = coverage(&mut reply, context, asked, method, findings, report, unfinished);
    reply.set("query", query(question));
    reply.set("fetched_at", context.now);
    Ok((reply, coverage))
}

pub fn found(question: &Question, findings: &Findings) -> Found {
    let states = findings.known().map(|(_, state)| state).collect_vec();
    if findings.offers().next().is_some() {
        Found::Rows
    } else if states.iter().all(|state| *state == State::Failed) && states.len() + findings.calendar_failures.len() > 0
    {
        Found::OnlyFailures
    } else if states.len() == question.grid.size() && states.iter().all(|state| *state == State::Empty) {
        Found::NothingAnywhere
    } else {
        Found::NothingSoFar
    }
}

fn query(question: &Question) -> Value {
    let place = |place: &Place| {
        let mut entry = json!({ "code": place.code, "name": place.name() });
        if place.is_city() {
            entry["airports"] = json!(place.airports);
        }
        entry
    };
    let mut query = json!({
        "from": question.origins.iter().map(place).collect_vec(),
        "to": question.destinations.iter().map(place).collect_vec(),
        "party": question.terms.party,
        "cabin": question.terms.cabin,
        "currency": question.terms.currency,
        "sort_by": question.sort,
        "prices": "totals for the whole party; bags unknown",
    });
    let mut filters = question.terms.filters();
    if let Value::Object(ours) = json!(question.limits) {
        filters.extend(ours.into_iter().filter(|(_, value)| !value.is_null() && *value != json!([])));
    }
    if !filters.is_empty() {
        query["filters"] = filters.into();
    }
    let left_out: BTreeSet<_> = question.routes.iter().flat_map(|route| &route.left_out).collect();
    if !left_out.is_empty() {
        query["airports_left_out"] = json!(left_out);
    }
    query
}

fn describe_findings(reply: &mut Reply, question: &Question, method: Method, findings: &Findings) {
    let currency = question.terms.currency;
    match (found(question, findings), findings.lowest_seen_by_cell().map(|(_, price)| price).min()) {
        (Found::Rows, _) if method == Method::Scout => {
            reply.say("Rows are the cheapest and best found on the dates searched live. Other prices are calendar estimates, not fares.");
        }
        (Found::Rows, _) if findings.may_hide_cheaper() => {
            reply.say("Rows are the best found. The upstream cut its list, so sort_by price may find a cheaper fare with more stops.");
        }
        (Found::Rows | Found::OnlyFailures, _) => {}
        (_, Some(lowest)) => {
            let removed = findings
                .removed
                .iter()
                .map(|(filter, fares)| format!("{filter} removed {}", counted(fares.len(), "fare")));
            let list = if findings.any_list_cut { "was cut, so other fares may exist" } else { "was not cut" };
            let removed = removed.format(", ");
            reply.say(format!("No fare fits the filters: {removed}. The lowest fare seen was {lowest} {currency}. The upstream's list {list}."));
        }
        (Found::NothingAnywhere, None) => {
            reply.say("Google Flights has no flights for this search. Nearby dates or airports, or fewer filters, may have some.");
        }
        (Found::NothingSoFar, None) => {}
    }
    if !findings.contradicting_rows.is_empty() {
        reply.say(format!(
            "Dropped {} whose dates, airports or currency contradict the request.",
            counted(findings.contradicting_rows.len(), "row")
        ));
    }
    let with_fares = findings.offers().map(|offer| question.route(offer.cell).destination).collect::<BTreeSet<_>>();
    let filtered_out = findings.lowest_seen_by_cell().map(|(cell, price)| (question.route(cell).destination, price));
    let filtered_out =
        filtered_out.filter(|(destination, _)| !with_fares.is_empty() && !with_fares.contains(destination));
    for (destination, lowest) in filtered_out.sorted().dedup_by(|one, other| one.0 == other.0) {
        let (code, filters) = (question.destinations[destination].code, findings.removed.keys().format(" or "));
        reply.say(format!("{code} has fares from {lowest} {currency}, but none passes {filters}."));
    }
    if let Some(reason) = findings.calendar_failures.first() {
        let failed = counted(findings.calendar_failures.len(), "price calendar");
        reply.say(format!("{failed} failed ({reason}), so those dates were left to live searches."));
    }
    if findings.incomplete_lists() > 0 {
        reply.admit(format!("The upstream lost some rows in {}.", counted(findings.incomplete_lists(), "search")));
    }
}

fn coverage(
    reply: &mut Reply,
    context: &Context,
    asked: &Asked,
    method: Method,
    findings: &Findings,
    report: &Report,
    unfinished: &dyn Fn(Cell) -> bool,
) -> Value {
    let question = &asked.question;
    let floors = findings.floors(question);
    let unsearched = |cell| findings.state(cell) == State::NotSearched || floors.can_win(cell);
    let summary = Coverage {
        requested: question.grid.size(),
        searched: findings.searched_cells().count(),
        failures: findings.failures().map(|(cell, reason)| (question.grid.label(cell), reason.into())).collect(),
        lost: findings.lost(),
        unsearched: question.grid.cells().filter(|cell| unsearched(*cell)).count(),
    };
    let mut coverage = summary.report(reply, context, report);
    let destination = |cell| question.destinations[question.route(cell).destination].code;
    coverage["method"] = json!(method);
    coverage["estimated_combinations"] =
        findings.known().filter(|(_, state)| matches!(state, State::Estimated(_))).count().into();
    coverage["departure_dates_searched"] =
        json!(findings.searched_cells().map(|cell| cell.date).collect::<BTreeSet<_>>());
    coverage["destinations_searched"] = json!(findings.searched_cells().map(destination).collect::<BTreeSet<_>>());

    let missing =
        |cell| unsearched(cell) || unfinished(cell) || (findings.was_searched(cell) && !findings.is_complete(cell));
    if let Some(arguments) = continuation(asked, method, findings, missing) {
        coverage["continue_with"] = arguments.into();
    }
    coverage
}

fn continuation(asked: &Asked, method: Method, findings: &Findings, missing: impl Fn(Cell) -> bool) -> Option<Given> {
    let question = &asked.question;
    let ends = |routes: &BTreeSet<usize>| -> (BTreeSet<usize>, BTreeSet<usize>) {
        routes.iter().map(|route| (question.routes[*route].origin, question.routes[*route].destination)).unzip()
    };
    let every_pair = |routes: BTreeSet<usize>| {
        let (origins, destinations) = ends(&routes);
        question
            .routes
            .iter()
            .positions(|route| origins.contains(&route.origin) && destinations.contains(&route.destination))
            .collect()
    };
    let remainder = question.grid.remainder(&missing, every_pair)?;
    let mut arguments = dates::narrowed(&asked.given, "departure", &remainder);
    let (origins, destinations) = ends(&remainder.routes);
    let names = |places: &[Place], chosen: BTreeSet<usize>| {
        json!(chosen.into_iter().map(|index| places[index].argument()).join("; "))
    };
    arguments.insert("from_airport".into(), names(&question.origins, origins));
    arguments.insert("to_airport".into(), names(&question.destinations, destinations));
    arguments.shift_remove("nearby_km");
    if method == Method::Scout {
        // A few cells whose calendars have been read need only live searches. More are worth scouting again.
        let cells = question.grid.cells().filter(|cell| missing(*cell)).take(MOST_CELLS_TO_SCAN + 1).collect_vec();
        if cells.len() <= MOST_CELLS_TO_SCAN && cells.iter().all(|cell| findings.state(*cell) != State::NotSearched) {
            arguments.insert("exhaustive".into(), true.into());
        }
        let floors = findings.floors(question);
        if findings.searched_cells().any(|cell| floors.can_win(cell)) {
            arguments.insert("sort_by".into(), json!(Sort::Price));
        }
    }
    Some(arguments)
}
