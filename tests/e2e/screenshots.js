// Pictures of the view and of every page, light and dark, narrow and wide: npm run screenshots -- FOLDER

import { join } from "node:path";

import { launchBrowser, openPage } from "./support/browser.js";
import { createDatabase } from "./support/database.js";
import { startServer } from "./support/server.js";
import { OWN_KEY, press, signInAt, signInSettings } from "./support/sign-in.js";
import { startSimulator } from "./support/simulator.js";
import { ALL_TOOLS, showView, untilSized, viewOf } from "./support/view.js";
import { reach, STATES, TROUBLES } from "./support/view-states.js";

const folder = process.argv[2];
if (!folder) throw new Error("Name a folder to write to.");

/** @type {{ theme: "light" | "dark", width: number }[]} */
const LOOKS = [320, 760].flatMap((width) => [{ theme: "light", width }, { theme: "dark", width }]);

/** @type {(name: string, look: typeof LOOKS[0]) => string} */
const pathOf = (name, { theme, width }) => join(folder, `${name}-${theme}-${width}.png`);

const [database, browser] = await Promise.all([createDatabase(), launchBrowser()]);
const simulator = await startSimulator(TROUBLES);
const server = await startServer(simulator, { ...ALL_TOOLS, ...signInSettings(database), MCP_REQUIRE_AUTH: "off", BOOKING_REQUESTS_PER_MINUTE: "0", CONTACT_EMAIL: "help@example.com" });

for (const [label, { act }] of Object.entries(STATES)) {
  const { client, result, host } = await reach(server.url, label);
  const html = await viewOf(server.url, client.tools[0]);
  for (const look of LOOKS) {
    const { page, view } = await showView(browser, html, result, { ...look, ...host });
    await act?.(view);
    await untilSized(page);
    await page.locator("iframe").screenshot({ path: pathOf(`view-${label}`, look) });
    await page.close();
  }
  await client.close();
}

const { page } = await openPage(browser);
async function savePage(/** @type {string} */ name) {
  for (const look of LOOKS) {
    await page.emulateMedia({ colorScheme: look.theme });
    await page.setViewportSize({ width: look.width, height: 600 });
    await page.screenshot({ path: pathOf(`page-${name}`, look), fullPage: true });
  }
}
for (const path of ["", "privacy", "terms", "support", "try", "connect", "connect/callback"]) {
  await page.goto(`${server.url}/${path}`);
  await savePage(path.replace("/", "-") || "home");
}
const registration = JSON.stringify({ client_name: "Example Assistant", redirect_uris: ["http://127.0.0.1/callback"] });
const { client_id } = await (await fetch(`${server.url}/oauth/register`, { method: "POST", body: registration })).json();
const request = new URLSearchParams({ client_id, response_type: "code", code_challenge: "A".repeat(43), code_challenge_method: "S256" });
await signInAt(page, `${server.url}/connect/authorize?${request}`, "traveller@example.com");
await savePage("consent");
await page.goto(`${server.url}/connect`);
await savePage("account");
await page.getByLabel("Your key").fill(OWN_KEY);
await press(page, "Save key");
await press(page, "Reveal URL");
await savePage("account-revealed");
await page.goto(`${server.url}/connect/disconnect`);
await savePage("disconnect");

await Promise.all([browser.close(), server.stop(), simulator.stop()]);
await database.drop();
