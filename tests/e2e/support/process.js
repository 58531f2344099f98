import { spawn } from "node:child_process";
import { once } from "node:events";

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
  return { child, streams, exited, kill, output: () => printed };
}

/**
 * Runs a command to its end and returns what it printed. A failure carries that output.
 * @param {string} command
 * @param {string[]} args
 * @param {Options} [options]
 */
export async function run(command, args, { timeoutMs = 120_000, ...options } = {}) {
  const { child, exited, kill, output } = launch(command, args, options);
  const timer = setTimeout(kill, timeoutMs);
  const [[code, signal]] = await Promise.all([exited, once(child, "close")]).finally(() => clearTimeout(timer));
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
  const { streams, exited, kill, output } = launch(command, args, options);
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

  async function stop() {
    kill();
    await exited;
  }
  return { url, output, stop };
}
