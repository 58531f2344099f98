import { once } from "node:events";
import { createServer } from "node:http";

/** @typedef {Awaited<ReturnType<typeof startOAuthApp>>} OAuthApp */

/**
 * What a desktop app gives the SDK for OAuth: a memory, and a loopback page for the browser to come back to.
 * @param {string} name
 */
export async function startOAuthApp(name) {
  const landing = createServer((_request, response) => response.end("You can close this tab.")).listen(0, "127.0.0.1");
  await once(landing, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (landing.address());
  const redirectUrl = `http://127.0.0.1:${port}/callback`;

  /** @type {Record<string, any>} */
  const saved = {};
  /** @param {string} slot */
  const saveAs = (slot) => (/** @type {unknown} */ value) => void (saved[slot] = value);

  const provider = {
    redirectUrl,
    clientMetadata: {
      client_name: name,
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      token_endpoint_auth_method: "none",
    },
    clientInformation: () => saved.client,
    saveClientInformation: saveAs("client"),
    tokens: () => saved.tokens,
    saveTokens: saveAs("tokens"),
    codeVerifier: () => saved.verifier,
    saveCodeVerifier: saveAs("verifier"),
    discoveryState: () => saved.discovery,
    saveDiscoveryState: saveAs("discovery"),
    redirectToAuthorization: saveAs("authorizationUrl"),
    /** @param {string} slot */
    invalidateCredentials(slot) {
      for (const name of slot === "all" ? Object.keys(saved) : [slot]) delete saved[name];
    },
  };

  function stop() {
    landing.close();
    landing.closeAllConnections();
  }
  return { provider, saved, redirectUrl, stop };
}
