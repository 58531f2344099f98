// Runs in the browser: an MCP Apps host, on the official bridge.

import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

/** @type {string[]} */
const opened = [];

/** @param {{ html: string, result: any, theme: "light" | "dark" }} view */
async function mount({ html, result, theme }) {
  const frame = document.createElement("iframe");
  frame.sandbox.add("allow-scripts");
  frame.style.cssText = "display:block;width:100%;border:0";
  document.body.style.margin = "0";
  document.body.replaceChildren(frame);
  const inside = /** @type {Window} */ (frame.contentWindow);

  const bridge = new AppBridge(null, { name: "test-host", version: "0" }, { openLinks: {} }, { hostContext: { theme } });
  bridge.onopenlink = async ({ url }) => (opened.push(url), {});
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: {} });
    await bridge.sendToolResult(result);
  };
  await bridge.connect(new PostMessageTransport(inside, inside));
  // Last, so that the bridge is already listening.
  frame.srcdoc = html;
}

Object.assign(window, { mount, opened });
