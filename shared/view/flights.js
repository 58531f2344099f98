// A flight reply's days and fares.

import { boardColumns, choiceInWords } from "./board.js";
import { calendarParts } from "./calendar.js";
import { cheapestCard, flightCard } from "./cards.js";
import { cellOfFare, cellOfLowest, cellsIn, fareCells, fareOf, FILTERED_OUT, fitsChoice } from "./cells.js";
import { cardList, dotted, el, FIRST_CARDS } from "./elements.js";
import { farePurchase } from "./pricing.js";
import { cityRanking } from "./ranking.js";

/** @import { Cell, Choice, Finding } from "./cells.js" */
/** @import { Destination, FlightsBody, Reply } from "./replies.d.ts" */
/** @typedef {{ cell: Cell, draw: () => HTMLElement }} Fare a live fare: where it belongs, and its card */

export const NO_HIGHLIGHTS = { cheapest: null, fastest: null, cheapest_nonstop: null };
/** Unless the reply is truncated, a live search would only repeat these: nothing flies, or nothing passed the filters. */
const SETTLED_STATES = "NX";

/** The calendar's cells, and each destination's, origin's and month's lowest where the calendar had no room for it. */
function cellsOfReply(/** @type {FlightsBody} */ reply) {
  const { query, by_destination: destinations, by_origin: origins = {}, by_month: months = {} } = reply;
  const fares = Object.values(destinations).flatMap(({ cheapest }) => cheapest ?? []);
  const estimates = Object.values(destinations).flatMap(({ estimate }) => estimate ?? []);
  const lowests = [...estimates, ...Object.values(origins), ...Object.values(months)];

  const cells = fareCells(reply.price_calendar);
  for (const cell of [...fares.map((fare) => cellOfFare(query, fare)), ...lowests.map((lowest) => cellOfLowest(query, lowest))]) {
    if (cell && cellsIn(cells, cell).length === 0) cells.push(cell);
  }
  return cells;
}

/** Each destination's cheapest fare, where it has no row. Its link has been paid for all the same. */
function summaryFares(/** @type {FlightsBody} */ { query, by_destination: destinations }) {
  const fares = /** @type {Fare[]} */ ([]);
  for (const [to, { cheapest }] of Object.entries(destinations)) {
    if (!cheapest || cheapest.row !== undefined) continue;
    fares.push({ cell: { ...cellOfFare(query, cheapest), to }, draw: () => cheapestCard(cheapest, query.currency, `Lowest found to ${to}`) });
  }
  return fares;
}

/**
 * The fares that pricing a cell found. The cheapest comes first, since the calendar now shows its price.
 * @type {(answer: FlightsBody, cell: Cell) => Fare[]}
 */
function faresOfAnswer({ results, highlights: { cheapest }, query: { currency } }, cell) {
  const fares = results.map((flight, row) => ({ cell, draw: () => flightCard(flight, row, currency, NO_HIGHLIGHTS) }));
  if (!cheapest) return fares;
  if (cheapest.row === undefined) return [{ cell, draw: () => cheapestCard(cheapest, currency, "Lowest that day") }, ...fares];
  return [fares[cheapest.row], ...fares.toSpliced(cheapest.row, 1)];
}

/** @type {(answer: FlightsBody) => Finding | null} */
function findingOf({ highlights, by_destination: destinations }) {
  if (highlights.cheapest) return { price: fareOf(highlights.cheapest), state: "L" };
  /** @type {Destination | undefined} */
  const destination = Object.values(destinations)[0];
  if (destination?.reason === "no_flights") return { price: null, state: "N" };
  if (destination?.reason === "filtered_out") return { price: destination.lowest_filtered_out ?? null, state: FILTERED_OUT };
  return null;
}

/** @param {Extract<Reply, { kind: "flights" }>} reply */
export function flightColumns(reply) {
  const { query, results } = reply;
  const highlights = { ...reply.highlights };
  const summaries = summaryFares(reply);
  /** @type {Fare[]} */
  let fares = results.map((flight, row) => ({
    cell: cellOfFare(query, flight),
    draw: () => flightCard(flight, row, query.currency, highlights),
  }));

  /** @type {(cell: Cell, answer: Reply) => Finding | null} */
  function take(cell, answer) {
    if (answer.kind !== "flights") return null;
    const found = faresOfAnswer(answer, cell);
    const finding = findingOf(answer);
    fares = [...found, ...fares];
    // The first reply's tags were earned before these fares were known.
    if (found.length > 0) {
      const isNewLowest = Number(finding?.price) < Number(highlights.cheapest && fareOf(highlights.cheapest));
      Object.assign(highlights, NO_HIGHLIGHTS, { cheapest: isNewLowest ? null : highlights.cheapest });
    }
    return finding;
  }

  /** The cheapest fare with its link, unless it is among the first cards. */
  function cheapestOutOfSight() {
    const { cheapest } = highlights;
    if (cheapest?.row === undefined) return cheapest;
    const addedBefore = fares.length - results.length;
    return cheapest.row + addedBefore < FIRST_CARDS ? null : results[cheapest.row];
  }

  /** @param {Choice} choice */
  function cards(choice) {
    const chosen = choiceInWords(choice);
    const known = chosen ? [...fares, ...summaries] : fares;
    const fitting = known.filter((fare) => fitsChoice(fare.cell, choice));
    const cheapest = !chosen && cheapestOutOfSight();
    const list = cardList(dotted("Live fares", chosen), fitting.map((fare) => fare.draw()));
    return [list, cheapest && el("ol.cards", cheapestCard(cheapest, query.currency))];
  }

  /** @type {(cell: Cell, choice: Choice) => boolean} */
  function isShown(cell, choice) {
    // A day's lowest fare may have no row, though a dearer one of that day has.
    return [...fares, ...summaries].some((fare) => fare.cell.price === cell.price && fitsChoice(fare.cell, choice));
  }

  /** @param {Cell} cell */
  function purchaseOf(cell) {
    const isSettled = SETTLED_STATES.includes(cell.state) && !reply.search_coverage.truncated;
    return isSettled ? null : farePurchase(reply, cell);
  }

  return boardColumns(reply, {
    cells: cellsOfReply(reply),
    overview: (board) => [...cityRanking(reply, board), ...calendarParts(board, "Lowest fare by departure day")],
    cards,
    isShown,
    purchaseOf,
    take,
  });
}
