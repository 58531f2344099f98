// The choices of a reply, beside the cards that they narrow. Where a choice has no card, a button prices it.

import { tellModel } from "./bridge.js";
import { choiceRow, monthName, priceInWords } from "./calendar.js";
import { cellsIn, ESTIMATE, keyOf, lowestOf } from "./cells.js";
import { counted, day, dotted, el, redraw } from "./elements.js";
import { isFinallyFilteredOut, isWorthRepeating, sentencesOf, whyUnanswered } from "./notes.js";
import { restOf } from "./rest.js";
import { spendButton } from "./spending.js";

/** @import { Board } from "./calendar.js" */
/** @import { Cell, Choice } from "./cells.js" */
/** @import { Child } from "./elements.js" */
/** @import { Reply } from "./replies.d.ts" */
/** @import { Purchase } from "./spending.js" */

/**
 * The first reply, or the answer to a button. With `isRest`, it continues an earlier one, and adds to what that found.
 * @template Body
 * @typedef {{ reply: Body, isRest: boolean }} Round
 */

/**
 * What the replies so far know together. Flights, stays and trips each make their own.
 * @typedef {object} Market
 * @property {Cell[]} cells
 * @property {(board: Board) => Child[]} overview its rankings and calendar
 * @property {(choice: Choice) => Child[]} cards
 * @property {(cell: Cell, choice: Choice) => boolean} isShown whether the cards have all that pricing this cell would
 * @property {(cell: Cell) => Purchase | null} purchaseOf
 */

/** @type {(choice: Choice) => string} */
export function choiceInWords({ from, to, nights, month, date }) {
  const when = date ? day(date) : month && monthName(month);
  const route = from && to ? `${from} to ${to}` : (to ?? (from && `from ${from}`));
  return dotted(route, when, nights && counted(nights, "night"));
}

/**
 * @template {Extract<Reply, { kind: "flights" | "stays" | "trips" }>} Body
 * @param {Body} reply
 * @param {(rounds: Round<Body>[]) => Market} marketOf
 */
export function boardLayout(reply, marketOf) {
  const { currency } = reply.query;
  const choices = el("section.stack");
  const offers = el("section.stack");
  const rounds = [{ reply, isRest: false }];
  let market = marketOf(rounds);
  /** @type {Board} */
  const board = { cells: market.cells, currency, choice: {}, choose, isAllRuledOut: isFinallyFilteredOut(reply) };
  /** By cell, so that a button that is under way cannot be pressed again after a redraw. */
  const buttons = /** @type {Map<string, Child>} */ (new Map());
  /** By cell: what its answer warned of. */
  const warnings = /** @type {Map<string, string>} */ (new Map());

  /** @type {(answer: Reply, isRest: boolean) => void} */
  function addRound(answer, isRest) {
    rounds.push({ reply: /** @type {Body} */ (answer), isRest });
    market = marketOf(rounds);
    board.cells = market.cells;
    draw();
  }

  /** @type {(cell: Cell, purchase: Purchase | null, isRest: boolean) => Child} */
  const buttonFor = (cell, purchase, isRest) => purchase && spendButton(purchase, (answer) => takeAnswer(cell, answer, isRest));

  /** @type {(cell: Cell, answer: Reply, isRest: boolean) => string | undefined} */
  function takeAnswer(cell, answer, isRest) {
    const rest = restOf(answer);
    if (answer.kind !== reply.kind || (!rest && isWorthRepeating(answer))) return whyUnanswered(answer);
    const key = keyOf(cell);
    warnings.set(key, sentencesOf(answer).join(" "));
    buttons.set(key, buttonFor(cell, rest, true));
    addRound(answer, isRest);
    const found = priceInWords(lowestOf(cellsIn(board.cells, cell)), currency);
    tellModel(key, `Priced live in the view: ${choiceInWords(cell)}: ${found}. ${warnings.get(key)}`);
  }

  /** What is known of a cell that the cards do not show, and the button that finds out more. */
  function nextStepFor(/** @type {Cell} */ cell) {
    if (market.isShown(cell, board.choice)) return null;
    const key = keyOf(cell);
    if (!buttons.has(key) && !board.isAllRuledOut) buttons.set(key, buttonFor(cell, market.purchaseOf(cell), false));
    const summary = el("p", el("strong", choiceInWords(cell)), `: ${priceInWords(cell, currency)}`, cell.state === ESTIMATE && ", an estimate");
    return el("div.note.stack", summary, !warnings.get(key) && buttons.get(key));
  }

  /** @param {Cell} cell */
  function warningFor(cell) {
    const warning = warnings.get(keyOf(cell));
    return warning && el("div.note.warning.stack", el("p", el("strong", choiceInWords(cell)), `: ${warning}`), buttons.get(keyOf(cell)));
  }

  function draw() {
    const chosen = choiceInWords(board.choice);
    const cells = cellsIn(board.cells, board.choice);
    const nextStep = chosen && cells.length > 0 && nextStepFor(lowestOf(cells));
    const cards = market.cards(board.choice);
    const nothing = chosen && !nextStep && !cards.some(Boolean) && el("p.note", `Nothing to show for ${chosen}.`);
    redraw(choices, [...market.overview(board), choiceRow(board)]);
    redraw(offers, [...cells.map(warningFor).filter(Boolean), nextStep, ...cards, nothing]);
  }

  function choose(/** @type {Choice} */ changes) {
    Object.assign(board.choice, changes);
    draw();
    tellModel("choice", `In the view, the person is looking at: ${choiceInWords(board.choice) || "everything"}.`);
  }

  draw();
  return { columns: [choices, offers], takeRest: (/** @type {Reply} */ rest) => addRound(rest, true) };
}
