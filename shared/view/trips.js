// A trip reply's destinations, lengths and trips.

import { boardColumns, choiceInWords } from "./board.js";
import { tripCard } from "./cards.js";
import { cellOfFare, cellOfLowest, cellsIn, FILTERED_OUT, fitsChoice, lowestOf, stayState } from "./cells.js";
import { cardList, dotted } from "./elements.js";
import { tripPurchase } from "./pricing.js";
import { cityRanking } from "./ranking.js";

/** @import { Cell, Choice, Finding } from "./cells.js" */
/** @import { Reply, TripRow, TripsAsked, TripsBody } from "./replies.d.ts" */

/** @type {(query: TripsAsked, trip: TripRow) => Cell} */
function tripCell(query, { flight, total_price_as_number: price, total_is_estimate: isEstimate, hotel_reason: reason }) {
  return { ...cellOfFare(query, flight), price, state: isEstimate && price !== null ? "E" : stayState(reason) };
}

/** For each destination with no trip to show, the days of its lowest flight. */
function cellsWithoutTrips(/** @type {TripsBody} */ { query, by_destination: destinations }, /** @type {Cell[]} */ trips) {
  const cells = /** @type {Cell[]} */ ([]);
  for (const [to, { cheapest, estimate, lowest_total: total }] of Object.entries(destinations)) {
    const flight = cheapest ? cellOfFare(query, cheapest) : estimate && cellOfLowest(query, estimate);
    if (!flight || cellsIn(trips, { to }).length > 0) continue;
    const isTooDear = Number(total) > (query.max_total ?? Infinity);
    cells.push({ ...flight, to, price: isTooDear ? total : null, state: isTooDear ? FILTERED_OUT : "-" });
  }
  return cells;
}

/** @param {Extract<Reply, { kind: "trips" }>} reply */
export function tripColumns(reply) {
  const { query } = reply;
  const trips = reply.results.map((row) => ({ row, cell: tripCell(query, row) }));
  const cells = trips.map((trip) => trip.cell);

  /** @type {(cell: Cell, answer: Reply) => Finding | null} */
  function take(_, answer) {
    if (answer.kind !== "trips" || answer.search_status === "degraded") return null;
    const found = answer.results.map((row) => ({ row, cell: tripCell(query, row) }));
    trips.push(...found);
    trips.sort((one, other) => (one.cell.price ?? Number.MAX_SAFE_INTEGER) - (other.cell.price ?? Number.MAX_SAFE_INTEGER));
    if (found.length === 0) return answer.search_status === "empty" ? { price: null, state: "N" } : null;
    const { price, state } = lowestOf(found.map((trip) => trip.cell));
    return { price, state };
  }

  /** @param {Choice} choice */
  function cards(choice) {
    const fitting = trips.filter((trip) => fitsChoice(trip.cell, choice));
    return [cardList(dotted("Trips, lowest total first", choiceInWords(choice)), fitting.map((trip) => tripCard(trip.row)))];
  }

  return boardColumns(reply, {
    cells: [...cells, ...cellsWithoutTrips(reply, cells)],
    overview: (board) => cityRanking(reply, board),
    cards,
    isShown: (cell) => trips.some((trip) => fitsChoice(trip.cell, cell)),
    purchaseOf: (cell) => (cell.state === FILTERED_OUT ? null : tripPurchase(query, cell)),
    take,
  });
}
