// The rule file's text. A clear textarea lies over a copy with colours and line numbers.

import { fill, h } from "../dom.js";
import { problem } from "../problem.js";

/** How long typing must rest before the text is checked, in milliseconds. */
const REST = 250;

/** What the server calls text that came in a request. */
const FILE = "rules.toml";

/** @param {(text: string) => void} change hears the text after each burst of typing */
export function ruleEditor(change) {
  const copy = h("pre", { "aria-hidden": "true" });
  const area = h("textarea", {
    "aria-label": "Rule file", spellcheck: "false", autocapitalize: "off", oninput: typed,
  });
  const sheet = h("div", { class: "editor-sheet" }, h("div", {}, copy, area));
  const footer = h("div", { id: "text-problem" });
  const element = h("div", { class: "editor" }, sheet, footer);
  let timer = 0;

  function typed() {
    paint();
    stop();
    timer = window.setTimeout(() => {
      timer = 0;
      change(area.value);
    }, REST);
  }

  function stop() {
    clearTimeout(timer);
    timer = 0;
  }

  function paint() {
    fill(copy, area.value.split("\n").map(line));
  }

  /** @param {string} text */
  function show(text) {
    fill(footer);
    area.ariaInvalid = null;
    if (timer) return;
    const [before, after] = [area.value.split("\n"), text.split("\n")];
    if (area.value !== text) area.value = text;
    paint();
    const edited = after.findIndex((now, at) => now !== before[at]);
    if (before.length === after.length) mark(edited, "edited");
  }

  /** @param {Fault} fault */
  function blame(fault) {
    const number = fault.place?.file === FILE ? fault.place.line : 0;
    const here = { ...fault, message: `Line ${number}: ${fault.message}`, place: null };
    fill(footer, problem(number ? here : fault));
    area.ariaInvalid = "true";
    mark(number - 1, "wrong");
  }

  /**
   * Marks a line, and brings it into the pane without moving the page.
   * @param {number} index
   * @param {string} kind
   */
  function mark(index, kind) {
    const marked = copy.children[index];
    if (!(marked instanceof HTMLElement)) return;
    marked.classList.add(kind);
    const top = marked.offsetTop - sheet.scrollTop;
    if (top < 0 || top > sheet.clientHeight - marked.offsetHeight) {
      sheet.scrollTop = marked.offsetTop - sheet.clientHeight / 2;
    }
  }

  area.setAttribute("aria-describedby", footer.id);
  return { element, show, blame, stop, text: () => area.value };
}

/** @param {string} text */
function line(text) {
  if (/^\s*#/.test(text)) return h("span", { class: "line comment" }, text);
  if (/^\s*\[/.test(text)) return h("span", { class: "line table-name" }, text);
  const pieces = text.split(/((?<== ?)(?:"(?:[^"\\]|\\.)*"|[-\w.]+))/);
  return h("span", { class: "line" }, pieces.map((piece, at) => (at % 2 ? h("i", {}, piece) : piece)));
}
