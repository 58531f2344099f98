import assert from "node:assert/strict";
import { test } from "node:test";

import { openPage } from "./browser.js";

export const TYPED_KEY = "typed0into0the0try0page000000000000000000000000000";

/**
 * `/try`, once its form is ready.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {string} origin
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function openTryPage(t, browser, origin, options) {
  const { page, problems } = await openPage(browser, options);
  t.after(() => page.close());
  await page.goto(`${origin}/try`);
  await page.locator("#question").waitFor();
  return { page, problems, view: page.frameLocator("iframe"), examples: page.locator("#examples button") };
}

/**
 * Waits for the search under way, and gives the JSON that the page shows.
 * @param {import("playwright-core").Page} page
 */
export async function shownReply(page) {
  await page.locator("#status", { hasText: "Searching" }).waitFor({ state: "detached" });
  assert.equal(await page.locator("#status").textContent(), "");
  return JSON.parse(await page.locator("#reply").innerText());
}

/** @param {() => { server: { url: string }, simulator: import("./simulator.js").Simulator, browser: import("playwright-core").Browser }} running */
export function testEveryExample(running) {
  test("/try runs each example, and spends nothing before a click", async (t) => {
    const { server, simulator, browser } = running();
    const loading = await simulator.meter(() => openTryPage(t, browser, server.url));
    assert.equal(loading.billed, 0);

    const { page, problems, view, examples } = loading.result;
    assert.equal(await examples.count(), await page.locator("#tool option").count(), "one example for each tool");
    await page.getByLabel("Your RapidAPI key").fill(TYPED_KEY);

    for (const example of await examples.all()) {
      await t.test(await example.innerText(), async () => {
        await example.click();
        const reply = await shownReply(page);
        assert.ok(reply.result_count > 0, JSON.stringify(reply));
        await view.locator("h1").waitFor();
        await view.locator(".price").first().waitFor();
      });
    }
    assert.deepEqual(problems, []);
  });
}
