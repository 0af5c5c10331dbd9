// Co-op beside the map: the pair, their journey's figures, and the explorer's prose.
import { el } from "../lib/dom.js";
import { capitalised } from "../lib/format.js";
import { patch } from "../lib/patch.js";
import { nameplate } from "../canvas/badges.js";
import { coloursHeld } from "./quest.js";

export const SCENES_SHOWN = 30;
const ROLES = ["Explorer", "Navigator"];
/** After these the explorer is somewhere new, so the room is described. */
const ARRIVALS = ["look", "walked", "found_key", "caught"];

/** @typedef {import("../game/wire.js").Scene} Scene */

/** @param {Scene} scene */
function paragraph({ event, news, text, now }) {
  return el(
    "p",
    { "data-event": event },
    news && el("strong", null, `${news} `),
    ARRIVALS.includes(event) && text && `${text} `,
    now && el("em", null, now),
  );
}

export class Story {
  #journey = el("div", { class: "quest-journey" });
  #prose = el("div", {
    class: "quest-prose",
    tabindex: 0,
    role: "region",
    "aria-label": "The explorer's story",
  });
  element = el("div", { class: "quest-story" }, this.#journey, this.#prose);
  /** @type {Scene | string | undefined} */
  #latest;

  /**
   * @param {import("../game/wire.js").Badge[]} pair
   * @param {{turns: number, penalty_ms: number, flares?: number, open?: string}} journey
   * @param {number | null} keys null while they are secret
   */
  showJourney(pair, { turns, penalty_ms, flares, open }, keys) {
    /** @type {[string, string | number | null | undefined][]} */
    const figures = [
      ["Turns", turns],
      ["Penalty", `${penalty_ms / 1000} s`],
      ["Flares", flares],
      ["Open gates", open && capitalised(open)],
      ["Keys", keys === null ? null : capitalised(coloursHeld(keys).join(", ")) || "None"],
    ];
    const known = figures.filter(([, value]) => value !== null && value !== undefined);
    /** @type {(term: string, value: import("../lib/dom.js").Child) => HTMLElement} */
    const figure = (term, value) =>
      el("div", { "data-key": term }, el("dt", null, term), el("dd", null, value));
    patch(this.#journey, [
      el(
        "dl",
        { class: "quest-pair" },
        pair.map((badge, racer) => figure(ROLES[racer], nameplate(badge))),
      ),
      el(
        "dl",
        { class: "quest-figures" },
        known.map(([term, value]) => figure(term, value)),
      ),
    ]);
  }

  /**
   * @param {Scene[]} scenes
   * @param {string} otherwise what to say if there are none
   */
  showScenes(scenes, otherwise = "") {
    const latest = scenes.at(-1) ?? otherwise;
    if (latest === this.#latest) return;
    this.#latest = latest;
    const paragraphs = scenes.length
      ? scenes.slice(-SCENES_SHOWN).map(paragraph)
      : [el("p", { class: "muted" }, otherwise)];
    this.#prose.replaceChildren(el("div", null, paragraphs));
  }
}
