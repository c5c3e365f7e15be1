// Builds a bundle that runs under the window's content security policy.
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [svelte()],
  build: {
    // The system's WebKit can be years older than the browsers that Vite assumes.
    target: "safari16",
    // The policy forbids data: URLs.
    assetsInlineLimit: 0,
    modulePreload: false,
  },
  // Tests see an empty style sheet unless it is named here.
  test: { css: { include: [/tokens/] } },
});
