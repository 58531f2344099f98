import { cargoBinary } from "./paths.js";
import { start } from "./process.js";

/** @typedef {Awaited<ReturnType<typeof startSimulator>>} Simulator */

/**
 * The upstream and Google on loopback. It accepts any key.
 * @param {import("./process.js").Env} [env] its `SIMULATOR_*` settings
 */
export async function startSimulator(env = {}) {
  const ready = /(http:\/\/127\.0\.0\.1:\d+)\S*\n/;
  const simulator = await start(cargoBinary("farescout-simulator"), [], { env, ready });

  /** @returns {Promise<{ received: number, refused: number, forwarded: number, peak_in_flight: number }>} */
  const counts = async () => (await fetch(`${simulator.url}/_counts`)).json();

  return {
    ...simulator,
    /** Settings that keep every request of a server on this machine. */
    env: {
      RAPIDAPI_BASE_URL: simulator.url,
      BOOKING_BASE_URL: simulator.url,
      AIRBNB_BASE_URL: simulator.url,
      // By its other name it is another site to a browser, as Google is, so SameSite applies to our cookies.
      GOOGLE_AUTH_URL: `${simulator.url.replace("127.0.0.1", "localhost")}/google/auth`,
      GOOGLE_TOKEN_URL: `${simulator.url}/google/token`,
    },
    counts,
    scaleFares: (/** @type {number} */ factor) => fetch(`${simulator.url}/_scale/${factor}`, { method: "POST" }),
    /**
     * Runs `action`, and counts the requests that passed the gateway meanwhile, which is what a ledger must show.
     * @template T
     * @param {() => Promise<T>} action
     */
    async meter(action) {
      const before = await counts();
      const result = await action();
      return { result, billed: (await counts()).forwarded - before.forwarded };
    },
  };
}
