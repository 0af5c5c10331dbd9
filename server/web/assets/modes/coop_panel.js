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
/** @import { Badge, Scene } from "../game/wire.js" */

/** @param {Scene} scene */
function paragraph({ event, news, text, now }) {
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
  showLive({ racers, journey, maze, keys, story, results }) {
    if (!journey) return;
    this.#showJourney(racers, journey, maze ? keys : null);
    if (results) this.#showScenes(story, results.run ? "The replay tells the whole story." : "");
    else this.#showScenes(story, "The story comes with the end.");
  }

  /** @type {Panel["showReplay"]} */
  showReplay(recording, ms) {
    const scenes = recording.storyUpTo(ms, SCENES_SHOWN);
    const latest = scenes[scenes.length - 1];
    this.#showJourney(recording.racers, latest, latest.keys ?? 0);
    this.#showScenes(scenes);
  }

  /**
   * @param {Badge[]} pair
   * @param {{turns: number, penalty_ms: number, flares?: number, open?: string}} journey
   * @param {number | null} keys null while they are secret
   */
  #showJourney(pair, { turns, penalty_ms, flares, open }, keys) {
    /** @type {[string, string | number | null | undefined][]} */
    const figures = [
      ["Turns", turns],
      ["Penalty", `${penalty_ms / 1000} s`],
      ["Flares", flares],
      ["Open gates", open && capitalised(open)],
      ["Keys", keys === null ? null : capitalised(coloursHeld(keys).join(", ")) || "None"],
    ];
    const roles = facts(
      pair.map((badge, racer) => [ROLES[racer], nameplate(badge)]),
      "quest-pair",
    );
    patch(this.#journey, [roles, facts(figures, "quest-figures")]);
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
