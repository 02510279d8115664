import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["klondike_solver/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["benchmarks/*.js", "tests/**/*.js"], languageOptions: { globals: globals.node } },
];
