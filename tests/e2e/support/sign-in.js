import { randomBytes } from "node:crypto";

/** @typedef {import("playwright-core").Page} Page */

export const FREE_SEARCHES = 10;
export const OPERATOR_KEY = "operator0msh0key0for0the0free0allowance0jsn0000001";
export const OWN_KEY = "personal0msh0key0saved0on0the0account0page0jsn4321";

/**
 * Settings that switch on sign-in and the free allowance. The client is the one that the simulated Google knows.
 * @param {{ url: string }} database
 */
export const signInSettings = (database) => ({
  DATABASE_URL: database.url,
  GOOGLE_OAUTH_CLIENT_ID: "simulated.apps.example",
  GOOGLE_OAUTH_CLIENT_SECRET: "simulated-google-client-secret",
  MCP_KEY_MASTER: randomBytes(32).toString("base64"),
  PAID_TRIAL_DAY_CAP: String(FREE_SEARCHES),
  PAID_TRIAL_RAPIDAPI_KEY: OPERATOR_KEY,
});

/**
 * Presses a button, and waits for the page that it leads to.
 * @param {Page} page
 * @param {string} name
 */
export async function press(page, name) {
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name }).click()]);
}

/**
 * Opens a URL that leads to the simulated Google, and signs in there.
 * @param {Page} page
 * @param {string | URL} url
 * @param {string} email
 */
export async function signInAt(page, url, email) {
  await page.goto(String(url));
  await page.getByLabel("Email").fill(email);
  await press(page, "Continue");
}

/**
 * Approves on the consent page, and returns the query that the app is sent.
 * @param {Page} page
 */
export async function approve(page) {
  await press(page, "Approve");
  return new URL(page.url()).searchParams;
}
