// One racer's path, compared with the shortest routes.
import { Trail } from "../canvas/trail.js";
import { countUpTo } from "../game/recording.js";

/** A trail that can be shown as it was after any step. */
class GrowingTrail extends Trail {
  /** The step that first crossed each passage. @type {number[]} */
  steps = [];

  /** @param {number} step */
  after(step) {
    return { trail: this, count: countUpTo(this.steps, step) };
  }
}

export class PathAnalysis {
  right = new GrowingTrail();
  wrong = new GrowingTrail();
  /** The steps that left the shortest routes. @type {number[]} */
  wrongTurns = [];
  /** The step at which the racer first turned back, by wrong cell. @type {Map<number, number>} */
  #turnabouts = new Map();

  /**
   * @param {import("../game/recording.js").Recording} recording
   * @param {number} racer
   */
  constructor(recording, racer) {
    this.racer = racer;
    const { maze, toExit, mode } = recording;
    const { cells } = recording.tracks[racer];
    const fromStart = maze.distancesFrom(maze.start);
    // A maze with loops may have several shortest routes, and none of them is wrong.
    /** @param {number} cell */
    const isRight = (cell) =>
      !mode.hasShortestRoute || fromStart[cell] + toExit[cell] === toExit[maze.start];

    for (let step = 1; step < cells.length; step++) {
      const [from, to] = [cells[step - 1], cells[step]];
      if (!recording.isPassage(from, to)) continue;
      const trail = isRight(from) && isRight(to) ? this.right : this.wrong;
      if (trail.add(from, to)) trail.steps.push(step);
      if (isRight(from) && !isRight(to)) this.wrongTurns.push(step);
      if (!isRight(from) && to === cells[step - 2] && !this.#turnabouts.has(from))
        this.#turnabouts.set(from, step);
    }
  }

  /** @param {number} step */
  turnaboutsAfter(step) {
    return [...this.#turnabouts].filter(([, first]) => first <= step).map(([cell]) => cell);
  }
}
