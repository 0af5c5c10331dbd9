// What a time trial adds to the race's screen: the splits, and the ghosts.
import { el, nameOf } from "../../lib/dom.js";
import { duration } from "../../lib/format.js";
import { patch } from "../../lib/patch.js";
import { session } from "../session.js";
import { drawGhost, trackOf } from "./ghost.js";
import { splitsOf } from "./splits.js";

export class Trial {
  element = el("div.trial");
  #game;
  /** @type {Awaited<ReturnType<typeof trackOf>>[]} */
  #tracks = [];

  /**
   * @param {import("../../game/game.js").Game} game
   * @param {() => void} askForFrame
   * @param {AbortSignal} signal
   */
  constructor(game, askForFrame, signal) {
    this.#game = game;
    const take = () => this.#take().then(askForFrame);
    session.listen(([type]) => {
      if (type === "go" && !game.targets) session.send("get_targets");
      else if (type === "targets") take();
      else if (type === "split") this.#show();
    }, signal);
    if (!game.targets) session.send("get_targets");
    take();
  }

  async #take() {
    const { targets, maze, rules } = this.#game;
    this.#show();
    if (!targets || !maze) return;
    const tracks = targets.ghosts.map((ghost) => trackOf(ghost, maze, rules.step_ms));
    this.#tracks = await Promise.all(tracks);
  }

  #show() {
    const ghosts = (this.#game.targets?.ghosts ?? []).flatMap(({ is_record, name, time_ms }, i) => [
      i > 0 && " · ",
      el("b", is_record ? "R" : "B"),
      ...(is_record ? [" record, ", nameOf(name)] : [" your best"]),
      ` ${duration(time_ms)}`,
    ]);
    patch(this.element, [splitsOf(this.#game), el("p.trial-ghosts", ghosts)]);
  }

  /** @param {number} ms on the race clock */
  hasRunningGhost(ms) {
    return this.#tracks.some(({ stamps, stepMs }) => ms < stamps[stamps.length - 1] + stepMs);
  }

  /**
   * @param {number} ms on the race clock
   * @returns {import("../../canvas/maze_view.js").Overlay}
   */
  ghostsAt(ms) {
    return (surface, grid) => this.#tracks.forEach((track) => drawGhost(surface, grid, track, ms));
  }
}
