// One moment of a saved game, as a picture for the maze's canvas.
import { goneHome } from "../canvas/tokens.js";
import { Trail } from "../canvas/trail.js";
import { isOut } from "../game/ranking.js";
import { PathAnalysis } from "./path_analysis.js";

export class ReplayPicture {
  #recording;
  #route = new Trail();

  /** @param {import("../game/recording.js").Recording} recording */
  constructor(recording) {
    this.#recording = recording;
    const { route, players } = recording.playback;
    if (recording.mode.hasShortestRoute)
      route.slice(1).forEach((cell, i) => this.#route.add(route[i], cell));
    /** The racer whose path is shown: at first the winner. */
    this.chosen = Math.max(
      0,
      players.findIndex(({ place }) => place === 1),
    );
    this.analysis = new PathAnalysis(recording, this.chosen);
  }

  /** @param {number} racer */
  choose(racer) {
    this.chosen = racer;
    this.analysis = new PathAnalysis(this.#recording, racer);
  }

  /**
   * @param {number} ms
   * @param {import("../game/ranking.js").Entry[]} ranking
   * @param {boolean} glides
   * @returns {import("../canvas/maze_view.js").Picture}
   */
  at(ms, ranking, glides) {
    const recording = this.#recording;
    const { chosen, analysis } = this;
    const step = recording.stepsTaken(chosen, ms);
    const home = goneHome(ranking);
    const tokens = ranking
      .filter(({ racer }) => racer === chosen || !home.has(racer))
      .sort((one, other) => one.racer - other.racer)
      .map((entry) => ({
        racer: entry.racer,
        badge: entry.badge,
        pose: recording.poseAt(entry.racer, ms, glides),
        lane: 0,
        isOut: isOut(entry),
        isRinged: entry.racer === chosen && ranking.length > 1,
      }));
    const { goal, trail, replayOverlay } = recording.mode;
    return {
      maze: recording.maze,
      strokes: [
        {
          trail: this.#route,
          count: this.#route.length,
          colour: "route",
          fineColour: "exit",
          width: 0.56,
          lane: 0,
        },
        { ...analysis.right.after(step), colour: "path", width: trail.replayWidth },
        { ...analysis.wrong.after(step), colour: "wrong", width: 0.16 },
      ],
      strokeOpacity: trail.replayOpacity,
      tokens,
      crosses: analysis.turnaboutsAfter(step),
      goal,
      overlay: replayOverlay?.(recording, ms),
    };
  }
}
