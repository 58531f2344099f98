// Offers an example and a form for each search tool that the server lists. Loading the page spends nothing.

import { byId, quietButton } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { fieldsFor } from "./fields.js";
import { sayProblem, search } from "./search.js";
import { listSearchTools } from "./server.js";

/** @import { Tool } from "./server.js" */

const toolPicker = /** @type {HTMLSelectElement} */ (byId("tool"));

/** A quick answer can arrive between the two clicks of a double click. */
const isRepeatClick = (/** @type {MouseEvent} */ event) => event.detail > 1;

/** Shows the tool's form, filled in with its example. */
function showForm(/** @type {Tool} */ tool) {
  const fields = fieldsFor(tool.inputSchema, EXAMPLES[tool.name]?.arguments ?? {});
  toolPicker.value = tool.name;
  byId("fields").replaceChildren(fields.node);
  byId("question").onsubmit = (event) => {
    event.preventDefault();
    search(tool, fields.read());
  };
}

/** @param {Tool} tool */
function offerExample(tool) {
  const example = EXAMPLES[tool.name];
  if (!example) return;
  const button = quietButton(example.label, (event) => {
    if (isRepeatClick(event)) return;
    showForm(tool);
    /** @type {HTMLFormElement} */ (byId("question")).requestSubmit();
  });
  byId("examples").append(button);
}

async function start() {
  const tools = await listSearchTools();
  tools.forEach(offerExample);
  toolPicker.append(...tools.map((tool) => new Option(tool.title, tool.name)));
  toolPicker.onchange = () => showForm(tools[toolPicker.selectedIndex]);
  byId("search").onclick = (event) => {
    if (isRepeatClick(event)) event.preventDefault();
  };
  showForm(tools[0]);
  byId("question").hidden = false;
}

start().catch(sayProblem);
