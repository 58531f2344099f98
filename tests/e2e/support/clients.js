import { Client as ClientV2, StreamableHTTPClientTransport as TransportV2 } from "@modelcontextprotocol/client";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as TransportV1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

/**
 * @typedef {{ name: string, arguments: Record<string, unknown> }} Call
 * @typedef {{ onprogress?: (update: { progress: number, total?: number }) => void }} CallOptions
 * @typedef {{ authProvider?: import("./oauth.js").OAuthApp["provider"] }} ConnectOptions
 */

const IDENTITY = { name: "farescout-e2e", version: "1.0.0" };

/** @param {string} [key] */
const transportOptions = (key) => ({ requestInit: { headers: new Headers(key ? { "x-rapidapi-key": key } : {}) } });

/**
 * The official TypeScript clients behind one interface. Each lists the tools on connecting, because
 * a client checks results only against output schemas that it has seen.
 */
export const clients = {
  /**
   * @param {string} origin
   * @param {string} [key]
   * @param {ConnectOptions} [options]
   */
  async v1(origin, key, { authProvider } = {}) {
    const client = new ClientV1(IDENTITY);
    const transport = new TransportV1(new URL("/mcp", origin), { ...transportOptions(key), authProvider });
    await client.connect(transport);
    return {
      revision: transport.protocolVersion,
      tools: (await client.listTools()).tools,
      /** @type {(call: Call, options?: CallOptions) => ReturnType<ClientV1["callTool"]>} */
      call: (call, options) => client.callTool(call, undefined, options),
      /** @param {URLSearchParams} answer the query that the browser brought back */
      finishSignIn: (answer) => transport.finishAuth(answer.get("code") ?? ""),
      close: () => client.close(),
    };
  },

  /**
   * @param {string} origin
   * @param {string} [key]
   * @param {ConnectOptions} [options]
   */
  async v2(origin, key, { authProvider } = {}) {
    // Pinned, so that falling back to an older revision cannot hide a fault.
    const client = new ClientV2(IDENTITY, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
    const transport = new TransportV2(new URL("/mcp", origin), { ...transportOptions(key), authProvider });
    await client.connect(transport);
    return {
      revision: client.getNegotiatedProtocolVersion(),
      tools: (await client.listTools()).tools,
      /** @type {(call: Call, options?: CallOptions) => ReturnType<ClientV2["callTool"]>} */
      call: (call, options) => client.callTool(call, options),
      /** @param {URLSearchParams} answer the query that the browser brought back */
      finishSignIn: (answer) => transport.finishAuth(answer),
      close: () => client.close(),
    };
  },
};
