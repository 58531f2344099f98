// A flight reply: the choices beside the fares that they narrow.

import { tellModel } from "./bridge.js";
import { calendarParts, choiceRow, monthName, priceInWords } from "./calendar.js";
import { cheapestCard, fareOf, flightCard } from "./cards.js";
import { cellsIn, fareCells, fitsChoice, lowestOf } from "./cells.js";
import { cardList, counted, day, dotted, el, FIRST_CARDS, redraw } from "./elements.js";
import { isFinallyFilteredOut, sentencesOf, whyUnanswered } from "./notes.js";
import { canPrice, findingOf, googleFlightsLink, PRICING_CAP, pricingCall } from "./pricing.js";
import { cityRanking } from "./ranking.js";
import { spendButton } from "./spending.js";

/** @import { Board } from "./calendar.js" */
/** @import { Cell, Choice } from "./cells.js" */
/** @import { Child } from "./elements.js" */
/** @import { FareRow, FareSummary, FlightsBody, PlaceAsked, Reply } from "./replies.d.ts" */
/** @typedef {{ cell: Cell, draw: () => HTMLElement }} Fare a live fare: where it belongs, and its card */

export const NO_HIGHLIGHTS = { cheapest: null, fastest: null, cheapest_nonstop: null };
/** Unless the reply is truncated, a live search would only repeat these: nothing flies, or nothing passed the filters. */
const SETTLED_STATES = "NX";

/** The place that was asked for, from a label such as "Rome (FCO)". */
function askedCode(/** @type {PlaceAsked[]} */ places = [], label = "") {
  const airport = label.match(/\(([A-Z]{3})\)$/)?.[1] ?? label;
  const place = places.find(({ code }) => code === airport) ?? places.find(({ airports }) => airports?.includes(airport));
  return (place ?? (places.length === 1 ? places[0] : null))?.code ?? airport;
}

/** @type {(reply: FlightsBody, fare: FareSummary | FareRow) => Cell} */
function cellOfFare({ query, price_calendar: calendar }, fare) {
  const { departure_date: date, return_date: back } = fare;
  const hasLengths = calendar?.series.some((series) => series.nights !== undefined) ?? true;
  const nights = back && hasLengths ? (Date.parse(back) - Date.parse(date)) / 86_400_000 : undefined;
  const [from, to] = [askedCode(query.from, fare.from_airport), askedCode(query.to, fare.to_airport)];
  return { from, to, nights, date, price: fareOf(fare), state: "L" };
}

/** The calendar's cells, and the lowest prices of the destinations that it lacks. */
function cellsOfReply(/** @type {FlightsBody} */ reply) {
  const cells = fareCells(reply.price_calendar);
  const lacking = Object.entries(reply.by_destination).filter(([to]) => cellsIn(cells, { to }).length === 0);
  for (const [to, { cheapest, estimate }] of lacking) {
    if (cheapest) cells.push({ ...cellOfFare(reply, cheapest), to });
    if (!estimate?.route || !estimate.departure_date) continue;
    const { route, nights, departure_date: date, price } = estimate;
    cells.push({ from: route.split("-")[0], to, nights, date, price, state: "E" });
  }
  return cells;
}

/** Each destination's cheapest fare, where it has no row. Its link has been paid for all the same. */
function summaryFares(/** @type {FlightsBody} */ reply) {
  const fares = /** @type {Fare[]} */ ([]);
  for (const [to, { cheapest }] of Object.entries(reply.by_destination)) {
    if (!cheapest || cheapest.row !== undefined) continue;
    fares.push({ cell: { ...cellOfFare(reply, cheapest), to }, draw: () => cheapestCard(cheapest, reply.query.currency, `Lowest found to ${to}`) });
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

/** @type {(choice: Choice) => string} */
function choiceInWords({ from, to, nights, month, date }) {
  const when = date ? day(date) : month && monthName(month);
  const route = [from, to && `to ${to}`].filter(Boolean).join(" ");
  return dotted(route, when, nights && counted(nights, "night"));
}

/** @param {Extract<Reply, { kind: "flights" }>} reply */
export function flightColumns(reply) {
  const { currency } = reply.query;
  const [choices, offers] = [el("section.stack"), el("section.stack")];
  /** @type {Board} */
  const board = { cells: cellsOfReply(reply), currency, choice: {}, choose, canPickDays: true, isAllRuledOut: isFinallyFilteredOut(reply) };
  const highlights = { ...reply.highlights };
  /** @type {Fare[]} */
  let fares = reply.results.map((flight, row) => ({
    cell: cellOfFare(reply, flight),
    draw: () => flightCard(flight, row, currency, highlights),
  }));
  const summaries = summaryFares(reply);
  /** What the answers for single cells warned of. */
  const warnings = /** @type {Map<Cell, string>} */ (new Map());
  /** Each cell keeps its button, so that one under way cannot be pressed again after a redraw. */
  const buttons = /** @type {Map<Cell, Child>} */ (new Map());
  const pricedHere = /** @type {string[]} */ ([]);
  let planLeft = reply.api_usage?.plan_requests_remaining;

  /** @type {(cell: Cell, answer: Reply) => string | undefined} */
  function takePrices(cell, answer) {
    planLeft = answer.api_usage?.plan_requests_remaining ?? planLeft;
    const finding = answer.kind === "flights" && findingOf(answer);
    if (!finding) return whyUnanswered(answer);
    Object.assign(cell, finding);
    const found = faresOfAnswer(answer, cell);
    fares = [...found, ...fares];
    warnings.set(cell, sentencesOf(answer).join(" "));
    const lowestBefore = highlights.cheapest && fareOf(highlights.cheapest);
    const isNewLowest = Number(cell.price) < Number(lowestBefore);
    // The first reply's tags were earned before these fares were known.
    if (found.length > 0) Object.assign(highlights, NO_HIGHLIGHTS, { cheapest: isNewLowest ? null : highlights.cheapest });
    pricedHere.push(`${choiceInWords(cell)}: ${priceInWords(cell, currency)}. ${warnings.get(cell)}`);
    choose({});
  }

  /** The choice's lowest cell, with a button where it has no fare to show. */
  function offerFor(/** @type {Cell} */ cell) {
    const isAsLow = (/** @type {Fare} */ fare) => fare.cell.price === cell.price && fitsChoice(fare.cell, board.choice);
    if ([...fares, ...summaries].some((fare) => fitsChoice(fare.cell, cell) || isAsLow(fare))) return null;
    const summary = el("p", el("strong", choiceInWords(cell)), `: ${priceInWords(cell, currency)}`, cell.state === "E" && ", an estimate");
    const isSettled = warnings.has(cell) || board.isAllRuledOut || (SETTLED_STATES.includes(cell.state) && !reply.search_coverage.truncated);
    if (isSettled || !canPrice(reply, cell)) return el("div.note", summary);
    if (!buttons.has(cell)) {
      const take = (/** @type {Reply} */ answer) => takePrices(cell, answer);
      const link = googleFlightsLink(reply, cell);
      buttons.set(cell, spendButton({ label: "Get live fares", ...pricingCall(reply, cell), cap: PRICING_CAP, planLeft, link, take }));
    }
    return el("div.note.stack", summary, buttons.get(cell));
  }

  function draw() {
    const chosen = choiceInWords(board.choice);
    const cells = cellsIn(board.cells, board.choice);
    const known = chosen ? [...fares, ...summaries] : fares;
    const cards = known.filter((fare) => fitsChoice(fare.cell, board.choice)).map((fare) => fare.draw());
    const warned = cells.filter((cell) => warnings.get(cell));
    const doubts = warned.map((cell) => el("p.note.warning", el("strong", choiceInWords(cell)), `: ${warnings.get(cell)}`));
    const offer = chosen && cells.length > 0 && offerFor(lowestOf(cells));
    const cheapest = !chosen && cheapestOutOfSight(highlights, reply.results, fares.length - reply.results.length);
    const list = cardList(dotted("Live fares", chosen), cards);
    const nothing = chosen && !offer && !list && el("p.note", `No fares for ${chosen}.`);
    redraw(choices, [...cityRanking(reply, board), ...calendarParts(board, "Lowest fare by departure day"), choiceRow(board)]);
    redraw(offers, [...doubts, offer, list, nothing, cheapest && el("ol.cards", cheapestCard(cheapest, currency))]);
  }

  function choose(/** @type {Choice} */ changes) {
    Object.assign(board.choice, changes);
    draw();
    const priced = pricedHere.map((line) => ` Priced live in the view: ${line}`).join("");
    tellModel(`In the fare view, the person is looking at: ${choiceInWords(board.choice) || "all fares"}.${priced}`);
  }

  draw();
  const hasChoices = choices.hasChildNodes();
  return [hasChoices && choices, (hasChoices || offers.hasChildNodes()) && offers];
}

/**
 * The cheapest fare with its link, unless it is among the first cards.
 * @param {FlightsBody["highlights"]} highlights
 * @param {FlightsBody["results"]} results
 * @param {number} added how many cards have since been put before `results`
 */
function cheapestOutOfSight({ cheapest }, results, added) {
  if (cheapest?.row === undefined) return cheapest;
  return cheapest.row + added < FIRST_CARDS ? null : results[cheapest.row];
}
