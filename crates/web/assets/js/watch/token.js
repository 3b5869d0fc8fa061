// The pieces on the board. Their shapes tell the sides apart, and their letters the kinds.

import { h } from "../dom.js";

/**
 * @param {Figure} figure
 * @param {Snapshot} snapshot
 */
export function token({ side, index, kind, name }, snapshot) {
  const attributes = { class: `token ${side}`, "data-who": `${side}-${index}`, title: name };
  const mark = initials(kind, side === "adventurer" ? snapshot.adventurers : snapshot.creatures);
  return h("span", { ...attributes, role: "img", "aria-label": name }, mark);
}

/**
 * The first letter of `kind`, or two if another kind of its side begins alike.
 * @param {string} kind
 * @param {Figure[]} side
 */
function initials(kind, side) {
  const [first, second = ""] = kind;
  const shared = side.some((other) => other.kind !== kind && other.kind.startsWith(first));
  return shared ? first + second : first;
}
