import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

/**
 * @typedef {Record<string, string>} Env
 * @typedef {{ env?: Env, cwd?: string, timeoutMs?: number }} Options
 */

// Children get the toolchain's variables only, so a developer's key or database never reaches a test.
const TOOLCHAIN_VARIABLE = /^(PATH|HOME|TMPDIR|CC|CFLAGS|SDKROOT|CARGO_.*|RUST.*)$/;

/**
 * @param {string} command
 * @param {string[]} args
 * @param {Options} options
 */
function launch(command, args, { env, cwd }) {
  const toolchain = Object.entries(process.env).filter(([name]) => TOOLCHAIN_VARIABLE.test(name));
  const child = spawn(command, args, {
    cwd,
    env: { ...Object.fromEntries(toolchain), NO_COLOR: "1", ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const kill = () => child.kill();
  process.once("exit", kill);
  const exited = once(child, "exit").finally(() => process.off("exit", kill));

  let printed = "";
  const streams = [child.stdout, child.stderr];
  for (const stream of streams) stream.setEncoding("utf8").on("data", (text) => (printed += text));
  /** @type {Promise<[number | null, string | null]>} */
  const closed = new Promise((resolve) => child.once("close", (code, signal) => resolve([code, signal])));
  return { streams, exited, closed, kill, output: () => printed };
}

/**
 * Runs a command to its end and returns what it printed. A failure carries that output.
 * @param {string} command
 * @param {string[]} args
 * @param {Options} [options]
 */
export async function run(command, args, { timeoutMs = 120_000, ...options } = {}) {
  const { exited, closed, kill, output } = launch(command, args, options);
  const timer = setTimeout(kill, timeoutMs);
  const [[code, signal]] = await Promise.all([exited, closed]).finally(() => clearTimeout(timer));
  if (code !== 0) throw new Error(`${command} ${args.join(" ")} ended with ${code ?? signal}:\n${output()}`);
  return output();
}

/**
 * Starts a server and waits until it prints its URL, the first group of `ready`.
 * @param {string} command
 * @param {string[]} args
 * @param {Options & { ready: RegExp }} options
 */
export async function start(command, args, { ready, timeoutMs = 60_000, ...options }) {
  const { streams, exited, closed, kill, output } = launch(command, args, options);
  const timer = setTimeout(kill, timeoutMs);
  /** @type {Promise<string>} */
  const announced = new Promise((resolve, reject) => {
    const look = () => {
      const url = ready.exec(output())?.[1];
      if (url) resolve(url);
    };
    for (const stream of streams) stream.on("data", look);
    exited.then(() => reject(new Error(`${command} never printed ${ready}:\n${output()}`)), reject);
  });
  const url = await announced.finally(() => clearTimeout(timer));

  /** For a program that ends by itself: waits for that, and returns its exit code. */
  async function ended() {
    const [code] = await closed;
    return code;
  }

  async function stop() {
    kill();
    await exited;
  }
  return { url, output, ended, stop };
}

/** For a program that must be told its port. */
export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  return port;
}
