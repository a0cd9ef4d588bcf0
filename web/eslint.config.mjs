import css from "@eslint/css";
import js from "@eslint/js";
import html from "@html-eslint/eslint-plugin";
import globals from "globals";

export default [
  // The scripts share one scope in the page, and each declares what it takes from the others.
  { ...js.configs.recommended, files: ["*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { ...css.configs.recommended, files: ["*.css"], language: "css/css", plugins: { css } },
  {
    ...html.configs["flat/recommended"],
    files: ["*.html"],
    rules: { ...html.configs["flat/recommended"].rules, "@html-eslint/indent": "off", "@html-eslint/attrs-newline": "off" },
  },
];
