// Choosing the computer's strategy.

import { go } from "../address.js";
import { choose, h, labelled, options } from "../dom.js";

/** @type {[string, string][]} */
const BUILT_IN = [
  ["hold", "Holds at…"],
  ["keep-pace", "Keeps pace"],
  ["optimal", "Plays perfectly"],
  ["best-reply", "Best reply to the first strategy"],
];

/** @param {string[]} files the strategies that the server was given */
export function opponentPicker(files) {
  const strategy = h("select", { onchange: change }, options([...BUILT_IN, ...files]));
  const limit = h("input", { type: "number", min: 1, value: 20, onchange: change });
  const holdsAt = labelled("Points", limit);
  const element = h("div", { class: "opponent" }, labelled("Computer", strategy), holdsAt);

  function change() {
    const second = strategy.value === "hold" ? `hold:${limit.value}` : strategy.value;
    go({ "set.second": second, choices: undefined });
  }

  /** @param {string} second */
  function show(second) {
    const [, points] = /^hold:(\d+)$/.exec(second) ?? [];
    choose(strategy, points ? "hold" : second);
    holdsAt.hidden = !points;
    if (points) limit.value = points;
  }

  return { element, show };
}
