// An error, as the page shows it.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { capitalised } from "./words.js";

/** @param {Fault} fault */
export function problem({ message, help = [], game, place }) {
  const where = game ? `In game ${game}: ` : "";
  return h("div", { class: "problem", role: "alert" },
    icon("warning"),
    h("div", {},
      h("p", {}, h("strong", {}, prose(where + capitalised(message)))),
      place && h("pre", {}, place.excerpt),
      help.map((line) => h("p", {}, prose(capitalised(line))))));
}

/**
 * Text in which backquotes mark code.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/`([^`]*)`/).map((piece, at) => (at % 2 ? h("code", {}, piece) : piece));
}
