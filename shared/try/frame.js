// Puts the view's HTML in a frame that can run its script, and reach neither this page nor the network.

import { element } from "./dom.js";

/** What a host gives a view. It applies on top of this page's policy, which a `srcdoc` frame inherits. */
const VIEW_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

/** @param {string} html */
export function sandboxedFrame(html) {
  const view = new DOMParser().parseFromString(html, "text/html");
  view.head.prepend(element("meta", { httpEquiv: "Content-Security-Policy", content: VIEW_POLICY }));

  // The inherited policy runs no script without this page's nonce.
  const nonce = document.scripts[0].nonce ?? "";
  for (const script of view.scripts) script.setAttribute("nonce", nonce);

  const frame = element("iframe", { title: "Prices" });
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = `<!doctype html>${view.documentElement.outerHTML}`;
  return frame;
}
