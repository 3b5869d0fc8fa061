// The address is the page's only state, so reload, back and bookmarks need no code of their own.
// It reads `#/VIEW?game=rotla&seed=7&set.dungeon.levels=5`.

/** @type {(place: Place) => void} */
let listener = () => {};

/** @type {string | undefined} */
let lastGesture;

/** @returns {Place} */
export function here() {
  const [, view = "", query = ""] = /^#\/([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { ...Object.fromEntries(new URLSearchParams(query)), view };
}

/**
 * The link to here with `changes`.
 * @param {Changes} changes
 */
export function link(changes) {
  const { view, ...rest } = { ...here(), ...changes };
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(rest)) {
    if (value !== undefined) query.set(name, value);
  }
  return `#/${view}?${query}`;
}

/**
 * Makes `changes`. Those of one `gesture` in a row, such as typing in one field, are one step back.
 * @param {Changes} changes
 * @param {string} [gesture]
 */
export function go(changes, gesture) {
  const target = link(changes);
  if ((gesture !== undefined && gesture === lastGesture) || target === link({})) {
    history.replaceState(null, "", target);
  } else {
    history.pushState(null, "", target);
  }
  lastGesture = gesture;
  listener(here());
}

/**
 * Makes `changes` without adding a step to the history.
 * @param {Changes} changes
 */
export function amend(changes) {
  history.replaceState(null, "", link(changes));
  listener(here());
}

/**
 * Calls `show` now, and whenever the address changes.
 * @param {(place: Place) => void} show
 */
export function follow(show) {
  listener = show;
  addEventListener("hashchange", () => {
    lastGesture = undefined;
    show(here());
  });
  show(here());
}

/**
 * The changes that remove every name for which `drop` holds.
 * @param {(name: string) => boolean} drop
 * @returns {Changes}
 */
export function without(drop) {
  return Object.fromEntries(Object.keys(here()).filter(drop).map((name) => [name, undefined]));
}

/**
 * The changes that start afresh with `game`, keeping the view and the seed.
 * @param {string} game
 * @returns {Changes}
 */
export function switchTo(game) {
  return { ...without((name) => !["view", "seed", "hints"].includes(name)), game };
}

/**
 * Whether `name` is a part of the rules.
 * @param {string} name
 */
export function isRule(name) {
  return name === "game" || name === "rules" || name.startsWith("set.");
}

/**
 * The rules that `place` holds, as a request gives them. The baseline's are under `pin.`.
 * @param {Place} place
 * @returns {Variant}
 */
export function variant(place, prefix = "") {
  const start = `${prefix}set.`;
  const settings = Object.entries(place).filter(([name]) => name.startsWith(start));
  const set = Object.fromEntries(settings.map(([name, value]) => [name.slice(start.length), value]));
  const rules = place[`${prefix}rules`];
  return rules === undefined ? { game: place[`${prefix}game`], set } : { rules, set };
}

/** A fresh seed that is short enough to type. */
export function drawSeed() {
  return String(Math.floor(Math.random() * 1_000_000));
}
