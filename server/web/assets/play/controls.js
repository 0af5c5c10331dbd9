// The ways to ask for a direction: keys, swipes, and a pad on the screen.
import { EAST, NORTH, SOUTH, WEST } from "../canvas/maze.js";
import { el, icon } from "../lib/dom.js";

/**
 * `at` is the event's own time on the clock of performance.now(), however late it is handled.
 * @typedef {(direction: number, at: number) => void} OnPress
 */

/** Keys go by their place, so WASD has the same shape in every layout. */
const WAYS = [
  { name: "Up", direction: NORTH, codes: ["ArrowUp", "KeyW"], arrow: "M4 13l6-6 6 6" },
  { name: "Left", direction: WEST, codes: ["ArrowLeft", "KeyA"], arrow: "M13 4l-6 6 6 6" },
  { name: "Right", direction: EAST, codes: ["ArrowRight", "KeyD"], arrow: "M7 4l6 6-6 6" },
  { name: "Down", direction: SOUTH, codes: ["ArrowDown", "KeyS"], arrow: "M4 7l6 6 6-6" },
];
const SWIPE_PX = 22;
/** A swipe goes this many times as far along its way as across it. */
const STRAIGHTNESS = 1.4;
/** After a rest this long, the finger may swipe the same way again. */
const REST_MS = 160;
const REPEAT_DELAY_MS = 400;
const REPEAT_MS = 40;

/**
 * Whether a key is meant for the game, and not for a text field, a dialog or the browser.
 * @param {KeyboardEvent} event
 */
export function isForGame({ target, ctrlKey, altKey, metaKey }) {
  const isTaken = target instanceof Element && target.closest("input, textarea, select, dialog");
  return !isTaken && !ctrlKey && !altKey && !metaKey;
}

/**
 * A held key repeats, as it does in a terminal.
 * @param {OnPress} onPress
 * @param {AbortSignal} signal
 */
export function listenToKeys(onPress, signal) {
  /** @param {KeyboardEvent} event */
  const take = (event) => {
    const way = WAYS.find(({ codes }) => codes.includes(event.code));
    if (!way || !isForGame(event)) return;
    event.preventDefault();
    onPress(way.direction, event.timeStamp);
  };
  addEventListener("keydown", take, { signal });
}

/**
 * One touch may make several swipes: the finger turns, or rests and goes on. A mouse can drag too.
 * @param {HTMLElement} area
 * @param {OnPress} onPress
 */
export function listenToSwipes(area, onPress) {
  /** @type {{id: number, x: number, y: number, last: number, movedAt: number} | null} */
  let stroke = null;
  area.classList.add("swipe-area");
  area.addEventListener("pointerdown", ({ pointerId, clientX, clientY, timeStamp }) => {
    stroke = { id: pointerId, x: clientX, y: clientY, last: 0, movedAt: timeStamp };
  });
  area.addEventListener("pointermove", ({ pointerId, buttons, clientX, clientY, timeStamp }) => {
    if (stroke?.id !== pointerId || !buttons) return;
    if (timeStamp - stroke.movedAt > REST_MS) stroke.last = 0;
    const [dx, dy] = [clientX - stroke.x, clientY - stroke.y];
    const [across, along] = [Math.abs(dx), Math.abs(dy)].sort((one, other) => one - other);
    const direction = along === Math.abs(dx) ? (dx > 0 ? EAST : WEST) : dy > 0 ? SOUTH : NORTH;
    // The mark follows a finger that keeps its way, so that a turn is measured from the corner.
    const goesOn = direction === stroke.last;
    if (along < (goesOn ? SWIPE_PX / 6 : SWIPE_PX) || along < across * STRAIGHTNESS) return;
    stroke = { id: pointerId, x: clientX, y: clientY, last: direction, movedAt: timeStamp };
    if (!goesOn) onPress(direction, timeStamp);
  });
}

/**
 * Four buttons, which the style sheet shows on touch screens. One that is held repeats like a key.
 * @param {OnPress} onPress
 * @param {AbortSignal} signal
 */
export function pad(onPress, signal) {
  let timer = 0;
  const release = () => clearTimeout(timer);
  signal.addEventListener("abort", release);

  /** @type {(direction: number, at: number, waitMs: number) => void} */
  const hold = (direction, at, waitMs) => {
    release();
    const next = Math.max(at + waitMs, performance.now());
    timer = setTimeout(() => hold(direction, next, REPEAT_MS), next - performance.now());
    onPress(direction, at);
  };
  const buttons = WAYS.map(({ name, direction, arrow }) =>
    el("button", icon(arrow), {
      type: "button",
      "aria-label": name,
      onpointerdown: (event) => hold(direction, event.timeStamp, REPEAT_DELAY_MS),
      onpointerup: release,
      onpointerleave: release,
      oncontextmenu: (event) => event.preventDefault(),
      // A keyboard or a screen reader clicks with no pointer.
      onclick: (event) => event.detail === 0 && onPress(direction, event.timeStamp),
    }),
  );
  return el("div.pad", { role: "group", "aria-label": "Directions" }, buttons);
}
