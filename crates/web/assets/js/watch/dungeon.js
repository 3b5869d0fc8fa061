// The levels of a RotLA dungeon, with who and what is in each room.

import { fill, h, prefersStillness } from "../dom.js";
import { icon } from "../icons.js";
import { grouped } from "../words.js";
import { token } from "./token.js";

const MOST_ROOMS = 2500;
/** The most pieces that a room has space for. */
const MOST_TOKENS = 6;
const OUTSIDE = "0-1-1";

export function dungeon() {
  const element = h("section", { class: "dungeon", "aria-label": "Dungeon" });

  /**
   * @param {Snapshot} snapshot
   * @param {Happening[]} events of the turn
   * @param {boolean} stepped whether the frame before was shown last, so that pieces can slide
   */
  function show(snapshot, events, stepped) {
    const before = stepped && !prefersStillness() ? positions(element) : new Map();
    fill(element, board(snapshot, events));
    for (const [who, { piece, x, y }] of positions(element)) {
      const from = before.get(who);
      if (!from || (from.x === x && from.y === y)) continue;
      const translate = [`${from.x - x}px ${from.y - y}px`, "0 0"];
      piece.animate({ translate }, { duration: 240, easing: "ease-out" });
    }
  }

  return { element, show };
}

/** @param {HTMLElement} element */
function positions(element) {
  return new Map([...element.querySelectorAll(".room .token, .outside .token")].map((piece) => {
    const { x, y } = piece.getBoundingClientRect();
    return [piece.getAttribute("data-who"), { piece, x, y }];
  }));
}

/**
 * @param {Snapshot} snapshot
 * @param {Happening[]} events
 */
function board(snapshot, events) {
  const { levels, size } = snapshot.dungeon;
  if (levels * size * size > MOST_ROOMS) {
    return h("p", { class: "caption" },
      `A dungeon of more than ${grouped(MOST_ROOMS)} rooms is not drawn. The Tracker has everyone's room.`);
  }
  const living = [...snapshot.adventurers, ...snapshot.creatures].filter(({ alive }) => alive);
  const crowds = Map.groupBy(living, ({ room }) => room);
  const fights = new Set(events.filter(({ event }) => event === "fought").map(({ room }) => room));
  const middle = Math.floor(size / 2);

  const pieces = (/** @type {string} */ name) => {
    const crowd = crowds.get(name) ?? [];
    const drawn = crowd.length > MOST_TOKENS ? crowd.slice(0, MOST_TOKENS - 1) : crowd;
    const more = crowd.length - drawn.length;
    return h("div", { class: "crowd" },
      drawn.map((figure) => token(figure, snapshot)), more > 0 && `+${more}`);
  };
  const room = (/** @type {number} */ level, /** @type {number} */ at) => {
    const [row, column] = [Math.floor(at / size), at % size];
    const name = `${level}-${row}-${column}`;
    const marks = { south: row < size - 1, east: column < size - 1, fight: fights.has(name) };
    const classes = Object.entries(marks).flatMap(([mark, holds]) => (holds ? mark : []));
    return h("div", { class: ["room", ...classes].join(" "), "data-room": name },
      h("small", {}, name),
      marks.fight ? icon("fight") : row === middle && column === middle && icon("stairs"),
      pieces(name),
      pile(snapshot.treasures[name]));
  };
  const level = (/** @type {number} */ number) =>
    h("figure", { class: "level" },
      h("figcaption", {}, `Level ${number}`,
        number === 1 && crowds.has(OUTSIDE) && h("div", { class: "outside" }, "Outside", pieces(OUTSIDE))),
      h("div", { class: "rooms" }, Array.from({ length: size * size }, (_, at) => room(number, at))));

  return [
    h("div", { class: "levels", "--size": size }, Array.from({ length: levels }, (_, at) => level(at + 1))),
    legend(),
  ];
}

/** @param {Record<string, number> | undefined} treasures */
function pile(treasures) {
  if (!treasures) return null;
  const kinds = Object.entries(treasures);
  const total = kinds.reduce((sum, [, count]) => sum + count, 0);
  const title = kinds.map(([kind, count]) => (count > 1 ? `${kind} ×${count}` : kind)).join(", ");
  return h("span", { class: "pile", title }, icon("gem"), h("span", {}, total > 1 ? total : title));
}

function legend() {
  return h("ul", { class: "key", "aria-label": "Key" },
    h("li", {}, h("span", { class: "token adventurer" }), "Adventurer"),
    h("li", {}, h("span", { class: "token creature" }), "Creature"),
    h("li", {}, icon("gem"), "Treasure"),
    h("li", {}, icon("stairs"), "Stairs"),
    h("li", {}, icon("fight"), "Fight this turn"));
}
