// Lint rules, among them those that keep the window private and within its security policy.
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import svelte from "eslint-plugin-svelte";
import globals from "globals";
import ts from "typescript-eslint";

// Dependencies point one way: the shell uses the screens, and both use these folders.
const SHARED = ["calendar", "controls", "state", "text"];

const engine = { group: ["@tauri-apps/*"], message: "Call the engine through api.ts." };
const shell = { group: ["../**/shell/*"], message: "Only App.svelte uses the shell." };
const screens = {
  regex: `^\\.\\./(?!(${SHARED.join("|")}|testing|\\.\\.)/).*/`,
  message: "What every screen shares must not depend on one of them.",
};
const restrict = (...patterns) => ({ "no-restricted-imports": ["error", { patterns }] });

const storage = ["localStorage", "sessionStorage", "indexedDB", "caches"].map((name) => ({
  name,
  message: "Erasure cannot reach browser storage. Keep it in the vault.",
}));

export default defineConfig(
  { ignores: ["dist", "src/bindings.ts"] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-console": "error",
      "no-restricted-globals": ["error", ...storage],
      ...restrict(engine, shell),
    },
  },
  {
    files: ["**/*.svelte", "**/*.svelte.ts"],
    languageOptions: { parserOptions: { parser: ts.parser } },
    rules: {
      "svelte/button-has-type": "error",
      "svelte/no-at-html-tags": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: "SvelteAttribute[key.name='style']",
          message: "The security policy blocks this attribute. Use a class or a style: directive.",
        },
      ],
    },
  },
  { files: SHARED.map((folder) => `src/${folder}/**`), rules: restrict(engine, screens) },
  { files: ["src/invoke.ts", "src/invoke.test.ts"], rules: { "no-restricted-imports": "off" } },
);
