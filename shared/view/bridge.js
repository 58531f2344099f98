// The MCP Apps protocol (2026-01-26): JSON-RPC with the host, through postMessage.

/** @import { Reply, Status } from "./replies.d.ts" */
/** @typedef {Record<string, any>} Json a part of a message to or from the host */

let lastRequestId = 0;

/** @param {Json} message */
const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

/** @type {(method: string, params: Json) => number} */
function ask(method, params) {
  post({ id: ++lastRequestId, method, params });
  return lastRequestId;
}

/** Links come from the upstream, so only https ones to the booking sites may open. */
export function bookingUrl(/** @type {unknown} */ link) {
  if (typeof link !== "string" || !URL.canParse(link)) return null;
  const url = new URL(link);
  const isFlight = /^(www\.)?google\.com$/.test(url.host) && url.pathname.startsWith("/travel/");
  const isStay = /^((www|secure)\.)?(booking|airbnb)\.com$/.test(url.host);
  return url.protocol === "https:" && !url.username && !url.password && (isFlight || isStay) ? url.href : null;
}

/** @param {string} url */
export const openLink = (url) => void ask("ui/open-link", { url });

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
  const missing = noReply(text ?? "The result did not reach this view.", result.isError ? "degraded" : undefined);
  try {
    return result.structuredContent ?? JSON.parse(text) ?? missing;
  } catch {
    return missing;
  }
}

/** @param {Json | undefined} context */
function follow(context) {
  const root = document.documentElement;
  if (context?.theme) root.dataset.theme = context.theme;
  const font = context?.styles?.variables?.["--font-sans"];
  if (font) root.style.setProperty("--font-sans", font);
}

/** @param {(reply: Reply) => void} show */
export function connect(show) {
  follow({ theme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light" });
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.jsonrpc !== "2.0") return;
    if (data.id === greeting && !data.method) {
      follow(data.result?.hostContext);
      post({ method: "ui/notifications/initialized" });
      const report = () => post({ method: "ui/notifications/size-changed", params: { height: Math.ceil(document.body.getBoundingClientRect().height) } });
      new ResizeObserver(report).observe(document.body);
    }
    if (data.method === "ui/notifications/tool-result") show(replyIn(data.params ?? {}));
    if (data.method === "ui/notifications/tool-cancelled") show(noReply("The search was cancelled."));
    if (data.method === "ui/notifications/host-context-changed") follow(data.params);
    if (data.method === "ui/resource-teardown" || data.method === "ping") post({ id: data.id, result: {} });
  });
  const greeting = ask("ui/initialize", { protocolVersion: "2026-01-26", appInfo: { name: "Farescout", version: "1" }, appCapabilities: {} });
}
