import js from "@eslint/js";
import globals from "globals";

const noMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Names and ids must enter the page as text.",
}));

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-restricted-properties": ["error", ...noMarkup] },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
