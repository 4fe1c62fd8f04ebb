import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

// What the tests put in the page for themselves.
const inPage = [
  "effect",
  "onGpu",
  "step",
  "rowsOf",
  "mote",
  "gpu",
  "device",
  "engine",
  "frame",
  "player",
  "target",
  "flat",
  "swatch",
  "paint",
];

export default defineConfig(
  { ignores: ["dist", "generated", "site"] },
  js.configs.recommended,
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // Sizes and counts belong in messages.
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    },
  },
  {
    // Tests run in Node, and send functions to run in the page.
    files: ["test/**"],
    languageOptions: {
      globals: { ...globals.node, ...globals.browser, ...Object.fromEntries(inPage.map((name) => [name, "readonly"])) },
    },
  },
);
