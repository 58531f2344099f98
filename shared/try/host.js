// The host's side of the MCP Apps protocol (2026-01-26), for one view at a time.

/** @import { Json } from "./server.js" */
/**
 * @typedef {object} Guest
 * @property {HTMLIFrameElement} frame
 * @property {Json} input the arguments of the call that it shows
 * @property {Json} result
 * @property {(call: Json) => Promise<Json>} callTool
 */

const METHOD_NOT_FOUND = -32601;
const INTERNAL_ERROR = -32603;

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const theme = () => (darkScheme.matches ? "dark" : "light");

let previousHosting = new AbortController();

/** Serves this view, and stops serving the one before. */
export function host(/** @type {Guest} */ guest) {
  previousHosting.abort();
  previousHosting = new AbortController();
  const { signal } = previousHosting;

  /** @param {MessageEvent} event */
  function receive({ source, data }) {
    if (source !== guest.frame.contentWindow || !data?.method) return;
    if ("id" in data) answerRequest(guest, data);
    else obeyNotification(guest, data);
  }
  const sendTheme = () => notify(guest, "host-context-changed", { theme: theme() });

  addEventListener("message", receive, { signal });
  darkScheme.addEventListener("change", sendTheme, { signal });
}

/** @type {(guest: Guest, message: Json) => void} */
function post({ frame }, message) {
  // A sandboxed frame has no origin to name.
  frame.contentWindow?.postMessage({ jsonrpc: "2.0", ...message }, "*");
}

/** @type {(guest: Guest, name: string, params: Json) => void} */
function notify(guest, name, params) {
  post(guest, { method: `ui/notifications/${name}`, params });
}

/** @type {(guest: Guest, notification: Json) => void} */
function obeyNotification(guest, { method, params }) {
  if (method === "ui/notifications/initialized") {
    notify(guest, "tool-input", { arguments: guest.input });
    notify(guest, "tool-result", guest.result);
  }
  if (method === "ui/notifications/size-changed") guest.frame.style.height = `${params.height}px`;
}

/** @type {(guest: Guest, request: Json) => Promise<void>} */
async function answerRequest(guest, { id, method, params }) {
  /** @type {Map<string, (params: Json) => Json | Promise<Json>>} */
  const handlers = new Map();
  handlers.set("ui/initialize", greeting);
  handlers.set("ui/open-link", openLink);
  handlers.set("tools/call", guest.callTool);
  handlers.set("ping", () => ({}));

  const handler = handlers.get(method);
  if (!handler) return post(guest, { id, error: { code: METHOD_NOT_FOUND, message: "This host does not offer that." } });
  try {
    post(guest, { id, result: await handler(params) });
  } catch (error) {
    post(guest, { id, error: { code: INTERNAL_ERROR, message: /** @type {Error} */ (error).message } });
  }
}

function greeting() {
  return {
    protocolVersion: "2026-01-26",
    hostInfo: { name: "Farescout /try", version: "1" },
    hostCapabilities: { serverTools: {}, openLinks: {} },
    hostContext: { theme: theme(), locale: navigator.language, displayMode: "inline", availableDisplayModes: ["inline"] },
  };
}

/** @param {Json} params */
function openLink({ url }) {
  const link = new URL(url);
  const isAllowed = link.protocol === "https:" || link.origin === location.origin;
  if (!isAllowed) return { isError: true };
  open(link, "_blank", "noopener,noreferrer");
  return {};
}
