// A saved game, which can be asked where everyone was at any moment.
import { strideMs } from "../canvas/glider.js";
import { Maze } from "../canvas/maze.js";
import { Trail } from "../canvas/trail.js";
import { rank } from "./ranking.js";

/**
 * @param {ArrayLike<number>} sorted
 * @param {number} value
 * @returns {number} how many are at most that value
 */
export function countUpTo(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Recording {
  /** The shortest route. It is empty in a mode that has none. */
  route = new Trail();

  /**
   * @param {import("./wire.js").Playback} playback
   * @param {import("./mode.js").Mode} mode
   */
  constructor(playback, mode) {
    this.playback = playback;
    this.mode = mode;
    this.lengthMs = playback.length_ms;
    this.maze = new Maze(playback, playback.walls);
    this.toExit = this.maze.distancesFrom(playback.exit);
    this.racers = playback.players.map((one, player) => ({ ...one, player }));
    /** @type {import("./wire.js").Standing[]} */
    this.outcomes = playback.players.map((one) =>
      one.disqualified ? { status: "disqualified" } : one,
    );
    this.tracks = playback.tracks.slice(0, mode.mostWalkers);
    this.storyTimes = playback.story?.map(({ at_ms }) => at_ms) ?? [];
    if (mode.hasShortestRoute)
      playback.route.slice(1).forEach((cell, i) => this.route.add(playback.route[i], cell));
  }

  /**
   * The latest entries of the game's story, if it has one.
   * @param {number} ms
   * @param {number} most
   */
  storyUpTo(ms, most) {
    const end = countUpTo(this.storyTimes, ms);
    return this.playback.story?.slice(Math.max(0, end - most), end) ?? [];
  }

  /**
   * @param {number} racer
   * @param {number} ms
   */
  stepsTaken(racer, ms) {
    return Math.max(1, countUpTo(this.tracks[racer].at_ms, ms)) - 1;
  }

  /**
   * False for a wait, and for co-op's trip back to a landmark.
   * @param {number} from
   * @param {number} to
   */
  isPassage(from, to) {
    return this.maze.neighbours(from).includes(to);
  }

  /**
   * @param {number} racer
   * @param {number} ms
   * @param {boolean} glides
   * @returns {import("../canvas/glider.js").Pose}
   */
  poseAt(racer, ms, glides) {
    const { cells, at_ms } = this.tracks[racer];
    const step = this.stepsTaken(racer, ms);
    const behind = [cells[step]]; // A tail would hide the path that is being studied.
    if (!glides || !this.isPassage(cells[step], cells[step + 1]))
      return { behind, next: cells[step], part: 0 };
    return {
      behind,
      next: cells[step + 1],
      part: Math.max(0, 1 - (at_ms[step + 1] - ms) / strideMs(this.playback.rules.step_ms)),
    };
  }

  /** @param {number} ms */
  rankingAt(ms) {
    const { maze, toExit, tracks } = this;
    return rank({
      maze,
      toExit,
      racers: this.racers.slice(0, tracks.length),
      cells: tracks.map(({ cells }, racer) => cells[this.stepsTaken(racer, ms)]),
      standings: tracks.map(({ ended_ms = 0 }, racer) =>
        ms >= Math.min(ended_ms, this.lengthMs)
          ? this.outcomes[racer]
          : { status: "racing" },
      ),
    });
  }
}
