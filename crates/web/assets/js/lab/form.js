// The rules as a form, laid out as the server read it from their schema.

import { choose, fill, h, options } from "../dom.js";
import { problem, prose } from "../problem.js";
import { sameName, title } from "../words.js";

/** Entries with more keys than this do not fit side by side. */
const MOST_COLUMNS = 6;

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/**
 * Every field, in order.
 * @param {Section[]} sections
 */
export function fieldsOf(sections) {
  return sections.flatMap((section) => [section, ...section.entries].flatMap((of) => of.fields));
}

/** @param {(key: string, value: string | undefined) => void} change hears each edit */
export function ruleForm(change) {
  const element = h("div", { class: "form" });
  /** @type {Map<string, Control>} */
  const controls = new Map();
  /** What each control should read. One that is being typed in is left alone until it is left. */
  const values = /** @type {Map<Control, string>} */ (new Map());
  let layout = "";

  /** @param {Field} field */
  function control(field) {
    const input = blank(field);
    input.ariaLabel = field.key;
    input.title = field.about.replaceAll("`", "");
    input.addEventListener("input", () => {
      if (input.validity.badInput) return;
      if (read(input)) values.set(input, read(input));
      change(field.key, read(input) || undefined);
    });
    input.addEventListener("blur", () => write(input, values.get(input) ?? ""));
    controls.set(field.key, input);
    return input;
  }

  /** @param {Field} field */
  function row(field) {
    const about = field.about && h("small", {}, prose(field.about));
    return h("div", { class: "rule" },
      h("label", {}, h("span", {}, title(field.name), about), control(field)));
  }

  /** @param {Section["entries"]} entries */
  function table(entries) {
    const heading = (/** @type {Field} */ { name, about }) =>
      h("th", { scope: "col", title: about.replaceAll("`", "") }, title(name));
    return h("table", {},
      h("thead", {}, h("tr", {}, h("td"), entries[0].fields.map(heading))),
      h("tbody", {}, entries.map(({ name, fields }) =>
        h("tr", {},
          h("th", { scope: "row" }, title(name)),
          fields.map((field) => h("td", { class: `holds-${field.control}` }, control(field)))))));
  }

  /** @param {Section["entries"][number]} entry */
  function card({ name, fields }) {
    const cell = (/** @type {Field} */ field) =>
      h("label", {}, h("span", {}, title(field.name)), control(field));
    return h("fieldset", { class: "entry" }, h("legend", {}, title(name)), fields.map(cell));
  }

  /** @param {Section} section */
  function group({ key, about, fields, entries }) {
    const narrow = entries.length > 0 && entries[0].fields.length <= MOST_COLUMNS;
    return h("section", {},
      key && h("h3", {}, title(key)),
      about && h("p", {}, prose(about)),
      fields.map(row),
      narrow ? table(entries) : entries.map(card));
  }

  /**
   * @param {Section[]} sections
   * @param {Record<string, string>} settings what has been typed over the rules
   */
  function show(sections, settings) {
    // The controls stay while only values change, so that typing is never disturbed.
    const wanted = JSON.stringify(fieldsOf(sections).map(({ key, control, choices }) =>
      [key, control, choices?.filter(Boolean)]));
    if (wanted !== layout) {
      layout = wanted;
      controls.clear();
      values.clear();
      fill(element, sections.map(group));
    }
    element.querySelector(".blame")?.remove();
    for (const { key, value } of fieldsOf(sections)) {
      const input = /** @type {Control} */ (controls.get(key));
      const changed = Object.hasOwn(settings, key);
      const typed = changed ? settings[key] : value;
      const text = input.type === "number" && Number.isNaN(Number(typed)) ? value : typed;
      const isBeingTyped = input === document.activeElement && read(input) === "";
      if (!isBeingTyped && read(input) !== text) write(input, text);
      values.set(input, text);
      input.classList.toggle("changed", changed);
      input.ariaInvalid = null;
      input.removeAttribute("aria-describedby");
    }
  }

  /**
   * Shows `fault` under the field that it names, and says whether there is one.
   * @param {Fault} fault
   */
  function blame(fault) {
    const key = fault.key ?? "";
    const near = [...controls].filter(([name]) => sameName(name, key) || name.startsWith(`${key}.`));
    const [, input] = near.find(([, one]) => one.matches(".changed")) ?? near[0] ?? [];
    const holder = input?.closest("tr, .entry, .rule");
    if (!input || !holder) return false;
    const message = h("div", { id: "field-problem" }, problem({ ...fault, place: null }));
    holder.after(holder.matches("tr")
      ? h("tr", { class: "blame" }, h("td", { colspan: MOST_COLUMNS + 1 }, message))
      : h("div", { class: "blame" }, message));
    input.ariaInvalid = "true";
    input.setAttribute("aria-describedby", message.id);
    if (!document.activeElement?.matches("textarea")) message.scrollIntoView({ block: "nearest" });
    return true;
  }

  return { element, show, blame };
}

/**
 * @param {Field} field
 * @returns {Control}
 */
function blank({ control, choices = [], min, max, step }) {
  switch (control) {
    case "choice":
      return h("select", {}, options(choices));
    case "flag":
      return h("input", { type: "checkbox" });
    case "number":
      return h("input", { type: "number", min, max, step: step ?? "any", placeholder: "–" });
    default:
      return h("input", { type: "text", spellcheck: "false", placeholder: "–" });
  }
}

/** @param {Control} input */
function read(input) {
  return input.type === "checkbox" ? String(input.matches(":checked")) : input.value;
}

/**
 * @param {Control} input
 * @param {string} value
 */
function write(input, value) {
  if (input instanceof HTMLSelectElement) choose(input, value);
  else if (input.type === "checkbox") input.checked = value === "true";
  else input.value = value;
}
