// The buttons on a maze that is too large for its canvas: all of it or a part, and whose part.
import { el, icon } from "../lib/dom.js";

/** Below this many CSS pixels a cell, the view starts close to a racer. */
const CLOSE_BELOW = { play: 15, watch: 5, whole: 0 };
/** Two racers who keep passing each other must not throw the view about. */
const LEADER_KEPT_MS = 3000;
const LENS = "M13 13l5 5M2 8.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M5.5 8.5h6";

/** @typedef {keyof typeof CLOSE_BELOW} Purpose "whole" starts with the whole maze, at any size */
/** @import { Token } from "./tokens.js" */

export class Zoom {
  /** The visitor's own choice. @type {boolean | undefined} */
  #wantsClose;
  #isClose = false;
  #purpose;
  #onChange;
  #leader = { racer: -1, keptMs: 0 };
  /** @type {Set<number>} */
  #listed = new Set();
  #icon = icon(LENS);
  #button = el(
    "button.button.icon-button",
    { type: "button", "aria-keyshortcuts": "z", onclick: () => this.#choose(!this.#isClose) },
    this.#icon,
  );
  #whom = el("select.button", { "aria-label": "Follow", onchange: () => this.#choose(true) });
  element = el("div.zoom-tools", { hidden: true }, this.#whom, this.#button);

  /**
   * @param {Purpose} purpose
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(purpose, onChange, signal) {
    this.#purpose = purpose;
    this.#onChange = onChange;
    this.forgetRacers();
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    // A touch on a button is no swipe on the maze.
    this.element.addEventListener("pointerdown", (event) => event.stopPropagation());
  }

  /** @param {KeyboardEvent} event */
  #press({ key, code, target, ctrlKey, metaKey, altKey, repeat }) {
    const isTyping =
      target instanceof Element && target.matches("input:not([type=range]), textarea");
    // A French keyboard has its Z where W steers.
    const isZ = code === "KeyZ" || (key.toLowerCase() === "z" && code !== "KeyW");
    if (isZ && !(isTyping || ctrlKey || metaKey || altKey || repeat || this.element.hidden))
      this.#choose(!this.#isClose);
  }

  /** @param {boolean} isClose */
  #choose(isClose) {
    this.#wantsClose = isClose;
    this.#onChange();
  }

  forgetRacers() {
    this.#listed.clear();
    this.#whom.replaceChildren(el("option", { value: -1 }, "Follow the leader"));
  }

  /**
   * @param {number} whole the CSS pixels of a cell when the whole maze is on show
   * @param {number} close and when the view is close
   * @returns {boolean} whether the view is close
   */
  decide(whole, close) {
    const isOffered = whole < close * 0.8;
    const isClose = isOffered && (this.#wantsClose ?? whole < CLOSE_BELOW[this.#purpose]);
    if (this.element.hidden === isOffered) this.element.hidden = !isOffered;
    if (isClose === this.#isClose && this.#button.title) return isClose;
    const label = isClose ? "See the whole maze" : "Zoom in";
    this.#button.setAttribute("aria-label", label);
    this.#button.title = `${label} (Z)`;
    this.#icon.firstElementChild?.setAttribute("d", isClose ? LENS : `${LENS}M8.5 5.5v6`);
    return (this.#isClose = isClose);
  }

  /**
   * @param {Token[]} tokens the leader first
   * @param {number | undefined} racer whom to follow, unless the visitor may choose
   * @param {number} elapsedMs
   * @returns {Token | undefined}
   */
  followed(tokens, racer, elapsedMs) {
    const hasChoice = racer === undefined && this.#isClose && tokens.length > 1;
    if (this.#whom.hidden === hasChoice) this.#whom.hidden = !hasChoice;
    for (const token of hasChoice ? tokens : []) {
      if (this.#listed.has(token.racer)) continue;
      this.#listed.add(token.racer);
      this.#whom.append(el("option", { value: token.racer }, `Follow ${token.badge.name}`));
    }
    const leader = tokens.find(({ standing }) => standing.status === "racing") ?? tokens[0];
    this.#leader.keptMs += elapsedMs;
    if (leader && leader.racer !== this.#leader.racer && this.#leader.keptMs > LEADER_KEPT_MS)
      this.#leader = { racer: leader.racer, keptMs: 0 };
    /** @param {number} wanted */
    const find = (wanted) => tokens.find((token) => token.racer === wanted);
    return find(racer ?? Number(this.#whom.value)) ?? find(this.#leader.racer) ?? leader;
  }
}
