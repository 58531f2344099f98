import js from "@eslint/js";
import globals from "globals";

// Run from the repository's root (`npm run lint`), so that it covers every script in the project.
export default [
  { ignores: ["target/", ".vercel/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["tests/**", "scripts/**"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["shared/**", "tests/e2e/support/view*.js"], languageOptions: { globals: globals.browser } },
];
