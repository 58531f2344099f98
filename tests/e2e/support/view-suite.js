// What each file of the view's tests runs against: a server on the simulator, a client and a browser.

import assert from "node:assert/strict";
import { after } from "node:test";

import { launchBrowser } from "./browser.js";
import { clients } from "./clients.js";
import { startServer } from "./server.js";
import { startSimulator } from "./simulator.js";
import { ALL_TOOLS, showView, viewOf } from "./view.js";

/** @param {import("./process.js").Env} [troubles] the simulator's settings */
export async function startViewSuite(troubles) {
  const simulator = await startSimulator(troubles);
  const server = await startServer(simulator, { ...ALL_TOOLS, BOOKING_REQUESTS_PER_MINUTE: "0" });
  const browser = await launchBrowser();
  const client = await clients.v2(server.url, "a-key-for-the-view-0123456789");
  const html = await viewOf(server.url, client.tools[0]);
  after(() => Promise.all([client.close(), browser.close(), server.stop(), simulator.stop()]));

  /**
   * Shows a tool's result until the test ends, which the page must reach without an error.
   * @param {import("node:test").TestContext} t
   * @param {unknown} result
   * @param {Parameters<typeof showView>[3]} [options]
   */
  async function show(t, result, options) {
    const shown = await showView(browser, html, result, options);
    t.after(async () => {
      await shown.page.close();
      assert.deepEqual(shown.problems, []);
    });
    return { ...shown, text: await shown.view.locator("main").innerText() };
  }

  /**
   * A client with a key of its own, whose plan and per-minute limit no other test has used.
   * @param {import("node:test").TestContext} t
   */
  async function newClient(t) {
    const fresh = await clients.v2(server.url, `a-key-${crypto.randomUUID()}`);
    t.after(fresh.close);
    return fresh;
  }

  /**
   * Shows a tool's answer under a host that makes the view's calls, and keeps their answers.
   * @param {import("node:test").TestContext} t
   * @param {string} name
   * @param {Record<string, unknown>} args
   * @param {(call: any) => any} [alter] changes each of the view's calls on its way
   */
  async function ask(t, name, args, alter = (call) => call) {
    const asker = await newClient(t);
    const result = await asker.call({ name, arguments: args });
    const answers = /** @type {unknown[]} */ ([]);
    async function callTool(/** @type {unknown} */ call) {
      const answer = await asker.call(alter(call));
      answers.push(answer.structuredContent);
      return answer;
    }
    const shown = await show(t, result, { offers: { serverTools: {} }, callTool });
    return { ...shown, reply: result.structuredContent, answers, cards: shown.view.locator(".cards > .card") };
  }
  return { simulator, server, client, newClient, show, ask };
}
