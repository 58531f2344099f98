// Draws any tool's reply.

import { connect, tellModel } from "./bridge.js";
import { el } from "./elements.js";
import { NO_HIGHLIGHTS } from "./flights.js";
import { foldIfLong, fullScreenButton } from "./fold.js";
import { layoutOf } from "./layouts.js";
import { footer, notes } from "./notes.js";
import { notePlan, spendingLine } from "./spending.js";

/** @import { Reply } from "./replies.d.ts" */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @type {(reply: Reply, isContinued: boolean) => HTMLElement} */
function drawReply(reply, isContinued) {
  try {
    const { heading, columns } = layoutOf(reply);
    const top = isContinued ? el("h1", "Further results") : heading && el("div.top", heading, fullScreenButton());
    const body = columns.some(Boolean) && el("div.columns", columns);
    return el("div.reply.stack", top, notes(reply, showFurther), body, footer(reply));
  } catch {
    return el("section.note.stack.problem", el("h2", "These results could not be drawn"), el("p", "Ask for them in the chat."));
  }
}

/** A continued search has only what it found itself, so the earlier results stay. */
function showFurther(/** @type {Reply} */ reply) {
  // Its cheapest and fastest are only so among its own fares.
  const further = drawReply(reply.kind === "flights" ? { ...reply, highlights: NO_HIGHLIGHTS } : reply, true);
  main.append(further);
  further.tabIndex = -1;
  further.focus();
  tellModel(`The person continued the search in the view. It also found: ${JSON.stringify(reply.results)}`);
}

connect((reply) => {
  notePlan(reply);
  main.replaceChildren(drawReply(reply, false));
  main.querySelector("footer")?.append(spendingLine);
  foldIfLong(main);
});
