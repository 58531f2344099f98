// Runs one search at a time, and shows its picture and its JSON.

import { byId } from "./dom.js";
import { sandboxedFrame } from "./frame.js";
import { host } from "./host.js";
import { askServer, readView } from "./server.js";

/** @import { Json, Tool } from "./server.js" */

let isSearching = false;

/**
 * A search that fails leaves the one before it on show.
 * @param {Tool} tool
 * @param {Json} input
 */
export async function search(tool, input) {
  if (isSearching) return;
  isSearching = true;
  say("Searching live prices…");
  byId("status").scrollIntoView({ block: "nearest" });
  try {
    // The view is read first, so that no search is paid for and then cannot be shown.
    const frame = sandboxedFrame(await readView(tool));
    const result = await callTool({ name: tool.name, arguments: input });
    // There is no assistant here to read the reason and mend the question.
    if (result.structuredContent?.invalid_arguments) throw new Error(result.structuredContent.message);
    host({ frame, input, result, callTool });
    byId("picture").replaceChildren(frame);
    byId("answer").hidden = false;
    byId("answer").focus({ preventScroll: true });
    byId("answer").scrollIntoView();
    say("");
  } catch (error) {
    sayProblem(error);
  } finally {
    isSearching = false;
  }
}

/** Makes a call for the form or for the view. The key is in its field and nowhere else. */
async function callTool(/** @type {Json} */ call) {
  const key = /** @type {HTMLInputElement} */ (byId("key")).value.trim();
  const result = await askServer("tools/call", call, key);
  byId("call").textContent = JSON.stringify(call, null, 2);
  byId("reply").textContent = JSON.stringify(result.structuredContent ?? result, null, 2);
  return result;
}

/** @param {string} text */
function say(text, className = "note") {
  Object.assign(byId("status"), { textContent: text, className: text && className });
}

/** @param {unknown} error */
export function sayProblem(error) {
  say(/** @type {Error} */ (error).message, "note problem");
}
