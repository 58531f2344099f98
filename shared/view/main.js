// Draws any tool's reply.

import { connect, tellModel } from "./bridge.js";
import { el, main } from "./elements.js";
import { foldIfLong, fullScreenButton } from "./fold.js";
import { footer } from "./footer.js";
import { layoutOf } from "./layouts.js";
import { notes } from "./notes.js";
import { notePlan, spendingLine } from "./spending.js";

/** @import { Reply } from "./replies.d.ts" */

/** @param {Reply} reply */
function drawReply(reply) {
  const { heading, columns, takeRest } = layoutOf(reply);

  function showRest(/** @type {Reply} */ rest) {
    takeRest?.(rest);
    tellModel(String(rest.api_usage?.call_id), `The person continued the search in the view. It also found: ${JSON.stringify(rest.results)}`);
  }
  const top = heading && el("div.top", heading, fullScreenButton());
  const body = columns.some(Boolean) && el("div.columns", columns);
  return el("div.reply.stack", top, notes(reply, showRest), body, footer(reply));
}

/** @param {Reply} reply */
function drawOrApologise(reply) {
  try {
    return drawReply(reply);
  } catch {
    return el("section.note.stack.problem", el("h2", "These results could not be drawn"), el("p", "Ask for them in the chat."));
  }
}

connect((reply) => {
  notePlan(reply);
  const drawn = drawOrApologise(reply);
  drawn.querySelector("footer")?.append(spendingLine);
  main.replaceChildren(drawn);
  foldIfLong(drawn);
});
