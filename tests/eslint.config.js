// `./run lint` runs eslint from the repository's root, so the paths below start there.
"use strict";

const js = require("@eslint/js");

const NODE_GLOBALS = { console: "readonly", process: "readonly" };

module.exports = [
  { ignores: ["build/", ".build/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", strict: "error" } },

  // A file is an ES module with no globals but the language's, unless a row here says otherwise.
  { files: ["tests/**/*.js"], languageOptions: { globals: NODE_GLOBALS } },
  // tsc knows the browser's globals, and finds any name that is not defined.
  { files: ["server/web/assets/**/*.js"], rules: { "no-undef": "off" } },
  {
    files: ["server/web/assets/theme.js"],
    languageOptions: { sourceType: "script" },
    rules: { strict: ["error", "global"] },
  },
  {
    files: ["tests/eslint.config.js", "tests/ink/*.js", "tests/ratings/*.js"],
    languageOptions: { sourceType: "commonjs" },
  },
];
