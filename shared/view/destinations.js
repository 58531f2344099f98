// Destinations, as a ranked list.

import { card, cardTicket } from "./cards.js";
import { cardList, counted, dotted, el, money } from "./elements.js";
import { endsOf, legDates } from "./legs.js";

/** @import { DestinationRow, DestinationsBody, OtherDestination } from "./replies.d.ts" */

const DESTINATIONS_AT_FIRST = 6;

/** What stands before each kind of price, and what it is called. */
const DESTINATION_PRICES = {
  live: { sign: "", words: "live fare" },
  estimate: { sign: "~", words: "estimate" },
  filtered_out: { sign: "", words: "does not pass your filters" },
  at_least: { sign: "≥ ", words: "at least this much" },
};

/** @type {(row: DestinationRow, rank: number, parties?: number) => HTMLElement} */
function destinationCard(row, rank, parties) {
  const { destination: place, currency, flights } = row;
  const name = place.name ?? place.code;
  const facts = dotted(
    place.country,
    legDates(row),
    row.nights !== undefined && counted(row.nights, "night"),
    row.temperature_c !== undefined && `${row.temperature_c} °C on average`,
  );
  const title = el("div", el("h3", `${rank}. ${name}`), el("p.small", facts));

  const tickets = flights.map((flight) => cardTicket(flight, `From ${endsOf(flight)[0]}`, currency));
  const atHome = parties && flights.length < parties && el("p.small", "Those who live there need no flight.");
  const summary = el("summary", "Flights and booking", el("span.hidden", ` for ${name}`));
  const details = el("details.wide", summary, el("div.stack", tickets, atHome));
  details.toggleAttribute("open", rank === 1);

  const priceNote = el("span.small", parties ? "live, for everyone" : "live fare");
  return card([title], money(row.total_price_as_number, currency), [priceNote], details);
}

/** @type {(place: OtherDestination, currency: string) => HTMLElement} */
function destinationLine(place, currency) {
  const { sign, words } = DESTINATION_PRICES[place.kind];
  const name = el("div", el("p", place.name ?? place.code), el("p.small", legDates(place)));
  const price = el("div", el("p", el("strong", sign, money(place.price, currency))), el("p.small", words));
  return el("li.destination-line", name, price);
}

/** @param {DestinationsBody} reply */
function destinationOthers({ estimates, query }) {
  if (estimates.length === 0) return null;
  const lines = estimates.map((place) => destinationLine(place, query.currency));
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
  const cards = reply.results.map((row, at) => destinationCard(row, at + 1, reply.query.parties));
  const ranked = cardList("Lowest live fares", cards);
  const others = destinationOthers(reply);
  if (!ranked && !others) return [];
  return [el("div.destinations", ranked, el("div.stack", others, destinationsUnpriced(reply)))];
}
