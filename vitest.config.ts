import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    testTimeout: 120_000,
    // Left alone, vitest would use only one of two cores.
    maxWorkers: "100%",
    projects: [
      { extends: true, test: { name: "default", include: ["test/**/*.test.ts"], exclude: ["test/live/**"] } },
      // These need a browser, a real model or another program, so only `.ci/run` asks for them.
      // The trial model is sampled, and now and then too few of its seats give a usable answer: hence one retry.
      { extends: true, test: { name: "live", include: ["test/live/**/*.test.ts"], testTimeout: 240_000, retry: 1 } },
    ],
  },
});
