// The choices of a reply, beside the cards that they narrow. Where a choice has no card, a button prices it.

import { tellModel } from "./bridge.js";
import { choiceRow, monthName, priceInWords } from "./calendar.js";
import { cellsIn, lowestOf } from "./cells.js";
import { counted, day, dotted, el, redraw } from "./elements.js";
import { isFinallyFilteredOut, restOf, sentencesOf, whyUnanswered } from "./notes.js";
import { spendButton } from "./spending.js";

/** @import { Board } from "./calendar.js" */
/** @import { Cell, Choice, Finding } from "./cells.js" */
/** @import { Child } from "./elements.js" */
/** @import { Reply } from "./replies.d.ts" */
/** @import { Purchase } from "./spending.js" */

/**
 * What differs between flights, stays and trips.
 * @typedef {object} Market
 * @property {Cell[]} cells
 * @property {(board: Board) => Child[]} overview its rankings and calendar
 * @property {(choice: Choice) => Child[]} cards
 * @property {(cell: Cell, choice: Choice) => boolean} isShown whether the cards have all that pricing this cell would
 * @property {(cell: Cell) => Purchase | null} purchaseOf
 * @property {(cell: Cell, answer: Reply) => Finding | null} take keeps an answer's cards. Null if it settled nothing
 */

/** @type {(choice: Choice) => string} */
export function choiceInWords({ from, to, nights, month, date }) {
  const when = date ? day(date) : month && monthName(month);
  const route = [from, to && `to ${to}`].filter(Boolean).join(" ");
  return dotted(route, when, nights && counted(nights, "night"));
}

/** @type {(reply: Extract<Reply, { kind: "flights" | "stays" | "trips" }>, market: Market) => Child[]} */
export function boardColumns(reply, market) {
  const { currency } = reply.query;
  const choices = el("section.stack");
  const offers = el("section.stack");
  /** @type {Board} */
  const board = { cells: market.cells, currency, choice: {}, choose, isAllRuledOut: isFinallyFilteredOut(reply) };
  /** The cells that were priced here, with what their answers warned of. */
  const warnings = /** @type {Map<Cell, string>} */ (new Map());
  /** Each cell keeps its button, so that one under way cannot be pressed again after a redraw. */
  const buttons = /** @type {Map<Cell, Child>} */ (new Map());

  /** @type {(cell: Cell, purchase: Purchase | null) => Child} */
  const buttonFor = (cell, purchase) => purchase && spendButton(purchase, (answer) => takeAnswer(cell, answer));

  /** @type {(cell: Cell, answer: Reply) => string | undefined} */
  function takeAnswer(cell, answer) {
    const finding = answer.kind === reply.kind ? market.take(cell, answer) : null;
    const rest = answer.search_status === "degraded" ? null : restOf(answer);
    if (!finding && !rest) return whyUnanswered(answer);
    const found = { ...cell, ...finding };
    // A second answer has only what the first one lacked.
    const keepsItsPrice = warnings.has(cell) && cell.state === "L" && lowestOf([cell, found]) === cell;
    if (!keepsItsPrice) Object.assign(cell, found);
    warnings.set(cell, sentencesOf(answer).join(" "));
    buttons.set(cell, buttonFor(cell, rest));
    choose({});
  }

  /** What is known of a cell that the cards do not show, and the button that finds out more. */
  function nextStepFor(/** @type {Cell} */ cell) {
    if (market.isShown(cell, board.choice)) return null;
    if (!buttons.has(cell) && !board.isAllRuledOut) buttons.set(cell, buttonFor(cell, market.purchaseOf(cell)));
    const summary = el("p", el("strong", choiceInWords(cell)), `: ${priceInWords(cell, currency)}`, cell.state === "E" && ", an estimate");
    return el("div.note.stack", summary, !warnings.get(cell) && buttons.get(cell));
  }

  /** @param {Cell} cell */
  function warningFor(cell) {
    const warning = warnings.get(cell);
    return warning && el("div.note.warning.stack", el("p", el("strong", choiceInWords(cell)), `: ${warning}`), buttons.get(cell));
  }

  function draw() {
    const chosen = choiceInWords(board.choice);
    const cells = cellsIn(board.cells, board.choice);
    const nextStep = chosen && cells.length > 0 && nextStepFor(lowestOf(cells));
    const cards = market.cards(board.choice);
    const nothing = chosen && !nextStep && !cards.some(Boolean) && el("p.note", `Nothing to show for ${chosen}.`);
    redraw(choices, [...market.overview(board), choiceRow(board)]);
    redraw(offers, [...cells.map(warningFor), nextStep, ...cards, nothing]);
  }

  function choose(/** @type {Choice} */ changes) {
    Object.assign(board.choice, changes);
    draw();
    const lines = [`In the view, the person is looking at: ${choiceInWords(board.choice) || "everything"}.`];
    for (const [cell, warning] of warnings) {
      lines.push(`Priced live in the view: ${choiceInWords(cell)}: ${priceInWords(cell, currency)}. ${warning}`);
    }
    tellModel(lines.join(" "));
  }

  draw();
  const hasChoices = choices.hasChildNodes();
  return [hasChoices && choices, (hasChoices || offers.hasChildNodes()) && offers];
}
