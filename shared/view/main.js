// Draws any tool's reply.

import { connect, host, tellModel, toggleFullScreen } from "./bridge.js";
import { button, el } from "./elements.js";
import { NO_HIGHLIGHTS } from "./flights.js";
import { layoutOf } from "./layouts.js";
import { footer, notes } from "./notes.js";

/** @import { Reply } from "./replies.d.ts" */

function fullScreenButton() {
  const label = [el("span.to-full", "Full screen"), el("span.to-inline", "Exit full screen")];
  return host.context.availableDisplayModes?.includes("fullscreen") && button("button", label, toggleFullScreen);
}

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
  document.querySelector("main")?.append(further);
  further.tabIndex = -1;
  further.focus();
  tellModel(`The person continued the search in the view. It also found: ${JSON.stringify(reply.results)}`);
}

connect((reply) => document.querySelector("main")?.replaceChildren(drawReply(reply, false)));
