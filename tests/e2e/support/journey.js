import assert from "node:assert/strict";
import { test } from "node:test";

import { UnauthorizedError as UnauthorizedV2 } from "@modelcontextprotocol/client";
import { UnauthorizedError as UnauthorizedV1 } from "@modelcontextprotocol/sdk/client/auth.js";

import { openPage } from "./browser.js";
import { checkedCall } from "./checks.js";
import { clients } from "./clients.js";
import { startOAuthApp } from "./oauth.js";
import { oneWay } from "./questions.js";
import { approve, FREE_SEARCHES, OPERATOR_KEY, OWN_KEY, press, signInAt } from "./sign-in.js";

const APP_NAME = "<b>x</b>";
/** The simulator's paid flights plan, which only `OWN_KEY` is on. */
const OWN_QUOTA = 2500;

/**
 * One person, from a first 401 to Disconnect.
 * The server has `signInSettings`, and `OWN_KEY` is the simulator's pro key.
 * @param {"v1" | "v2"} version
 * @param {() => {
 *   server: { url: string, output: () => string },
 *   simulator: import("./simulator.js").Simulator,
 *   browser: import("playwright-core").Browser,
 * }} running
 */
export function testWholeSignIn(version, running) {
  test(`the ${version} client and a browser go through the whole sign-in`, async (t) => {
    const { server, simulator, browser } = running();
    const Unauthorized = { v1: UnauthorizedV1, v2: UnauthorizedV2 }[version];
    const email = `${version}@example.com`;
    const app = await startOAuthApp(APP_NAME);
    t.after(app.stop);
    const client = await clients[version](server.url, undefined, { authProvider: app.provider });
    t.after(client.close);
    const { page, problems } = await openPage(browser);
    t.after(() => page.close());
    const search = () => checkedCall(client, simulator, oneWay);
    const secrets = [OWN_KEY, OPERATOR_KEY];

    async function assertAskedToSignIn() {
      delete app.saved.authorizationUrl;
      const { billed } = await simulator.meter(() => assert.rejects(client.call(oneWay), Unauthorized));
      assert.equal(billed, 0);
      assert.equal(app.saved.authorizationUrl.pathname, "/connect/authorize");
    }

    async function assertAllowanceSpent() {
      const { reply, billed } = await search();
      assert.deepEqual([reply.search_status, billed], ["trial_exhausted", 0]);
    }

    await t.test("tools are listed to anyone, and a search is a 401 that leads to registration", async () => {
      assert.ok(client.tools.some(({ name }) => name === oneWay.name));
      assert.deepEqual(Object.keys(app.saved), []);
      await assertAskedToSignIn();
      assert.equal(app.saved.authorizationUrl.searchParams.get("client_id"), app.saved.client.client_id);
    });

    await t.test(`after Google, the consent page shows a client named ${APP_NAME} as text`, async () => {
      await signInAt(page, app.saved.authorizationUrl, email);
      assert.equal(await page.locator("h1").innerText(), `Let ${APP_NAME} search for you?`);
      assert.equal(await page.locator("b").count(), 0);
      const text = await page.locator("main").innerText();
      for (const fact of [email, "127.0.0.1", "a program on this computer"]) assert.ok(text.includes(fact), text);
    });

    await t.test("Approve gives the client tokens", async () => {
      const answer = await approve(page);
      assert.ok(page.url().startsWith(`${app.redirectUrl}?`), page.url());
      assert.equal(answer.get("iss"), server.url);
      await client.finishSignIn(answer);
      secrets.push(app.saved.tokens.access_token, app.saved.tokens.refresh_token);
    });

    await t.test("searches run on the free allowance until it is spent", async () => {
      const { reply, billed } = await search();
      assert.deepEqual([reply.search_status, billed], ["ok", 6]);
      assert.ok(reply.results[0].price_as_number > 0);
      assert.equal(reply.trial.remaining_today, FREE_SEARCHES - billed);

      const last = await search();
      assert.deepEqual([last.billed, last.reply.trial.remaining_today], [FREE_SEARCHES - billed, 0]);
      await assertAllowanceSpent();
    });

    await t.test("a key is saved for one request, and only its ending is shown", async () => {
      await page.goto(`${server.url}/connect`);
      await page.getByLabel("Your key").fill(OWN_KEY);
      const { billed } = await simulator.meter(() => press(page, "Save key"));
      assert.ok(billed <= 1, `${billed} requests`);
      assert.equal(await page.getByRole("status").innerText(), "Your key is saved.");
      assert.equal(await page.locator("code").innerText(), OWN_KEY.slice(-4));
      assert.ok(!(await page.content()).includes(OWN_KEY));
    });

    await t.test("the same sign-in now searches on that key", async () => {
      const { reply } = await search();
      assert.deepEqual([reply.search_status, reply.trial], ["ok", undefined]);
      assert.equal(reply.api_usage.plan_requests_limit, OWN_QUOTA);
    });

    await t.test("a dead access token is refreshed with no browser", async () => {
      const { refresh_token: spent } = app.saved.tokens;
      app.saved.tokens.access_token += "0";
      assert.equal((await search()).reply.search_status, "ok");
      assert.notEqual(app.saved.tokens.refresh_token, spent);
    });

    await t.test("after Disconnect the client is signed out, and cannot refresh", async () => {
      await page.getByRole("link", { name: "Disconnect" }).click();
      await press(page, "Disconnect and delete");
      assert.match(await page.getByRole("status").innerText(), /^Disconnected/);
      await assertAskedToSignIn();
      assert.equal(app.saved.tokens, undefined);
    });

    await t.test("signing in again finds no key, and no fresh allowance", async () => {
      await signInAt(page, app.saved.authorizationUrl, email);
      await client.finishSignIn(await approve(page));
      await assertAllowanceSpent();
    });

    await t.test("no page broke its own policy, and the log holds no key or token", () => {
      assert.deepEqual(problems, []);
      for (const secret of secrets) assert.ok(!server.output().includes(secret), secret);
    });
  });
}
