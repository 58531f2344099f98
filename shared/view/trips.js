// The destinations, lengths and trips of one or more trip replies.

import { choiceInWords } from "./board.js";
import { tripCard } from "./cards.js";
import { byPrice, cellsIn, ESTIMATE, FAILED, FILTERED_OUT, fitsChoice, keyOf, mergedCells, NOT_SEARCHED, NOTHING } from "./cells.js";
import { cardList, dotted } from "./elements.js";
import { tripPurchase } from "./pricing.js";
import { cityRanking } from "./ranking.js";
import { cellOfFare, cellOfLowest, stayState, withEveryDestination } from "./reply-cells.js";

/** @import { Market, Round } from "./board.js" */
/** @import { Cell, Choice } from "./cells.js" */
/** @import { TripRow, TripsAsked, TripsBody } from "./replies.d.ts" */

/** @type {(query: TripsAsked, trip: TripRow) => Cell} */
function tripCell(query, { flight, total_price_as_number: price, total_is_estimate: isEstimate, hotel_reason: reason }) {
  return { ...cellOfFare(query, flight), price, state: isEstimate && price !== null ? ESTIMATE : stayState(reason) };
}

/**
 * A destination with no row has its lowest trip, or else the days of its lowest flight with no price.
 * @type {(query: TripsAsked, reply: TripsBody) => Cell[]}
 */
function cellsOfTrips(query, reply) {
  const cells = reply.results.map((trip) => tripCell(query, trip));
  for (const [to, { lowest_trip: lowest, cheapest, estimate }] of Object.entries(reply.by_destination)) {
    if (cellsIn(cells, { to }).length > 0) continue;
    const trip = cellOfLowest(query, lowest);
    const flight = cheapest ? cellOfFare(query, cheapest) : cellOfLowest(query, estimate);
    if (trip) cells.push(trip);
    else if (flight) cells.push({ ...flight, to, price: null, state: NOT_SEARCHED });
  }
  return withEveryDestination(query, reply, cells);
}

/**
 * Lowest total first. Where several replies have a trip, its row is chosen by the same rule as its price.
 * @type {(query: TripsAsked, rounds: Round<TripsBody>[]) => { row: TripRow, cell: Cell }[]}
 */
function tripsOfRounds(query, rounds) {
  const found = [];
  const answered = [];
  for (const { reply, isRest } of rounds) {
    const trips = reply.results.map((row) => ({ row, cell: tripCell(query, row) }));
    found.push(...trips);
    answered.push({ isRest, cells: trips.map((trip) => trip.cell) });
  }
  const standing = new Set(mergedCells(answered));
  return found.filter((trip) => standing.has(trip.cell)).sort((one, other) => byPrice(one.cell.price, other.cell.price));
}

/** @type {(rounds: Round<TripsBody>[]) => Market} */
export function tripMarket(rounds) {
  const { reply } = rounds[0];
  const { query } = reply;
  const trips = tripsOfRounds(query, rounds);

  /** @param {Choice} choice */
  function cards(choice) {
    const fitting = trips.filter((trip) => fitsChoice(trip.cell, choice));
    return [cardList(dotted("Trips, lowest total first", choiceInWords(choice)), fitting.map((trip) => tripCard(trip.row)))];
  }

  /** A card with no answer from its hotel search has no total, which pricing it would find. */
  function isShown(/** @type {Cell} */ cell) {
    const isHotelUnknown = [FAILED, NOT_SEARCHED].includes(cell.state);
    return !isHotelUnknown && trips.some((trip) => keyOf(trip.cell) === keyOf(cell));
  }

  return {
    cells: mergedCells(rounds.map((round) => ({ ...round, cells: cellsOfTrips(query, round.reply) }))),
    overview: (board) => cityRanking(reply, board),
    cards,
    isShown,
    purchaseOf: (cell) => ([NOTHING, FILTERED_OUT].includes(cell.state) ? null : tripPurchase(query, cell)),
  };
}
