// Tours, each as a timeline of tickets and stays.

import { bookButton, card, cardTicket } from "./cards.js";
import { byPrice, byTotalPrice } from "./cells.js";
import { cardList, counted, day, dotted, el, money } from "./elements.js";
import { endsOf } from "./legs.js";
import { fareOf } from "./reply-cells.js";

/** @import { FareRow, LegRow, TourRow, ToursBody } from "./replies.d.ts" */

const TOUR_LEG_STATES = {
  ok: "Has a live fare",
  estimated: "Only an estimate is known",
  failed: "The search failed",
  no_flights: "No flights were found",
  not_searched: "Not searched",
  filtered_out: "No fare passes your filters",
};

/** @type {(nights: number, before: FareRow, after: FareRow) => HTMLElement} */
function tourStay(nights, before, after) {
  const landsAt = endsOf(before)[1];
  const leavesFrom = endsOf(after)[0];
  const length = nights === 0 ? "On the same day" : counted(nights, "night");
  const place = landsAt === leavesFrom ? before.to_airport : `land at ${landsAt}, leave from ${leavesFrom}. Getting there is not priced`;
  return el("li.note.tour-stay", dotted(length, place));
}

/** @param {TourRow} tour */
function tourSteps({ tickets, nights, currency }) {
  return tickets.flatMap((ticket, at) => {
    const step = el("li", cardTicket(ticket, `Ticket ${at + 1}`, currency));
    const next = tickets[at + 1];
    return next ? [step, tourStay(nights[at], ticket, next)] : [step];
  });
}

/** "BER → LIS → BER", or "BER → LIS, OPO → BER" where no ticket joins two airports. */
function tourRoute(/** @type {FareRow[]} */ tickets) {
  const hops = tickets.map(endsOf);
  const parts = hops.map(([from, to], at) => {
    if (at === 0) return `${from} → ${to}`;
    const goesOn = from === hops[at - 1][1];
    return goesOn ? ` → ${to}` : `, ${from} → ${to}`;
  });
  return parts.join("");
}

/** @param {TourRow} tour */
function tourCard(tour) {
  const { tickets } = tour;
  const facts = dotted(`Starts ${day(tickets[0].departure_date)}`, counted(tickets.length, "separate ticket"));
  const title = el("div", el("h3", tourRoute(tickets)), el("p.small", facts));
  const total = money(tour.total_price_as_number, tour.currency);
  return card([title], total, [el("span.small", "in all")], el("ol.wide.stack", tourSteps(tour)));
}

/** One leg, where no tour is whole. */
function tourLegCard(/** @type {LegRow} */ leg, /** @type {number} */ number, /** @type {string} */ currency) {
  const route = `${leg.from.join(", ")} → ${leg.to.join(", ")}`;
  const title = el("div", el("h3", `Leg ${number}: ${route}`), el("p.small", TOUR_LEG_STATES[leg.state]));
  if (leg.cheapest) return card([title], "", [], el("div.wide", cardTicket(leg.cheapest, "Cheapest found", currency)));
  if (!leg.estimate) return card([title], "–", []);
  const when = el("span.small", dotted("estimate", day(leg.estimate_date ?? "")));
  return card([title], `~${money(leg.estimate, currency)}`, [when]);
}

/** @param {ToursBody} reply */
function tourAsReturn({ return_ticket: ticket, cheaper, query }) {
  if (!ticket) return null;
  const verdict = cheaper === "return_ticket" ? "One return ticket costs no more" : "One return ticket costs more";
  return el("section.stack", el("h2", verdict), cardTicket(ticket, "Return ticket", query.currency));
}

/** @param {ToursBody} reply */
function tourOnOneTicket({ through_fare_link: link }) {
  const search = bookButton(link, "Search as one ticket", "the first tour, on Google Flights");
  return search && el("div.row", search, el("span.small", "The first tour's flights on one ticket have not been priced."));
}

/** @param {ToursBody} reply */
export function tourColumns(reply) {
  const legCards = (reply.legs ?? []).map((leg, at) => tourLegCard(leg, at + 1, reply.query.currency));
  const tours = cardList("Tours", reply.results.map(tourCard));
  const list = tours || cardList("What was found for each leg", legCards);
  const asReturn = tourAsReturn(reply);
  const cheaperFirst = reply.cheaper === "return_ticket" ? [asReturn, list] : [list, asReturn];
  return [list && el("div.stack", cheaperFirst, tourOnOneTicket(reply))];
}

/**
 * The lowest return ticket of these replies, if it costs no more than the tour.
 * @type {(replies: ToursBody[], tour: TourRow | undefined) => FareRow | undefined}
 */
function returnTicketBeating(replies, tour) {
  const tickets = replies.flatMap((reply) => reply.return_ticket ?? []);
  const [lowest] = tickets.sort((one, other) => byPrice(fareOf(one), fareOf(other)));
  return lowest && byPrice(fareOf(lowest), tour?.total_price_as_number) <= 0 ? lowest : undefined;
}

/**
 * A reply's other keys are about its first tour, so they are taken from the one whose tour now leads.
 * @type {(earlier: ToursBody, rest: ToursBody) => ToursBody}
 */
export function mergedTours(earlier, rest) {
  const ticketsOf = (/** @type {TourRow} */ tour) => tour.tickets.map((ticket) => [ticket.departs_at, ticket.buy_link]).join();
  const distinct = new Map([...earlier.results, ...rest.results].map((tour) => [ticketsOf(tour), tour]));
  const results = [...distinct.values()].sort(byTotalPrice);
  const leading = results.length > 0 && earlier.results.includes(results[0]) ? earlier : rest;
  const ticket = returnTicketBeating([earlier, rest], results[0]);
  return ticket ? { ...leading, results, return_ticket: ticket, cheaper: "return_ticket" } : { ...leading, results };
}
