// Co-op beside the map: the pair, their journey's figures, and the explorer's prose.
import { nameplate } from "../canvas/badges.js";
import { el } from "../lib/dom.js";
import { capitalised } from "../lib/format.js";
import { patch } from "../lib/patch.js";
import { facts } from "../parts/layout.js";
import { coloursHeld } from "./quest.js";

export const SCENES_SHOWN = 30;
const ROLES = ["Explorer", "Navigator"];
/** After these the explorer is somewhere new, so the room is described. */
const ARRIVALS = ["look", "walked", "found_key", "caught"];

/** @import { Panel } from "../game/mode.js" */
/** @import { Badge, RuneRow, Scene } from "../game/wire.js" */

/**
 * @typedef {{turns: number, penalty_ms: number, flares?: number, open?: string, keys?: number,
 *   strikes?: number, level?: number, runes?: RuneRow[]}} Progress it lacks what is secret
 */

/**
 * The turns and the penalty, and then a quest's own figures.
 * @param {Progress} progress
 * @param {...[string, string | number | null | undefined]} more
 */
export function figures({ turns, penalty_ms }, ...more) {
  return facts([["Turns", turns], ["Penalty", `${penalty_ms / 1000} s`], ...more], "quest-figures");
}

/** @param {Scene} scene */
export function paragraph({ event, news, text, now }) {
  return el(
    "p",
    { "data-event": event },
    news && el("strong", `${news} `),
    ARRIVALS.includes(event) && text && `${text} `,
    now && el("em", now),
  );
}

/** @implements {Panel} */
export class CoopPanel {
  title = "The journey";
  #journey = el("div.quest-journey");
  #prose = el("div.quest-prose", {
    tabindex: 0,
    role: "region",
    "aria-label": "The explorer's story",
  });
  element = el("div.quest-story", this.#journey, this.#prose);
  /** @type {Scene | string | undefined} */
  #latest;

  /** @type {Panel["showLive"]} */
  showLive({ racers, journey, maze, keys, story, results, level, runes }) {
    if (!journey) return;
    this.#showJourney(racers, { ...journey, keys: maze ? keys : undefined, level, runes });
    if (results) this.#showScenes(story, results.run ? "The replay tells the whole story." : "");
    else this.#showScenes(story, "The story comes with the end.");
  }

  /** @type {Panel["showReplay"]} */
  showReplay(recording, ms) {
    const scenes = recording.storyUpTo(ms, SCENES_SHOWN);
    const latest = scenes[scenes.length - 1];
    const { level, runes } = recording.playback;
    this.#showJourney(recording.racers, { ...latest, level, runes });
    this.#showScenes(scenes);
  }

  /**
   * What follows the pair's names. Each quest has its own.
   * @param {Progress} progress
   * @returns {HTMLElement[]}
   */
  describe(progress) {
    const { flares, open, keys } = progress;
    const held = keys === undefined ? null : capitalised(coloursHeld(keys).join(", ")) || "None";
    const gates = open && capitalised(open);
    return [figures(progress, ["Flares", flares], ["Open gates", gates], ["Keys", held])];
  }

  /**
   * @param {Badge[]} pair
   * @param {Progress} progress
   */
  #showJourney(pair, progress) {
    const roles = facts(
      pair.map((badge, racer) => [ROLES[racer], nameplate(badge)]),
      "quest-pair",
    );
    patch(this.#journey, [roles, ...this.describe(progress)]);
  }

  /**
   * @param {Scene[]} scenes
   * @param {string} otherwise what to say if there are none
   */
  #showScenes(scenes, otherwise = "") {
    const latest = scenes.at(-1) ?? otherwise;
    if (latest === this.#latest) return;
    this.#latest = latest;
    const paragraphs = scenes.length ? scenes.map(paragraph) : [el("p.muted", otherwise)];
    this.#prose.replaceChildren(el("div", paragraphs));
  }
}
