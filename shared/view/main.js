// Lays out any tool's reply.

import { connect } from "./bridge.js";
import { fareCells, priceCalendar, stayCell } from "./calendar.js";
import { cheapestCard, flightCard, skippedSourceCard, sourceCard, stayCard, tripCard } from "./cards.js";
import { cardList, FIRST_CARDS, counted, day, dotted, el } from "./elements.js";

/** @import { Child } from "./elements.js" */
/** @import { ComparisonBody, FlightsAsked, FlightsBody, Nights, PlaceAsked, PropertyRow } from "./replies.d.ts" */
/** @import { Reply, StayBody, StaysBody, TripsAsked } from "./replies.d.ts" */

/** The title and tone of a reply that has nothing to show but its reason. */
function verdictOn(/** @type {Reply} */ reply) {
  if (reply.invalid_arguments) return ["The question needs a change", "problem"];
  if (reply.search_status === "degraded") return ["The search failed", "problem"];
  if (reply.search_status === "trial_exhausted") return ["No free searches left", "warning"];
  if (reply.search_status === "quota_exceeded") return ["Too large for today's free searches", "warning"];
  if (reply.needs_api_key) return ["A key is needed", "warning"];
  if (reply.quota_exhausted) return ["The plan is used up", "warning"];
  if (reply.search_status === "empty" && "availability" in reply && reply.availability === "no_such_rate") {
    return ["No rate with free cancellation", "plain"];
  }
  return [reply.search_status === "empty" ? "Nothing found" : "No results yet", "plain"];
}

/** @type {(title: string, ...details: Child[]) => HTMLElement} */
const header = (title, ...details) => el("header", el("h1", title), el("p.muted", dotted(...details)));

/** @param {Partial<Nights>} stay */
const datesOf = ({ checkin_date: checkin, checkout_date: checkout }) => checkin && checkout && `${day(checkin)} to ${day(checkout)}`;

/** @type {(adults: number, minors: number) => string} */
function partyOf(adults, minors) {
  const children = minors === 1 ? "1 child" : `${minors} children`;
  return dotted(counted(adults, "adult"), minors > 0 && children);
}

/** @param {PlaceAsked[]} places */
function placeNames(places) {
  if (places.length > 3) return `${places.length} places`;
  return places.map(({ name, code }) => (!name || /airport/i.test(name) ? code : name.split(",")[0])).join(", ");
}

/** @param {FlightsAsked | TripsAsked} query */
function routeHeading({ from, to, party, cabin, prices }) {
  const minors = party.children + party.infants_on_lap + party.infants_in_seat;
  const title = `${placeNames(from)} → ${to ? placeNames(to) : "anywhere"}`;
  return header(title, partyOf(party.adults, minors), cabin.replace("_", " "), prices);
}

/** @param {StayBody | StaysBody} reply */
function stayHeading({ query, matched_name: matched }) {
  const asked = "hotel_name" in query ? query.hotel_name : query.destination;
  return header(matched ?? asked, datesOf(query), partyOf(query.party.adults, query.party.children), query.prices);
}

/** @param {Reply} reply */
function notes(reply) {
  const hasRows = reply.results?.length > 0;
  const [title, tone] = verdictOn(reply);
  const link = (reply.needs_api_key || reply.trial?.exhausted) && (reply.connect_url ?? reply.signup_url);
  return [
    reply.partial && el("p.note.warning", el("strong", "Incomplete. "), reply.partial),
    !hasRows && el(`section.note.stack.${tone}`, el("h2", title), el("p", reply.message), link && el("p", "Open ", el("code", link))),
  ];
}

/** @param {FlightsBody} reply */
function flightColumns({ query: { currency }, results, highlights, price_calendar: prices }) {
  const calendar = priceCalendar(fareCells(prices), currency, "Lowest fare by departure day");
  const cards = results.map((flight, row) => flightCard(flight, row, currency, highlights));
  const fares = cardList("Live fares", cards);
  const cheapest = cheapestOutOfSight(highlights, results);
  const column = calendar || fares;
  if (cheapest && column) column.append(cheapestCard(cheapest, currency));
  return [calendar, fares];
}

/**
 * The cheapest fare with its link, unless it is among the first cards.
 * @param {FlightsBody["highlights"]} highlights
 * @param {FlightsBody["results"]} results
 */
function cheapestOutOfSight({ cheapest }, results) {
  if (cheapest?.row === undefined) return cheapest;
  return cheapest.row < FIRST_CARDS ? null : results[cheapest.row];
}

/** @type {(rows: PropertyRow[], currency: string, title?: string) => Child} */
function stayList(rows, currency, title = "Places to stay") {
  return cardList(title, rows.map((row) => stayCard(row, currency)));
}

/** @param {StaysBody} reply */
function staysColumns({ query: { currency }, results, stays, results_for_stay: best, stays_not_searched: unlisted }) {
  const calendar = priceCalendar(stays.map(stayCell), currency, "Lowest total by check-in day");
  if (calendar && unlisted) calendar.append(el("p.small", `Not searched, and not shown: ${counted(unlisted, "stay")}.`));
  const title = best ? `Cheapest stay: ${datesOf(best)}` : undefined;
  return [calendar, stayList(results, currency, title)];
}

/** @param {ComparisonBody} reply */
function comparisonColumns({ providers, providers_skipped: skipped, caveats, results, currency }) {
  const sources = cardList("By source", [...providers.map(sourceCard), ...skipped.map(skippedSourceCard)]);
  if (sources) sources.append(...caveats.map((caveat) => el("p.small", caveat)));
  const hasOneCurrency = new Set(results.map((row) => row.currency)).size === 1;
  return [sources, stayList(hasOneCurrency ? results.toSorted(byTotal) : results, currency)];
}

/** @type {(one: PropertyRow, other: PropertyRow) => number} */
function byTotal(one, other) {
  const total = (/** @type {PropertyRow} */ row) => (!row.dates_shifted && row.price) || Number.MAX_SAFE_INTEGER;
  return total(one) - total(other);
}

/** @type {(reply: Reply) => { heading?: HTMLElement, columns: Child[] }} */
function layoutOf(reply) {
  switch (reply.kind) {
    case "flights":
      return { heading: routeHeading(reply.query), columns: flightColumns(reply) };
    case "trips": {
      const trips = cardList("Trips, lowest total first", reply.results.map(tripCard));
      return { heading: routeHeading(reply.query), columns: [trips] };
    }
    case "stay":
      return { heading: stayHeading(reply), columns: [stayList(reply.results, reply.query.currency)] };
    case "stays":
      return { heading: stayHeading(reply), columns: staysColumns(reply) };
    case "comparison": {
      const heading = header(reply.destination, datesOf(reply), partyOf(reply.adults, reply.children));
      return { heading, columns: comparisonColumns(reply) };
    }
    default:
      return { columns: [] };
  }
}

/** @param {Reply} reply */
function coverageOf(reply) {
  if (!("search_coverage" in reply)) return null;
  const coverage = reply.search_coverage;
  const estimated = "estimated_combinations" in coverage ? coverage.estimated_combinations : 0;
  return dotted(
    `${coverage.searched_combinations} of ${counted(coverage.requested_combinations, "combination")} searched live`,
    estimated > 0 && `${estimated} estimated`,
  );
}

/** @param {Reply} reply */
function footer(reply) {
  const { api_usage: usage, trial, results, message } = reply;
  const planLeft = usage?.plan_requests_remaining;
  const fetched = "fetched_at" in reply && reply.fetched_at;
  const line = dotted(
    coverageOf(reply),
    usage && `${counted(usage.requests_used_by_this_call, "request")} used`,
    trial && `${trial.remaining_today} of ${trial.day_cap} free searches left today`,
    planLeft !== undefined && planLeft >= 0 && `${planLeft.toLocaleString("en")} left on the plan`,
    fetched && `fetched ${day(fetched)}, ${fetched.slice(11, 16)} UTC`,
  );
  return line && el("footer.stack", results?.length > 0 && message && el("p", message), el("p", line));
}

connect((reply) => {
  const { heading, columns } = layoutOf(reply);
  const body = columns.some(Boolean) && el("div.columns", columns);
  document.querySelector("main")?.replaceWith(el("main", heading, notes(reply), body, footer(reply)));
});
