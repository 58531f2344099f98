// The MCP Apps protocol (2026-01-26): JSON-RPC with the host, through postMessage.

import { el, main, useLocale } from "./elements.js";

/** @import { Reply, Status } from "./replies.d.ts" */
/** @typedef {Record<string, any>} Json a part of a message to or from the host */

/** What the host has said of itself. */
export const host = { offers: /** @type {Json} */ ({}), context: /** @type {Json} */ ({}) };

/** @type {Map<number, (answer: Json) => void>} */
const awaitedAnswers = new Map();
let lastRequestId = 0;

/** @param {Json} message */
const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

/**
 * A JSON-RPC error comes back as a result with `isError`, like any other refusal.
 * @type {(method: string, params: Json) => Promise<Json>}
 */
function ask(method, params) {
  const id = ++lastRequestId;
  post({ id, method, params });
  return new Promise((resolve) => awaitedAnswers.set(id, (answer) => resolve(answer.result ?? { isError: true })));
}

/** Links come from the upstream, so only https ones to the booking sites may open. */
export function bookingUrl(/** @type {unknown} */ link) {
  if (typeof link !== "string" || !URL.canParse(link)) return null;
  const url = new URL(link);
  const isFlight = /^(www\.)?google\.com$/.test(url.host) && url.pathname.startsWith("/travel/");
  const isStay = /^((www|secure)\.)?(booking|airbnb)\.com$/.test(url.host);
  return url.protocol === "https:" && !url.username && !url.password && (isFlight || isStay) ? url.href : null;
}

/** Where the host will not open it, shows the address beside the button that was pressed. */
export async function openLink(/** @type {string} */ url) {
  const place = document.activeElement?.closest("li, section") ?? main;
  const { isError } = await ask("ui/open-link", { url });
  if (!isError) return;
  const address = el("p.note.warning.wide.address", "The link did not open. Copy its address: ", el("code", url));
  address.role = "alert";
  document.querySelector(".address")?.remove();
  place.append(address);
}

/** @type {(name: string, args: object) => Promise<Reply>} */
export const callTool = async (name, args) => replyIn(await ask("tools/call", { name, arguments: args }));

/** Writes in the chat as the person. Resolves to whether the host took the message. */
export async function sendMessage(/** @type {string} */ text) {
  const { isError } = await ask("ui/message", { role: "user", content: [{ type: "text", text }] });
  return !isError;
}

/** @type {Map<string, string>} by topic */
const toldToModel = new Map();

/** Replaces what the model was last told of this topic. It starts no turn. */
export function tellModel(/** @type {string} */ topic, /** @type {string} */ news) {
  toldToModel.set(topic, news);
  // Each update replaces the whole of the last.
  const text = [...toldToModel.values()].join("\n");
  if (host.offers.updateModelContext) ask("ui/update-model-context", { content: [{ type: "text", text }] });
}

export async function toggleFullScreen() {
  const wanted = host.context.displayMode === "fullscreen" ? "inline" : "fullscreen";
  const { mode } = await ask("ui/request-display-mode", { mode: wanted });
  if (mode) follow({ displayMode: mode });
}

/**
 * Stands in for a reply that never came.
 * @type {(message: string, status?: Status) => Reply}
 */
function noReply(message, status) {
  const noRows = { results: [], result_count: 0, results_returned: 0, results_total: 0 };
  return { kind: "refusal", message, search_status: status, ...noRows };
}

/**
 * Some hosts pass on only the text block.
 * @type {(result: Json) => Reply}
 */
function replyIn(result) {
  const text = result.content?.find((/** @type {Json} */ block) => block.type === "text")?.text;
  const missing = noReply("The result did not reach this view.", result.isError ? "degraded" : undefined);
  try {
    return result.structuredContent ?? JSON.parse(text) ?? missing;
  } catch {
    return missing;
  }
}

/** Takes on the host's look. `changes` has only what changed. */
function follow(/** @type {Json} */ changes = {}) {
  const { theme, displayMode, locale, styles } = Object.assign(host.context, changes);
  const root = document.documentElement;
  root.dataset.theme = theme;
  root.dataset.mode = displayMode ?? "inline";
  useLocale(locale);
  for (const [name, value] of Object.entries(styles?.variables ?? {})) {
    if (name.startsWith("--") && value) root.style.setProperty(name, value);
  }
  if (changes.styles?.css?.fonts) document.head.append(el("style", changes.styles.css.fonts));
}

function reportHeight() {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  post({ method: "ui/notifications/size-changed", params: { height } });
}

/** @type {(message: Json, show: (reply: Reply) => void) => void} */
function receive(message, show) {
  switch (message.method) {
    case undefined:
      awaitedAnswers.get(message.id)?.(message);
      return void awaitedAnswers.delete(message.id);
    case "ui/notifications/tool-result":
      return show(replyIn(message.params ?? {}));
    case "ui/notifications/tool-cancelled":
      return show(noReply("The search was cancelled."));
    case "ui/notifications/host-context-changed":
      return follow(message.params);
    case "ui/resource-teardown":
    case "ping":
      return post({ id: message.id, result: {} });
  }
}

/** @param {(reply: Reply) => void} show */
export async function connect(show) {
  follow({ theme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light" });
  addEventListener("message", ({ source, data }) => {
    if (source === parent && data?.jsonrpc === "2.0") receive(data, show);
  });
  const greeting = await ask("ui/initialize", {
    protocolVersion: "2026-01-26",
    appInfo: { name: "Farescout", version: "1" },
    appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] },
  });
  host.offers = greeting.hostCapabilities ?? {};
  follow(greeting.hostContext);
  post({ method: "ui/notifications/initialized" });
  new ResizeObserver(reportHeight).observe(document.body);
}
