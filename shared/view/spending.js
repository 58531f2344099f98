// The buttons that call a tool. One that spends requests says how many, and sends that number as the call's cap.

import { bookingUrl, callTool, host, openLink, sendMessage } from "./bridge.js";
import { button, counted, dotted, el, locales } from "./elements.js";

/** @import { Reply } from "./replies.d.ts" */
/** @typedef {{ label: string, tool: string, args: object }} Call */
/** @typedef {(answer: Reply) => string | undefined} Take shows the answer, or returns why it is of no use */

/**
 * @typedef {object} Cost
 * @property {number} cap the most requests that it may use
 * @property {string} [link] a search on Google Flights, for a host that takes neither calls nor messages
 */
/** @typedef {Call & Cost} Purchase */

/** A call can fail faster than a double click ends. */
const PAUSE_AFTER_FAILURE_MS = 1000;

/** @type {number | undefined} the requests left on the plan, by the latest reply */
let planLeft;

let spentHere = 0;
/** For the footer, since the reply's own cost leaves out what its buttons have spent. */
export const spendingLine = el("p");

export function notePlan(/** @type {Reply} */ reply) {
  planLeft = reply.api_usage?.plan_requests_remaining ?? planLeft;
}

function noteSpending(/** @type {Reply} */ answer) {
  notePlan(answer);
  spentHere += answer.api_usage?.requests_used_by_this_call ?? 0;
  if (spentHere > 0) spendingLine.textContent = dotted(`Buttons here have used ${counted(spentHere, "request")} since`, planInWords(planLeft));
}

/** @param {number | undefined} left */
export const planInWords = (left) => left !== undefined && left >= 0 && `${left.toLocaleString(locales.numbers)} left on the plan`;

export const canCall = () => Boolean(host.offers.serverTools || host.offers.message);

/**
 * Makes the call, or asks the model to.
 * @type {(call: Call, take: Take) => Promise<string | undefined>} what went wrong, if anything
 */
async function makeCall({ label, tool, args }, take) {
  if (!host.offers.serverTools) {
    const wasSent = await sendMessage(`${label}. Call ${tool} with ${JSON.stringify(args)}`);
    return wasSent ? undefined : "The chat did not take the message.";
  }
  const answer = await callTool(tool, args);
  noteSpending(answer);
  return take(answer);
}

/**
 * It can be pressed again only after a failure.
 * @param {Call} call
 * @param {Take} take
 * @param {{ face: string, waiting: string, afterFailure: string }} words
 */
export function callButton(call, take, { face, waiting, afterFailure }) {
  const status = el("p");
  status.role = "status";
  const trigger = button("button.spend", face, async (click) => {
    // After a quick answer, the second click of a double click can land on another button in the same place.
    if (trigger.ariaDisabled || click.detail > 1) return;
    trigger.ariaDisabled = "true";
    status.textContent = waiting;
    const problem = await makeCall(call, take).catch(() => "The answer could not be shown.");
    if (problem) {
      status.textContent = `${problem} ${afterFailure}`;
      setTimeout(() => (trigger.ariaDisabled = null), PAUSE_AFTER_FAILURE_MS);
    } else {
      status.textContent = host.offers.serverTools ? "" : "Asked in the chat.";
    }
  });
  return el("div.stack", trigger, status);
}

/** @type {(purchase: Purchase, take: Take) => HTMLElement | null} */
export function spendButton({ label, tool, args, cap, link }, take) {
  if (!canCall()) {
    const url = bookingUrl(link);
    return url ? button("button.spend", `${label} on Google Flights`, () => openLink(url)) : null;
  }
  const mayPassQuota = planLeft !== undefined && planLeft < cap;
  const cost = `up to ${counted(cap, "request")}${mayPassQuota ? ", which may be billed beyond your plan" : ""}`;
  const words = { face: `${label} (${cost})`, waiting: "Searching…", afterFailure: "The earlier prices still stand." };
  return callButton({ label, tool, args: { ...args, max_searches: cap } }, take, words);
}
