import { cargoBinary } from "./paths.js";
import { start } from "./process.js";

/** @typedef {Awaited<ReturnType<typeof startSimulator>>} Simulator */

const OUTSIDE_SERVICES = [
  "RAPIDAPI_BASE_URL",
  "BOOKING_BASE_URL",
  "AIRBNB_BASE_URL",
  "GOOGLE_AUTH_URL",
  "GOOGLE_TOKEN_URL",
];

/** The upstream on loopback. It accepts any key. */
export async function startSimulator() {
  const simulator = await start(cargoBinary("farescout-simulator"), [], { ready: /(http:\/\/127\.0\.0\.1:\d+)\S*\n/ });

  /** @returns {Promise<number>} */
  async function forwarded() {
    const response = await fetch(`${simulator.url}/_counts`);
    return (await response.json()).forwarded;
  }

  return {
    ...simulator,
    /** Settings that keep every request of a server on this machine. */
    env: Object.fromEntries(OUTSIDE_SERVICES.map((name) => [name, simulator.url])),
    /**
     * Runs `action`, and counts the requests that passed the gateway meanwhile, which is what a ledger must show.
     * @template T
     * @param {() => Promise<T>} action
     */
    async meter(action) {
      const before = await forwarded();
      const result = await action();
      return { result, billed: (await forwarded()) - before };
    },
  };
}
