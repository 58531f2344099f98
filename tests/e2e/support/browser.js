import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome"];

const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
  "--no-proxy-server",
  // No other name resolves, so no page can leave this machine.
  "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** Headless Chromium: the program that `CHROMIUM` names, or else the one on PATH. */
export function launchBrowser() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const executablePath = process.env.CHROMIUM || onPath;
  if (!executablePath) throw new Error(`None of ${PROGRAMS.join(", ")} is on PATH. Install one, or set CHROMIUM.`);
  return chromium.launch({ executablePath, args: [...OFFLINE, "--disable-gpu"] });
}

/**
 * A page with cookies of its own. `problems` gathers uncaught errors, and whatever a content security policy blocked.
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function openPage(browser, options) {
  const page = await browser.newPage(options);
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) problems.push(message.text());
  });
  return { page, problems };
}
