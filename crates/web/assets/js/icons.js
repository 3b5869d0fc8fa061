// Line drawings on a square of 20.

import { h, svg } from "./dom.js";

const PATHS = {
  back: "M12.5 4.5 7 10l5.5 5.5",
  cheer: "M10 3v3M10 14v3M3 10h3M14 10h3M5 5l2 2M13 13l2 2M15 5l-2 2M7 13l-2 2",
  download: "M10 3v10M6 9.5l4 4 4-4M4 17h12",
  end: "M5.5 4.5 11 10l-5.5 5.5M14.5 4.5v11",
  fight: "M4 4l11 11M16 4 5 15M11.5 16l4.5-4.5M8.5 16 4 11.5",
  flag: "M5 17V3.5h10l-2.5 3.5 2.5 3.5H5",
  forward: "M7.5 4.5 13 10l-5.5 5.5",
  gem: "M6 4h8l3 4.5L10 17 3 8.5zM3 8.5h14",
  heart: "M10 16.5C-1 9 5 1 10 6.5 15 1 21 9 10 16.5z",
  pause: "M7 4.5v11M13 4.5v11",
  pin: "M7 3h6l-.7 5.5L15 12H5l2.7-3.5zM10 12v5.5",
  play: "M6.5 4v12l9.5-6z",
  shuffle: "M16 10a6 6 0 1 1-2-4.5M14.5 2.5V6H11",
  skull: "M7 17v-3a6 6 0 1 1 6 0v3zM7.7 9v.5M12.3 9v.5M10 15v2",
  stairs: "M2 16h4v-4h4V8h4V4h4",
  start: "M14.5 4.5 9 10l5.5 5.5M5.5 4.5v11",
  theme: "M16.5 11.8A6.8 6.8 0 1 1 8.2 3.5a5.9 5.9 0 0 0 8.3 8.3z",
  warning: "M10 3 2.5 16.5h15zM10 8.5v3.5M10 14.2v.1",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const attributes = { class: `icon icon-${name}`, viewBox: "0 0 20 20", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}

/**
 * A button that shows only an icon.
 * @param {Icon} name
 * @param {string} label
 * @param {() => void} onclick
 */
export function iconButton(name, label, onclick) {
  const attributes = { type: "button", class: "square", "aria-label": label, title: label, onclick };
  return h("button", attributes, icon(name));
}
