import { cargoBinary } from "./paths.js";
import { start } from "./process.js";

/**
 * `farescout serve` on a free port. Its `url` is the origin, without `/mcp`.
 * @param {import("./simulator.js").Simulator} simulator
 * @param {import("./process.js").Env} [env] further settings
 */
export function startServer(simulator, env = {}, program = cargoBinary("farescout")) {
  return start(program, ["serve"], {
    env: { HOST: "127.0.0.1", PORT: "0", ...simulator.env, ...env },
    ready: /^Farescout is serving (http:\S+)\/mcp$/m,
  });
}
