// Destinations, as a ranked list.

import { tellModel } from "./bridge.js";
import { card, cardTicket } from "./cards.js";
import { byPrice, byTotalPrice } from "./cells.js";
import { cardList, counted, dotted, el, money, redraw } from "./elements.js";
import { endsOf, legDates } from "./legs.js";
import { isWorthRepeating, sentencesOf, whyUnanswered } from "./notes.js";
import { destinationPurchase } from "./pricing.js";
import { canCall, spendButton } from "./spending.js";

/** @import { DestinationRow, DestinationsAsked, DestinationsBody, OtherDestination, Reply } from "./replies.d.ts" */

const DESTINATIONS_AT_FIRST = 6;

/** What stands before each kind of price, and what it is called. */
const DESTINATION_PRICES = {
  live: { sign: "", words: "live fare" },
  estimate: { sign: "~", words: "estimate" },
  filtered_out: { sign: "", words: "does not pass your filters" },
  at_least: { sign: "≥ ", words: "at least this much" },
};

/**
 * One that was priced in the view has no rank.
 * @type {(row: DestinationRow, parties?: number, rank?: number) => HTMLElement}
 */
function destinationCard(row, parties, rank) {
  const { destination: place, currency, flights } = row;
  const name = place.name ?? place.code;
  const facts = dotted(
    place.country,
    legDates(row),
    row.nights !== undefined && counted(row.nights, "night"),
    row.temperature_c !== undefined && `${row.temperature_c} °C on average`,
  );
  const title = el("div", el("h3", rank && `${rank}. `, name), el("p.small", facts));

  const tickets = flights.map((flight) => cardTicket(flight, `From ${endsOf(flight)[0]}`, currency));
  const atHome = parties && flights.length < parties && el("p.small", "Those who live there need no flight.");
  const summary = el("summary", "Flights and booking", el("span.hidden", ` for ${name}`));
  const details = el("details.wide", summary, el("div.stack", tickets, atHome));
  details.toggleAttribute("open", !rank);

  const priceNote = el("span.small", parties ? "live, for everyone" : "live fare");
  return card([title], money(row.total_price_as_number, currency), [priceNote], details);
}

/**
 * Puts what pricing a destination found in place of its line.
 * @type {(line: HTMLElement, name: string, answer: Reply) => string | undefined} why the answer is of no use, if it is not
 */
function showDestination(line, name, answer) {
  if (answer.kind !== "destinations" || isWorthRepeating(answer)) return whyUnanswered(answer);
  const [row] = answer.results;
  const notices = answer.notices?.filter(({ kind }) => kind !== "estimates_ignore_filters");
  const warnings = sentencesOf({ notices }).join(" ");
  const found = row ? el("ol.cards", destinationCard(row, answer.query.parties)) : el("p", el("strong", name), ": no fare was found.");
  redraw(line, [el("div.stack.destination-priced", found, warnings && el("p.note.warning", warnings))]);
  const outcome = row ? `${legDates(row)}, ${money(row.total_price_as_number, row.currency)}` : "no fare";
  tellModel(name, `Priced live in the view: ${name}: ${outcome}. ${warnings}`);
}

/** @type {WeakSet<OtherDestination>} their lines may hold a fare that was paid for, or be waiting for one */
const openedDestinations = new WeakSet();

/** @type {(place: OtherDestination, query: DestinationsAsked) => HTMLElement} */
function destinationLine(place, query) {
  const { sign, words } = DESTINATION_PRICES[place.kind];
  const name = place.name ?? place.code;
  const what = el("div", el("p", name), el("p.small", legDates(place)));
  const price = el("div", el("p", el("strong", sign, money(place.price, query.currency))), el("p.small", words));
  const purchase = place.kind !== "filtered_out" && destinationPurchase(query, place);
  if (!purchase || !(canCall() || purchase.link)) return el("li", el("div.destination-line", what, price));

  const details = el("details", el("summary.destination-line", what, price));
  const line = el("li", details);
  // Made when it is opened, so that it knows what is left on the plan by then.
  function offer() {
    openedDestinations.add(place);
    const control = purchase && spendButton(purchase, (answer) => showDestination(line, name, answer));
    details.append(el("div.destination-priced", control));
  }
  details.addEventListener("toggle", offer, { once: true });
  return line;
}

/** @type {WeakMap<OtherDestination, HTMLElement>} kept across redraws, since one may hold a fare that was paid for */
const destinationLines = new WeakMap();

/** @param {DestinationsBody} reply */
function destinationOthers({ estimates, query }) {
  if (estimates.length === 0) return null;
  for (const place of estimates) {
    if (!destinationLines.has(place)) destinationLines.set(place, destinationLine(place, query));
  }
  const lines = estimates.map((place) => destinationLines.get(place));
  const first = lines.slice(0, DESTINATIONS_AT_FIRST);
  const rest = lines.slice(DESTINATIONS_AT_FIRST);
  const more = rest.length > 0 && el("details", el("summary", `${rest.length} more`), el("ol", rest));
  return el("section.stack", el("h2", "Other destinations"), el("div", el("ol", first), more));
}

/** @param {DestinationsBody} reply */
function destinationsUnpriced({ search_coverage: { candidates, candidates_priced: priced } }) {
  if (priced >= candidates) return null;
  return el("p.small", `Priced ${priced} of ${candidates} destinations. One of the others may cost less.`);
}

/** @param {DestinationsBody} reply */
export function destinationColumns(reply) {
  const cards = reply.results.map((row, at) => destinationCard(row, reply.query.parties, at + 1));
  const ranked = cardList("Lowest live fares", cards);
  const others = destinationOthers(reply);
  if (!ranked && !others) return [];
  return [el("div.destinations", ranked, el("div.stack", others, destinationsUnpriced(reply)))];
}

/**
 * A continued search can price again a destination that was searched in part. Each is listed once.
 * @type {(earlier: DestinationsBody, rest: DestinationsBody) => DestinationsBody}
 */
export function mergedDestinations(earlier, rest) {
  const rows = [...earlier.results, ...rest.results].sort(byTotalPrice);
  const rowsByPlace = Map.groupBy(rows, (row) => row.destination.code);
  const results = [...rowsByPlace.values()].map(([lowest]) => lowest);

  const others = /** @type {Map<string, OtherDestination>} */ (new Map());
  for (const place of [...earlier.estimates, ...rest.estimates]) {
    if (!rowsByPlace.has(place.code)) others.set(place.code, place);
  }
  for (const place of earlier.estimates) {
    if (openedDestinations.has(place)) others.set(place.code, place);
  }
  const estimates = [...others.values()].sort((one, other) => byPrice(one.price, other.price));

  const { candidates, candidates_priced: pricedEarlier } = earlier.search_coverage;
  const stillUnpriced = rest.search_coverage.candidates - rest.search_coverage.candidates_priced;
  const priced = Math.max(pricedEarlier, candidates - stillUnpriced);
  return { ...earlier, results, estimates, search_coverage: { ...earlier.search_coverage, candidates_priced: priced } };
}
