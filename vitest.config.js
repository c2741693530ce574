import { execFileSync } from "node:child_process";
import { defineConfig } from "vitest/config";

const CATALOGUE = `
import json
from site_src.generator.definitions import browser_catalogue
print(json.dumps({**browser_catalogue(), "packs": {}, "locales": {}}))`;

/** The real tools' declarations, without a build. */
const manifest = {
  name: "manifest",
  resolveId: (id) => (id === "lembar:manifest" ? id : null),
  load: (id) =>
    id === "lembar:manifest"
      ? `export default ${execFileSync(".venv/bin/python", ["-c", CATALOGUE])}`
      : null,
};

export default defineConfig({
  plugins: [manifest],
  test: {
    include: ["tests/app/**/*.test.js"],
    setupFiles: ["tests/app/setup.js"],
    testTimeout: 120_000,
  },
});
