import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/local-model/*.slow.ts"], testTimeout: 1_800_000, hookTimeout: 600_000 },
});
