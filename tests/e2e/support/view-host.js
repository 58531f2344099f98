// Runs in the browser: an MCP Apps host, on the official bridge.

import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

/** @type {string[]} */
const opened = [];

/** What the view wrote in the chat, and what it told the model. */
const heard = { messages: /** @type {unknown[]} */ ([]), contexts: /** @type {unknown[]} */ ([]) };

/** @param {{ html: string, result: any, context: any, offers: any }} view */
async function mount({ html, result, context, offers }) {
  const frame = document.createElement("iframe");
  frame.sandbox.add("allow-scripts");
  frame.style.cssText = "display:block;width:100%;border:0";
  document.body.style.margin = "0";
  document.body.replaceChildren(frame);
  const inside = /** @type {Window} */ (frame.contentWindow);

  const bridge = new AppBridge(null, { name: "test-host", version: "0" }, offers, { hostContext: context });
  bridge.onopenlink = async ({ url }) => (offers.openLinks ? (opened.push(url), {}) : { isError: true });
  if (offers.serverTools) bridge.oncalltool = (call) => /** @type {any} */ (window).callTool(call);
  bridge.onmessage = async ({ content }) => (heard.messages.push(...content), {});
  bridge.onupdatemodelcontext = async ({ content = [] }) => (heard.contexts.push(...content), {});
  bridge.onrequestdisplaymode = async ({ mode }) => ({ mode });
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: {} });
    await bridge.sendToolResult(result);
  };
  await bridge.connect(new PostMessageTransport(inside, inside));
  // Last, so that the bridge is already listening.
  frame.srcdoc = html;
}

Object.assign(window, { mount, opened, heard });
