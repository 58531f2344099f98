// The one kind of button that spends requests. It says how many, and sends that number as the call's cap.

import { callTool, host, openLink, sendMessage } from "./bridge.js";
import { button, counted, el } from "./elements.js";

/** @import { Reply } from "./replies.d.ts" */

/**
 * @typedef {object} Purchase
 * @property {string} label
 * @property {string} tool
 * @property {object} args
 * @property {number} cap the most requests that it may use
 * @property {number} [planLeft] the requests left on the plan, where that is known
 * @property {string} [link] for a host that takes neither calls nor messages
 * @property {(reply: Reply) => string | undefined} take shows the reply, or returns why it is of no use
 */

/** @param {Purchase} purchase */
function costOf({ cap, planLeft }) {
  const mayPassQuota = planLeft !== undefined && planLeft < cap;
  return `up to ${counted(cap, "request")}${mayPassQuota ? ", which may be billed beyond your plan" : ""}`;
}

/**
 * Makes the call, or asks the model to.
 * @type {(purchase: Purchase) => Promise<string | undefined>} what went wrong, if anything
 */
async function makePurchase({ label, tool, args, cap, take }) {
  const capped = { ...args, max_searches: cap };
  if (host.offers.serverTools) return take(await callTool(tool, capped));
  const wasSent = await sendMessage(`${label}. Call ${tool} with ${JSON.stringify(capped)}`);
  return wasSent ? undefined : "The chat did not take the message.";
}

/** @param {Purchase} purchase */
export function spendButton(purchase) {
  const { label, link } = purchase;
  if (!host.offers.serverTools && !host.offers.message) {
    return link ? button("button.spend", `${label} on Google Flights`, () => openLink(link)) : null;
  }
  const status = el("p");
  status.role = "status";
  const trigger = button("button.spend", `${label} (${costOf(purchase)})`, async () => {
    if (trigger.ariaDisabled) return;
    trigger.ariaDisabled = "true";
    status.textContent = "Searching…";
    const problem = await makePurchase(purchase).catch(() => "The answer could not be shown.");
    if (!problem) return void (status.textContent = host.offers.serverTools ? "" : "Asked in the chat.");
    status.textContent = `${problem} The earlier prices still stand.`;
    // A call can fail faster than a double click ends.
    setTimeout(() => (trigger.ariaDisabled = null), 1000);
  });
  return el("div.stack", trigger, status);
}
