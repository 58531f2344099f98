// Draws any tool's reply.

import { connect } from "./bridge.js";
import { el } from "./elements.js";
import { layoutOf } from "./layouts.js";
import { footer, notes } from "./notes.js";

connect((reply) => {
  const { heading, columns } = layoutOf(reply);
  const body = columns.some(Boolean) && el("div.columns", columns);
  document.querySelector("main")?.replaceWith(el("main", heading, notes(reply), body, footer(reply)));
});
