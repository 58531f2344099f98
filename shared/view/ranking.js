// A reply's destinations, cheapest first. Those with no price are named too.

import { priceInWords } from "./calendar.js";
import { cellsIn, lowestOf, offeredPrice } from "./cells.js";
import { el, toggle } from "./elements.js";

/** @import { Board } from "./calendar.js" */
/** @import { Child } from "./elements.js" */
/** @import { DestinationState, FlightsBody } from "./replies.d.ts" */
/** @typedef {Pick<FlightsBody, "query" | "by_destination" | "price_calendar">} Ranked */

/** @type {Partial<Record<DestinationState, string>>} */
const WHY_UNPRICED = {
  no_flights: "no flights",
  search_failed: "search failed",
  filtered_out: "no fare passed the filters",
  not_searched: "not fully searched",
};

/** @type {(reply: Ranked, code: string) => string} */
function cityNamed({ query }, code) {
  const name = query.to?.find((place) => place.code === code)?.name;
  return name ? `${name.split(",")[0]} (${code})` : code;
}

/** @param {Ranked} reply */
function cutFromCalendar(reply) {
  const series = reply.price_calendar?.series;
  const cut = Object.keys(reply.by_destination).filter((code) => series?.every(({ to }) => to !== code));
  const names = cut.map((code) => cityNamed(reply, code)).join(", ");
  return names && el("p.small", `The calendar has no room for every day to ${names}.`);
}

/** @type {(reply: Ranked, board: Board) => Child[]} */
export function cityRanking(reply, { cells, currency, choice, choose }) {
  const cities = Object.entries(reply.by_destination).map(([code, { reason }]) => {
    const own = cellsIn(cells, { ...choice, to: code });
    const lowest = own.length > 0 ? lowestOf(own) : null;
    const price = lowest && reason !== "filtered_out" ? offeredPrice(lowest) : null;
    const unpriced = price === null && WHY_UNPRICED[reason];
    const words = unpriced || (lowest ? priceInWords(lowest, currency) : "no price for this choice");
    return { code, words, rank: price ?? Number.MAX_SAFE_INTEGER };
  });
  if (cities.length < 2) return [];
  cities.sort((one, other) => one.rank - other.rank);
  const rows = cities.map(({ code, words }) => {
    const isOn = choice.to === code;
    const onClick = () => choose({ to: isOn ? undefined : code });
    return el("li", toggle("button", [el("span", cityNamed(reply, code)), el("strong", words)], { key: code, isOn, onClick }));
  });
  return [el("h2", "Destinations, cheapest first"), el("ol.ranking.stack", rows), cutFromCalendar(reply)];
}
