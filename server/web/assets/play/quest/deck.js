// The buttons of a quest. A button's key is written on it, and pressing that key clicks it.
import { EAST, NORTH, SOUTH, WEST } from "../../canvas/maze.js";
import { el, icon } from "../../lib/dom.js";
import { capitalised } from "../../lib/format.js";
import { isForGame } from "../controls.js";
import { session } from "../session.js";
import { WAY_NAMES } from "./phrases.js";

/** @import { Attributes, Child } from "../../lib/dom.js" */

/**
 * @typedef {object} Role what a role puts on the screen
 * @property {Child[]} parts
 * @property {Child[]} help
 * @property {() => void} update is called after each message
 * @property {() => string | undefined} [pinned] the partner's line that must stay in sight
 */

/** @type {Record<number, string>} */
const ARROWS = {
  [NORTH]: "M4 13l6-6 6 6",
  [SOUTH]: "M4 7l6 6 6-6",
  [EAST]: "M7 4l6 6-6 6",
  [WEST]: "M13 4l-6 6 6 6",
};
/** @type {Record<string, string>} */
const KEY_CAPS = { Backspace: "⌫", Enter: "↵" };

/**
 * A redrawing keeps a button's first listener, so a different deed needs a different label.
 * @param {string} label
 * @param {string} key "" for none
 * @param {(event: MouseEvent) => void} onclick
 * @param {Attributes} [attributes]
 */
export function deed(label, key, onclick, attributes = {}) {
  const cap = key && el("kbd", { "aria-hidden": "true" }, KEY_CAPS[key] ?? key.toUpperCase());
  const own = { type: "button", "data-key": label, "aria-keyshortcuts": key || null, onclick };
  return el("button.button", own, attributes, label, cap);
}

/** @param {string} text */
export function say(text) {
  return session.send("say", { text });
}

/**
 * @param {string} text
 * @param {string} key
 */
export function phrase(text, key) {
  return deed(text, key, () => say(text));
}

/**
 * @param {number} side
 * @param {(event: MouseEvent) => void} onclick
 * @param {string} [remark] what lies that way
 * @param {Attributes} [attributes]
 */
export function compassPoint(side, onclick, remark = "", attributes = {}) {
  const name = capitalised(WAY_NAMES[side]);
  const label = remark ? `${name}: ${remark}` : name;
  const own = { type: "button", "data-key": name, "aria-label": label, onclick };
  return el(
    "button.button.compass-point",
    own,
    attributes,
    icon(ARROWS[side]),
    el("small", remark || name),
  );
}

/**
 * A held key counts once, since a step too many or a stone pressed twice can cost a strike.
 * @param {HTMLElement} screen
 * @param {AbortSignal} signal
 */
export function listenToShortcuts(screen, signal) {
  /** @param {KeyboardEvent} event */
  const take = (event) => {
    if (!isForGame(event) || event.key === "Tab") return;
    // Enter is for the button that Tab has reached, unless an arrow has been pressed since.
    const isOwn = event.key === "Enter" && document.activeElement?.matches("button, a");
    const digit = event.code.match(/^Digit(\d)$/)?.[1];
    const key = digit ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
    const button = screen.querySelector(
      `.button[aria-keyshortcuts="${CSS.escape(key)}"]:not(.icon-button)`,
    );
    const isSteering = /^(Key[WASD]$|Arrow)/.test(event.code);
    if (isSteering && document.activeElement instanceof HTMLButtonElement)
      document.activeElement.blur();
    if (!event.repeat && (isOwn || isSteering || !(button instanceof HTMLElement))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!event.repeat) /** @type {HTMLElement} */ (button).click();
  };
  addEventListener("keydown", take, { signal, capture: true });
  // A click leaves the focus where it was, so that Enter does not repeat it.
  screen.addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
  });
}
