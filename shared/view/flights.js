// The days and fares of one or more flight replies.

import { choiceInWords } from "./board.js";
import { calendarParts } from "./calendar.js";
import { flightCard, summaryCard } from "./cards.js";
import { byPrice, FILTERED_OUT, fitsChoice, keyOf, mergedCells, NOTHING } from "./cells.js";
import { cardList, dotted, FIRST_CARDS } from "./elements.js";
import { farePurchase } from "./pricing.js";
import { cityRanking } from "./ranking.js";
import { calendarCells, cellOfFare, cellOfLowest, withEveryDestination } from "./reply-cells.js";

/** @import { Market, Round } from "./board.js" */
/** @import { Cell, Choice } from "./cells.js" */
/** @import { FareRow, FareSummary, FlightsAsked, FlightsBody, Highlights } from "./replies.d.ts" */
/**
 * A live fare. A destination's cheapest may have only a summary, whose link has been paid for all the same.
 * @typedef {{ cell: Cell, tags: string[] } & ({ row: FareRow } | { summary: FareSummary })} Fare
 */

const CHEAPEST_TAG = "Cheapest found";
/** @type {[keyof Highlights, string][]} */
const HIGHLIGHT_TAGS = [
  ["cheapest", CHEAPEST_TAG],
  ["fastest", "Fastest"],
  ["cheapest_nonstop", "Cheapest nonstop"],
];

/** @type {(query: FlightsAsked, reply: FlightsBody) => Fare[]} */
function faresOfReply(query, { results, highlights, by_destination: destinations }) {
  /** @type {Fare[]} */
  const fares = results.map((row, position) => {
    const earned = HIGHLIGHT_TAGS.filter(([key]) => highlights[key]?.row === position);
    return { row, cell: cellOfFare(query, row), tags: earned.map(([, tag]) => tag) };
  });
  for (const [to, { cheapest: summary }] of Object.entries(destinations)) {
    if (summary && summary.row === undefined) fares.push({ summary, cell: { ...cellOfFare(query, summary), to }, tags: [] });
  }
  return fares;
}

/** @param {Fare[]} fares */
const faresByPrice = (fares) => fares.toSorted((one, other) => byPrice(one.cell.price, other.cell.price));

/** @type {(fares: Fare[]) => Fare | undefined} */
const lowestFare = (fares) => faresByPrice(fares)[0];

/** What tells a row's flights from the others of its day. A `verbose` row has only its link for that. */
function itineraryOf(/** @type {FareRow} */ row) {
  if (!row.departs_at) return row.buy_link;
  const returns = "return_departs_at" in row && row.return_departs_at;
  return [row.from_airport, row.to_airport, row.departs_at, row.arrives_at, returns, row.airlines, row.flight_numbers].join();
}

/** Whether `other` adds nothing to `fare`: it is no cheaper, and has the same flights or is only a summary. */
function coversFare(/** @type {Fare} */ fare, /** @type {Fare} */ other) {
  if (keyOf(fare.cell) !== keyOf(other.cell) || byPrice(fare.cell.price, other.cell.price) > 0) return false;
  if ("summary" in other) return true;
  return "row" in fare && itineraryOf(fare.row) === itineraryOf(other.row);
}

/** The rest of a search can find again what a button has found. */
function withFurtherFares(/** @type {Fare[]} */ earlier, /** @type {Fare[]} */ found) {
  const kept = earlier.filter((old) => !found.some((fare) => coversFare(fare, old)));
  const added = found.filter((fare) => !kept.some((old) => coversFare(old, fare)));
  return [...kept, ...added];
}

/** A day that was priced again has new fares in place of its old ones. */
function withRenewedFares(/** @type {Fare[]} */ earlier, /** @type {Fare[]} */ found) {
  const pricedAgain = new Set(found.map((fare) => keyOf(fare.cell)));
  return [...earlier.filter((fare) => !pricedAgain.has(keyOf(fare.cell))), ...found];
}

/** @type {(query: FlightsAsked, rounds: Round<FlightsBody>[]) => Fare[]} */
function faresOfRounds(query, rounds) {
  let fares = /** @type {Fare[]} */ ([]);
  for (const { reply, isRest } of rounds) {
    const found = faresOfReply(query, reply);
    fares = isRest ? withFurtherFares(fares, found) : withRenewedFares(fares, found);
  }
  // Each reply's tags were earned among its own fares alone.
  if (rounds.length > 1) fares = fares.map((fare) => ({ ...fare, tags: [] }));
  if (!fares.some((fare) => fare.tags.includes(CHEAPEST_TAG))) lowestFare(fares)?.tags.unshift(CHEAPEST_TAG);
  return query.sort_by === "price" ? faresByPrice(fares) : fares;
}

/**
 * The calendar's cells, and the lowest prices that it had no room for.
 * @type {(query: FlightsAsked, reply: FlightsBody) => Cell[]}
 */
function cellsOfReply(query, reply) {
  const { by_destination: destinations, by_origin: origins = {}, by_month: months = {} } = reply;
  const estimates = Object.values(destinations).map(({ estimate }) => estimate);
  const lowests = [...estimates, ...Object.values(origins), ...Object.values(months)];
  return withEveryDestination(query, reply, [
    ...calendarCells(reply.price_calendar),
    ...faresOfReply(query, reply).map((fare) => fare.cell),
    ...lowests.flatMap((lowest) => cellOfLowest(query, lowest) ?? []),
  ]);
}

/** @type {(fares: Fare[], fare: Fare | undefined, place: number) => Fare[]} */
function movedUpTo(fares, fare, place) {
  if (!fare || fares.indexOf(fare) <= place) return fares;
  return fares.filter((other) => other !== fare).toSpliced(place, 0, fare);
}

/** @type {(rounds: Round<FlightsBody>[]) => Market} */
export function flightMarket(rounds) {
  const { reply } = rounds[0];
  const { query } = reply;
  const fares = faresOfRounds(query, rounds);

  /** @type {(fare: Fare, position: number) => HTMLElement} */
  function fareCard(fare, position) {
    if ("row" in fare) return flightCard(fare.row, query.currency, { tags: fare.tags, showsBand: position === 0 });
    return summaryCard(fare.summary, query.currency, fare.tags[0] ?? "Lowest for this route and dates");
  }

  /** The lowest fare is never out of sight, since the calendar shows its price. */
  function cards(/** @type {Choice} */ choice) {
    const chosen = choiceInWords(choice);
    const isListed = (/** @type {Fare} */ fare) => (chosen ? fitsChoice(fare.cell, choice) : "row" in fare || fare.tags.length > 0);
    const listed = fares.filter(isListed);
    const lowest = listed.find((fare) => fare.tags.includes(CHEAPEST_TAG)) ?? lowestFare(listed);
    const isAsFirstAnswered = !chosen && rounds.length === 1;
    const ordered = movedUpTo(listed, lowest, isAsFirstAnswered ? FIRST_CARDS - 1 : 0);
    return [cardList(dotted("Live fares", chosen), ordered.map(fareCard))];
  }

  /** Unless the reply is truncated, a live search would only repeat that nothing flies, or nothing passes the filters. */
  function purchaseOf(/** @type {Cell} */ cell) {
    const isSettled = [NOTHING, FILTERED_OUT].includes(cell.state) && !reply.search_coverage.truncated;
    return isSettled ? null : farePurchase(reply, cell);
  }

  return {
    cells: mergedCells(rounds.map((round) => ({ ...round, cells: cellsOfReply(query, round.reply) }))),
    overview: (board) => [...cityRanking(reply, board), ...calendarParts(board, "Lowest fare by departure day")],
    cards,
    // A day's lowest fare may have no row, though a dearer one of that day has.
    isShown: (cell, choice) => fares.some((fare) => fare.cell.price === cell.price && fitsChoice(fare.cell, choice)),
    purchaseOf,
  };
}
