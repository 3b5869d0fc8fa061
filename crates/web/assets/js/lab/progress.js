// How far a job has come, and the button that stops it.

import { h } from "../dom.js";
import { grouped } from "../words.js";

/** @param {() => void} cancel */
export function progressBar(cancel) {
  const bar = h("progress", { max: 1, "aria-label": "Progress" });
  const count = h("span", { "aria-hidden": "true" });
  const status = h("span", { role: "status" });
  const button = h("button", { type: "button", onclick: cancel }, "Cancel");
  const element = h("div", { class: "progress" }, h("p", {}, count, status), button, bar);

  /**
   * @param {boolean} running
   * @param {string} words
   */
  function settle(running, words) {
    element.classList.toggle("running", running);
    button.hidden = !running;
    bar.value = 0;
    count.textContent = running ? words : "";
    status.textContent = running ? "" : words;
  }

  settle(false, "");
  return {
    element,
    begin: () => settle(true, "Starting…"),
    end: (words = "") => settle(false, words),
    /** @param {Progress} progress */
    advance({ unit, done, total }) {
      if (total === 0) return; // The job is still setting up.
      bar.value = Math.min(done / total, 1);
      count.textContent = `${grouped(done)} of ${grouped(total)} ${unit}`;
    },
  };
}
