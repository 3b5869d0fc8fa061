// Dice to look at.

import { h, svg } from "./dom.js";

/** Where the pips of each face lie on a grid of three by three, counted in reading order. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * The dice of one throw. They have pips unless their `notation` gives them more than six sides.
 * @param {number[]} faces
 * @param {string} notation
 */
export function dice(faces, notation) {
  const pips = !/d([7-9]|\d\d|%)/i.test(notation) && faces.every((face) => PIPS[face - 1]);
  return faces.map((face) => die(face, pips));
}

/**
 * A face that has a name, such as a coin's.
 * @param {string} name
 */
export function namedFace(name) {
  return h("span", { class: "coin" }, name);
}

/**
 * @param {number} face
 * @param {boolean} pips
 */
function die(face, pips) {
  const pip = (/** @type {number} */ at) =>
    svg("circle", { cx: 27 + 23 * (at % 3), cy: 27 + 23 * Math.floor(at / 3), r: 9 });
  const size = face < 100 ? 54 : 34;
  return svg("svg", { class: "cube", viewBox: "0 0 100 100", role: "img", "aria-label": face },
    svg("rect", { x: 2, y: 2, width: 96, height: 96, rx: 20 }),
    pips ? PIPS[face - 1].map(pip) : svg("text", { x: 50, y: 52, "font-size": size }, face));
}
