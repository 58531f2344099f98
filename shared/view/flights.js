// A flight reply: its calendar beside its fares.

import { fareCells, priceCalendar } from "./calendar.js";
import { cheapestCard, flightCard } from "./cards.js";
import { cardList, FIRST_CARDS } from "./elements.js";

/** @import { FlightsBody } from "./replies.d.ts" */

/** @param {FlightsBody} reply */
export function flightColumns({ query: { currency }, results, highlights, price_calendar: prices }) {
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
