import { defineConfig } from "vitest/config";

// Apart from the quick suite, since it needs `chromium` on the PATH.
export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ["*.browser.ts"],
    testTimeout: 120_000,
    hookTimeout: 60_000,
  },
});
