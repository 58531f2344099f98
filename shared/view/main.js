// Lays out any tool's reply.

import { connect } from "./bridge.js";
import { cellsOf, priceCalendar } from "./calendar.js";
import { cheapestCard, flightCard, sourceCard, stayCard, tripCard } from "./cards.js";
import { cardList, FIRST_CARDS, counted, day, dotted, el } from "./elements.js";

/** @import { Child, Json } from "./elements.js" */

/** The title and tone of a reply that has nothing to show but its reason. */
function verdictOn(/** @type {Json} */ reply) {
  if (reply.invalid_arguments) return ["The question needs a change", "problem"];
  if (reply.search_status === "degraded") return ["The search failed", "problem"];
  if (reply.search_status === "trial_exhausted") return ["No free searches left", "warning"];
  if (reply.search_status === "quota_exceeded") return ["Too large for today's free searches", "warning"];
  if (reply.needs_api_key) return ["A key is needed", "warning"];
  if (reply.quota_exhausted) return ["The plan is used up", "warning"];
  return [reply.search_status === "empty" ? "Nothing found" : "No results yet", "plain"];
}

/** @param {Json} reply */
function heading(reply) {
  /** @type {Json} */
  const query = reply.query ?? reply;
  const places = (/** @type {Json[]} */ list) =>
    list.length > 3 ? `${list.length} places` : list.map(({ name, code }) => (!name || /airport/i.test(name) ? code : name.split(",")[0])).join(", ");
  const title = query.from ? `${places(query.from)} → ${places(query.to)}` : (reply.matched_name ?? query.hotel_name ?? query.destination);
  const { adults, children = 0, infants_on_lap: lap = 0, infants_in_seat: seated = 0 } = query.party ?? query;
  const minors = children + lap + seated;
  const details = dotted(
    query.checkin_date && `${day(query.checkin_date)} to ${day(query.checkout_date)}`,
    adults && counted(adults, "adult"),
    minors > 0 && (minors === 1 ? "1 child" : `${minors} children`),
    query.cabin?.replace("_", " "),
    query.prices,
  );
  return title && el("header", el("h1", title), el("p.muted", details));
}

/** @param {Json} reply */
function notes(reply) {
  const hasRows = reply.results?.length > 0;
  const [title, tone] = verdictOn(reply);
  const link = (reply.needs_api_key || reply.trial?.exhausted) && (reply.connect_url ?? reply.signup_url);
  return [
    reply.partial && el("p.note.warning", el("strong", "Incomplete. "), reply.partial),
    !hasRows && el(`section.note.stack.${tone}`, el("h2", title), el("p", reply.message), link && el("p", "Open ", el("code", link))),
  ];
}

/** @param {Json} reply */
function body(reply) {
  const currency = reply.query?.currency ?? reply.currency;
  /** @type {Json[]} */
  const rows = reply.results ?? [];
  const calendar = priceCalendar(cellsOf(reply), currency, reply.stays ? "Lowest total by check-in day" : "Lowest fare by departure day");
  if (rows[0]?.flight) return [cardList("Trips, lowest total first", rows.map(tripCard))];
  if (reply.highlights) {
    const { cheapest } = reply.highlights;
    const fares = cardList("Live fares", rows.map((row, at) => flightCard(row, currency, reply.highlights, at === 0)));
    const isOutOfSight = cheapest && !rows.slice(0, FIRST_CARDS).some((row) => row.buy_link === cheapest.buy_link);
    if (isOutOfSight) (calendar || fares || el("div")).append(cheapestCard(cheapest, currency));
    return [calendar, fares];
  }
  const sources = cardList("By source", [...(reply.providers ?? []), ...(reply.providers_skipped ?? [])].map(sourceCard));
  if (sources) sources.append(...reply.caveats.map((/** @type {string} */ caveat) => el("p.small", caveat)));
  const best = reply.results_for_stay;
  const title = best ? `Cheapest stay: ${day(best.checkin_date)} to ${day(best.checkout_date)}` : "Places to stay";
  const stays = reply.providers && new Set(rows.map((row) => row.currency)).size === 1 ? rows.toSorted(byTotal) : rows;
  return [calendar || sources, cardList(title, stays.map((row) => stayCard(row, currency)))];
}

/** @type {(one: Json, other: Json) => number} */
function byTotal(one, other) {
  const total = (/** @type {Json} */ row) => (!row.dates_shifted && row.price) || Number.MAX_SAFE_INTEGER;
  return total(one) - total(other);
}

/** @param {Json} reply */
function footer({ search_coverage: coverage, api_usage: usage, trial, fetched_at: fetched, results, message }) {
  const line = dotted(
    coverage && `${coverage.searched_combinations} of ${counted(coverage.requested_combinations, "combination")} searched live`,
    coverage?.estimated_combinations > 0 && `${coverage.estimated_combinations} estimated`,
    usage && `${counted(usage.requests_used_by_this_call, "request")} used`,
    trial && `${trial.remaining_today} of ${trial.day_cap} free searches left today`,
    usage?.plan_requests_remaining >= 0 && `${usage.plan_requests_remaining.toLocaleString("en")} left on the plan`,
    fetched && `fetched ${day(fetched)}, ${fetched.slice(11, 16)} UTC`,
  );
  return line && el("footer.stack", results?.length > 0 && message && el("p", message), el("p", line));
}

connect((reply) => {
  const columns = body(reply).filter(Boolean);
  const page = el("main", heading(reply), notes(reply), columns.length > 0 && el("div.columns", columns), footer(reply));
  document.querySelector("main")?.replaceWith(page);
});
