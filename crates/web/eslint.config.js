import js from "@eslint/js";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
const message = "Users' text must stay text: build elements with dom.js.";

export default [
  js.configs.recommended,
  {
    rules: {
      // tsc knows the browser's names, and reports the undefined ones.
      "no-undef": "off",
      eqeqeq: "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-eval": "error",
      "max-len": ["error", { code: 110 }],
      "no-restricted-properties": ["error", ...markup.map((property) => ({ property, message }))],
    },
  },
];
