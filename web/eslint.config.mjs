import css from "@eslint/css";
import js from "@eslint/js";
import html from "@html-eslint/eslint-plugin";
import hooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";

export default typescript.config(
  {
    files: ["{action,command,src,tools}/**/*.{js,ts,tsx}"],
    extends: [js.configs.recommended, typescript.configs.strictTypeChecked, hooks.configs["recommended-latest"]],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "no-undef": "off", // tsc checks that, in JavaScript too.
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    },
  },
  { files: ["tests/**/*.ts"], extends: [js.configs.recommended, typescript.configs.recommended] },
  {
    files: ["src/**/*.css"],
    language: "css/css",
    plugins: { css },
    // Those two cannot see the variables of another file, and refuse properties that do no harm where they are unknown.
    rules: { ...css.configs.recommended.rules, "css/no-invalid-properties": "off", "css/use-baseline": "off" },
  },
  {
    ...html.configs["flat/recommended"],
    files: ["src/*.html"],
    rules: {
      ...html.configs["flat/recommended"].rules,
      "@html-eslint/indent": "off",
      "@html-eslint/attrs-newline": "off",
    },
  },
);
