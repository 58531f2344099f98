import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";

export const suiteDir = resolve(import.meta.dirname, "..");
export const projectDir = resolve(suiteDir, "../..");

/** @type {string} */
export const targetDir = JSON.parse(
  execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"], { cwd: projectDir, encoding: "utf8" }),
).target_directory;

/**
 * A program of this workspace; `npm test` builds them first.
 * @param {string} name
 */
export const cargoBinary = (name) => join(targetDir, "debug", name);

/** @param {string} name */
export const npmBinary = (name) => join(suiteDir, "node_modules/.bin", name);
