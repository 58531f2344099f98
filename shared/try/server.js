// Calls /mcp, as any client would.

/** @typedef {Record<string, any>} Json a part of an MCP message */
/** @typedef {{ name: string, title: string, inputSchema: Json, annotations: Json, _meta: Json }} Tool */

const UNREACHABLE = "The server could not be reached. Check your connection, and try again.";
const NEEDS_KEY = "This server needs a key. Type your RapidAPI key above, and try again.";
const UNREADABLE = "The server could not answer. Try again in a moment.";
const NOT_A_KEY = "That key has a character that no key has. Paste it again.";

let lastRequestId = 0;

/**
 * A failure's message is for the person to read.
 * @param {string} method
 * @param {Json} [params]
 * @param {string} [key]
 * @returns {Promise<Json>}
 */
export async function askServer(method, params = {}, key = "") {
  const body = JSON.stringify({ jsonrpc: "2.0", id: ++lastRequestId, method, params });
  const request = fetch("/mcp", { method: "POST", headers: headersWith(key), body, credentials: "omit" });
  const response = await request.catch(() => null);
  if (!response) throw new Error(UNREACHABLE);
  if (response.status === 401) throw new Error(NEEDS_KEY);

  const answer = await response.json().catch(() => null);
  if (!answer?.result) throw new Error(answer?.error?.message ?? UNREADABLE);
  return answer.result;
}

/** @param {string} key */
function headersWith(key) {
  if (/[^ -~]/.test(key)) throw new Error(NOT_A_KEY);
  const headers = new Headers({ "content-type": "application/json", accept: "application/json, text/event-stream" });
  if (key) headers.set("x-rapidapi-key", key);
  return headers;
}

/**
 * The tools that only read, and ask the upstream. That leaves out the watch tools.
 * @returns {Promise<Tool[]>}
 */
export async function listSearchTools() {
  /** @type {Tool[]} */
  const tools = (await askServer("tools/list")).tools;
  return tools.filter(({ annotations }) => annotations.readOnlyHint && annotations.openWorldHint);
}

/**
 * @param {Tool} tool
 * @returns {Promise<string>} the view's HTML
 */
export async function readView(tool) {
  const { contents } = await askServer("resources/read", { uri: tool._meta.ui.resourceUri });
  return contents[0].text;
}
