// A reply's destinations, cheapest first. Those with no price are named too.

import { priceInWords } from "./calendar.js";
import { byPrice, cellsIn, LIVE, lowestOf, offeredPrice } from "./cells.js";
import { el, toggle } from "./elements.js";

/** @import { Board } from "./calendar.js" */
/** @import { Child } from "./elements.js" */
/** @import { FlightsBody } from "./replies.d.ts" */
/** @typedef {Pick<FlightsBody, "query" | "by_destination" | "price_calendar">} Ranked */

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
    if (own.length === 0) return { code, words: "no price for this choice" };
    const lowest = lowestOf(own);
    // Its estimates are for flights that cannot pass the filters.
    if (reason === "filtered_out" && lowest.state !== LIVE) return { code, words: "nothing within your limits" };
    if (reason === "no_flights" && lowest.state !== LIVE) return { code, words: "no flights" };
    return { code, words: priceInWords(lowest, currency), price: offeredPrice(lowest) };
  });
  if (cities.length < 2) return [];
  cities.sort((one, other) => byPrice(one.price, other.price));
  const rows = cities.map(({ code, words }) => {
    const isOn = choice.to === code;
    const onClick = () => choose({ to: isOn ? undefined : code });
    return el("li", toggle("button", [el("span", cityNamed(reply, code)), el("strong", words)], { key: code, isOn, onClick }));
  });
  return [el("h2", "Destinations, cheapest first"), el("ol.ranking.stack", rows), cutFromCalendar(reply)];
}
